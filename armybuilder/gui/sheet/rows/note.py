"""The player's own note on a unit."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from armybuilder.gui.sheet.outline.lines import Key, Line, NoteLine, Part
from armybuilder.gui.sheet.rows.base import Host

_HEIGHT = 56


class NoteRow(QPlainTextEdit):
    def __init__(self, host: Host, parent: QWidget) -> None:
        super().__init__(parent)
        self._host = host
        self.line = NoteLine(key=Key(Part.NOTE), text="")
        self.setAccessibleName("Note")
        self.setPlaceholderText("Your own note, printed with the unit")
        self.setTabChangesFocus(True)
        self.textChanged.connect(self._typed)

    def fit(self, line: Line, width: int) -> int:
        assert isinstance(line, NoteLine)
        self.line = line
        if line.text != self.toPlainText():
            with QSignalBlocker(self):
                self.setPlainText(line.text)
        return _HEIGHT

    def stops(self) -> list[QWidget]:
        return [self]

    def _typed(self) -> None:
        self._host.set_note(self.toPlainText())
