"""The sheet's view: its keyboard focus, and the note's field among its rows."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QElapsedTimer, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from armybuilder.gui import theme
from armybuilder.gui.sheet.note import NoteField
from armybuilder.gui.sheet.pointer import PointedSheet
from armybuilder.gui.sheet.rows import SheetRow
from armybuilder.present.sheet.counting import Zone
from armybuilder.present.sheet.lines import (
    FoldLine,
    Key,
    Line,
    Mark,
    OptionLine,
    Part,
    TextLine,
)

_K, _Reason = Qt.Key, Qt.FocusReason
_NOTE = Key(Part.NOTE)
_MOST_DIGITS = 3
_ENTER = (_K.Key_Return, _K.Key_Enter)
_MORE = (*_ENTER, _K.Key_Space, _K.Key_Plus, _K.Key_Equal)
_FAR = 10_000
_STEPS = {_K.Key_Up: -1, _K.Key_Down: 1, _K.Key_Home: -_FAR, _K.Key_End: _FAR}
_PAGES = {_K.Key_PageUp: -1, _K.Key_PageDown: 1}
_HELD = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


class SheetView(PointedSheet):
    """Up, Down and Tab move among rows. Left and Right walk a row's links, and Enter opens one."""

    def __init__(self) -> None:
        super().__init__()
        self.note = NoteField(self.viewport())
        self.note.entered.connect(lambda: self.set_current(_NOTE))
        self.moved.connect(self._place_note)
        self._by_keyboard = False
        self._link: int | None = None
        self._digits = ""
        self._last_digit = QElapsedTimer()

    def go_to(self, key: Key) -> None:
        self.bring_into_sight(key)
        self.set_current(key)
        self._by_keyboard = True
        (self.note if key == _NOTE else self).setFocus()
        row = self.row(key)
        if row and isinstance(row.line, TextLine) and row.page.hotspots:
            self._go_to_link(row, 0)
        self.consider(key, Zone.MORE, by_keyboard=True)

    def set_current(self, key: Key | None) -> None:
        if key != self.current:
            self._leave_row()
        super().set_current(key)

    def update_lines(self, lines: Iterable[Line], worked_on: Sequence[Key | None] = ()) -> None:
        """The focus on a row that goes passes to the row before it."""
        earlier = self._stops() if self.hasFocus() else []
        super().update_lines(lines, (self.current if earlier else None, self.pointed, *worked_on))
        if self.current in earlier and not self.row(self.current) and self.current not in self.rows:
            kept = [key for key in earlier[: earlier.index(self.current)] if self.row(key)]
            self.set_current(kept[-1] if kept else None)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not (self._by_keyboard and self.hasFocus() and (row := self.row(self.current))):
            return
        accent, area = theme.colours().accent, self.rect_of(self.current)
        with QPainter(self.viewport()) as painter:
            theme.rounded_box(painter, area, None, accent, width=2)
            if self._link is not None and self._link < len(row.page.hotspots):
                link = row.link_area(self._link).translated(area.topLeft())
                theme.rounded_box(painter, link.adjusted(-3, -1, 3, 1), None, accent, 4, 2)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._by_keyboard = False
        self.viewport().update(self.rect_of(self.current))
        super().mousePressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.viewport().update(self.rect_of(self.current))
        if event.reason() in (_Reason.TabFocusReason, _Reason.BacktabFocusReason) and self.rows:
            self.go_to(self._stops()[0 if event.reason() == _Reason.TabFocusReason else -1])

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.viewport().update(self.rect_of(self.current))
        self._leave_row()
        self.consider_pointed()

    def focusNextPrevChild(self, forward: bool) -> bool:
        return self._step(1 if forward else -1) or QWidget.focusNextPrevChild(self, forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, row = Qt.Key(event.key()), self.rows.get(self.current or _NOTE)
        if event.modifiers() & _HELD:
            event.ignore()
        elif key in _STEPS:
            self._step(_STEPS[key])
        elif key in _PAGES:
            bar = self.verticalScrollBar()
            bar.setValue(bar.value() + _PAGES[key] * bar.pageStep())
        elif row and (self._link_key(row, key) or self._control_key(row.line, key, event.text())):
            self._by_keyboard = True
            self.viewport().update(self.rect_of(self.current))
        else:
            event.ignore()

    def _stops(self) -> list[Key]:
        return [key for key, placed in self._placed.items() if placed.row.takes_focus]

    def _step(self, places: int) -> bool:
        """False at either end."""
        self.finish()
        stops = self._stops()
        at = stops.index(self.current) if self.current in stops else -1
        to = min(max(0, at + places), len(stops) - 1)
        if to != at:
            self.go_to(stops[to])
        return to != at

    def _link_key(self, row: SheetRow, key: Qt.Key) -> bool:
        links = [] if isinstance(row.line, FoldLine) else row.page.hotspots
        at = self._link if self._link is not None and self._link < len(links) else None
        if links and key == _K.Key_Right:
            self._go_to_link(row, 0 if at is None else (at + 1) % len(links))
        elif links and key == _K.Key_Left:
            self._go_to_link(row, ((at or 0) - 1) % len(links))
        elif at is not None and key in _ENTER:
            self.link_opened.emit(links[at].link)
        elif at is not None and key == _K.Key_Escape:
            self._leave_row()
        else:
            return False
        return True

    def _control_key(self, line: Line, key: Qt.Key, text: str) -> bool:
        if isinstance(line, FoldLine):
            if line.comparable and key == _K.Key_C:
                self.work(line, Zone.COMPARE)
            elif key in (*_ENTER, _K.Key_Space, _K.Key_Left if line.open else _K.Key_Right):
                self.work(line, Zone.ROW)
            return True
        if not isinstance(line, OptionLine):
            return False
        if key in (*_MORE, _K.Key_Minus):
            self._digits = ""
            self.work(line, Zone.FEWER if key == _K.Key_Minus else Zone.MORE)
        elif text.isdecimal() and line.mark is Mark.STEPPER:
            self.counted.emit(line, self._typed(text))
        else:
            return False
        return True

    def _typed(self, digit: str) -> int:
        """Digits in quick succession are one number."""
        pause = 2 * QApplication.keyboardInputInterval()
        running = self._digits and not self._last_digit.hasExpired(pause)
        self._digits = (self._digits + digit)[-_MOST_DIGITS:] if running else digit
        self._last_digit.start()
        return int(self._digits)

    def _go_to_link(self, row: SheetRow, place: int) -> None:
        self._link, area = place, self.rect_of(row.line.key)
        self.viewport().update(area)
        below = self.viewport().mapToGlobal(area.topLeft() + row.link_area(place).bottomLeft())
        self.link_questioned.emit(row.page.hotspots[place].link, below)

    def _leave_row(self) -> None:
        if self._link is not None:
            QToolTip.hideText()
            self.viewport().update(self.rect_of(self.current))
        self._link, self._digits = None, ""

    def _place_note(self) -> None:
        row = self.row(_NOTE)
        if row:
            self.note.setGeometry(self.rect_of(_NOTE))
        # One that is being typed in stays, though the layout has not reached it yet.
        self.note.setVisible(bool(row) or (self.note.hasFocus() and self._unread is not None))
