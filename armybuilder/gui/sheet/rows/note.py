"""The player's own note on a unit."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QWidget

from armybuilder.gui import theme
from armybuilder.gui.sheet.rows.base import PADDING, Host
from armybuilder.present.sheet.lines import Key, Line, NoteLine, Part

_HEIGHT = 52


class NoteRow(QPlainTextEdit):
    def __init__(self, host: Host, parent: QWidget) -> None:
        super().__init__(parent)
        self._host = host
        self.line = NoteLine(key=Key(Part.NOTE), text="")
        self.setAccessibleName("Note")
        self.setPlaceholderText("Your own note, printed with the unit")
        self.setTabChangesFocus(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.document().setDocumentMargin(PADDING - 1)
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

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        c = theme.colours()
        edge, width = (c.accent, 2) if self.hasFocus() else (c.outline, 1)
        with QPainter(self.viewport()) as painter:
            theme.rounded_box(painter, self.viewport().rect(), None, edge, width=width)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self.viewport().update()

    def _typed(self) -> None:
        self._host.set_note(self.toPlainText())
