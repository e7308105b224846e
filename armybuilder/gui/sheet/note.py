"""The player's own note on a unit."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QWidget

from armybuilder.gui import theme
from armybuilder.gui.sheet.rows import PADDING


class NoteField(QPlainTextEdit):
    entered = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName("Note")
        self.setPlaceholderText("Your own note, printed with the unit")
        self.setTabChangesFocus(True)
        # The sheet brings the keyboard here in its turn.
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.document().setDocumentMargin(PADDING - 1)
        self.hide()

    def show_text(self, text: str) -> None:
        if text != self.toPlainText():
            with QSignalBlocker(self):
                self.setPlainText(text)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.entered.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Up and Down go on to the next row where the text ends."""
        before = self.textCursor().position()
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            event.setAccepted(self.textCursor().position() != before)
        elif not event.modifiers():
            event.accept()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        c = theme.colours()
        edge, width = (c.accent, 2) if self.hasFocus() else (c.outline, 1)
        with QPainter(self.viewport()) as painter:
            theme.rounded_box(painter, self.viewport().rect(), None, edge, width=width)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self.viewport().update()
