"""The pasted text, numbered and editable, with its doubts marked."""

from collections.abc import Collection

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QTextCursor, QTextFormat
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

from armybuilder.gui import theme
from armybuilder.gui.theme import Space

_GUTTER = 36
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignTop


class TextPane(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__(tabChangesFocus=True)
        self.setAccessibleName("The list as text")
        self.setPlaceholderText("Paste or type a list here")
        self.setTabStopDistance(Space.XL)
        self.setViewportMargins(_GUTTER, 0, 0, 0)
        self.doubtful: Collection[int] = ()
        self._passed_over: Collection[int] = ()
        self._gutter = _Gutter(self)
        self.updateRequest.connect(lambda *_: self._gutter.update())
        theme.signals().changed.connect(self._show_marks)

    def mark(self, doubtful: Collection[int], passed_over: Collection[int]) -> None:
        """By line number."""
        self.doubtful, self._passed_over = doubtful, passed_over
        self._show_marks()

    def go_to(self, number: int) -> None:
        self.setTextCursor(self._line(number))
        self.ensureCursorVisible()

    def scroll_to(self, number: int) -> None:
        self.setTextCursor(QTextCursor(self._line(number).block()))
        self.centerCursor()

    def retype(self, text: str) -> None:
        """As one step that can be undone."""
        scrolled = self.verticalScrollBar().value()
        cursor = self.textCursor()
        cursor.select(QTextCursor.SelectionType.Document)
        cursor.insertText(text)
        self.verticalScrollBar().setValue(scrolled)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        view = self.viewport().geometry()
        self._gutter.setGeometry(view.left() - _GUTTER, view.top(), _GUTTER, view.height())

    def paint_numbers(self, painter: QPainter) -> None:
        painter.setFont(theme.font("small", figures=True))
        block, colours = self.firstVisibleBlock(), theme.colours()
        while block.isValid():
            top = round(self.blockBoundingGeometry(block).translated(self.contentOffset()).top())
            if top > self.height():
                break
            number = block.blockNumber() + 1
            painter.setPen(colours.warning if number in self.doubtful else colours.muted)
            painter.drawText(QRect(0, top + 1, _GUTTER - Space.S, Space.XL), _RIGHT, str(number))
            block = block.next()

    def _show_marks(self) -> None:
        marks = []
        for number in (*self._passed_over, *self.doubtful):
            mark = QTextEdit.ExtraSelection()
            mark.cursor, look = self._line(number), mark.format
            if number in self.doubtful:
                look.setBackground(theme.colours().warning_soft)
                look.setProperty(QTextFormat.Property.FullWidthSelection, True)
                look.setFontUnderline(True)
                look.setUnderlineColor(theme.colours().warning)
            else:
                look.setForeground(theme.colours().muted)
                look.setFontStrikeOut(True)
            mark.format = look
            marks.append(mark)
        self.setExtraSelections(marks)

    def _line(self, number: int) -> QTextCursor:
        cursor = QTextCursor(self.document().findBlockByNumber(max(0, number - 1)))
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        return cursor


class _Gutter(QWidget):
    def __init__(self, pane: TextPane) -> None:
        super().__init__(pane)
        self._paint = pane.paint_numbers

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._paint(painter)
