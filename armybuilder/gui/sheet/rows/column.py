"""The scrolling column of rows, updated in place."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import inf
from typing import TypeAlias

from PySide6.QtCore import QPoint, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPalette, QResizeEvent
from PySide6.QtWidgets import QApplication, QFrame, QScrollArea, QWidget

from armybuilder.gui import theme
from armybuilder.gui.sheet.rows.base import Host
from armybuilder.gui.sheet.rows.fold import FoldRow
from armybuilder.gui.sheet.rows.note import NoteRow
from armybuilder.gui.sheet.rows.option import OptionRow
from armybuilder.gui.sheet.rows.text import TextRow
from armybuilder.gui.theme import Space
from armybuilder.present.sheet.lines import FoldLine, Key, Line, NoteLine, OptionLine, TextLine

Row: TypeAlias = TextRow | FoldRow | OptionRow | NoteRow

_ROWS: dict[type[Line], type[Row]] = {
    TextLine: TextRow,
    FoldLine: FoldRow,
    OptionLine: OptionRow,
    NoteLine: NoteRow,
}
_INDENT = Space.XL
_AROUND_BOX = 6
_SCROLL_STEP = 24
_IN_SIGHT = 40
# Most of a new sheet is out of sight, and is laid out once the rest is on the screen.
_REST_DELAY_MS = 50


class _Paper(QWidget):
    """Draws a box round each list of options, to part it from the loose options beside it."""

    painted = Signal()
    boxes: Sequence[QRect] = ()

    def paintEvent(self, event: QPaintEvent) -> None:
        self.painted.emit()
        with QPainter(self) as painter:
            for box in self.boxes:
                theme.rounded_box(painter, box, None, theme.colours().line)


class Column(QScrollArea):
    """Up and Down move from row to row, as Tab does."""

    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host = host
        self._lines: list[Line] = []
        self._unread: Iterator[Line] = iter(())
        self._stops: list[QWidget] = []
        self._heights: dict[Key, int] = {}
        self._width = self._bottom = 0
        self._rows: dict[Key, Row] = {}
        self._unfinished = False  # Some lines have no row yet.
        self._rest = QTimer(self, singleShot=True, interval=_REST_DELAY_MS)
        self._rest.timeout.connect(self._show_the_rest)
        self._paper = _Paper()
        self._paper.painted.connect(self._painted)
        self.setWidget(self._paper)
        self._paper.setAttribute(Qt.WidgetAttribute.WA_StaticContents)
        self._paper.setBackgroundRole(QPalette.ColorRole.Base)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName("Datasheet")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # A bar that came and went would reflow the sheet.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(_SCROLL_STEP)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)

    @property
    def rows(self) -> dict[Key, Row]:
        self._show_the_rest()
        return self._rows

    def show_lines(self, lines: Iterable[Line], scroll: int | None = None) -> None:
        """Without `scroll`, the row being worked on stays where it is on the screen."""
        self._lines, self._unread = [], iter(lines)
        self._show(scroll, inf if scroll is None else self._sight_ends(scroll))

    def redraw(self) -> None:
        """Lays every row out afresh, as a new width or theme needs."""
        self._heights.clear()
        self._show_again()

    def go_to(self, widget: QWidget, reason: Qt.FocusReason) -> None:
        self.window().setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
        self.bring_into_sight(widget)
        widget.setFocus(reason)

    def bring_into_sight(self, widget: QWidget) -> None:
        bar, top = self.verticalScrollBar(), widget.mapTo(self._paper, QPoint()).y()
        lowest = top + widget.height() + _IN_SIGHT - self.viewport().height()
        bar.setValue(min(top - _IN_SIGHT, max(bar.value(), lowest)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = self.focusWidget()
        if focused not in self._stops:
            super().keyPressEvent(event)
            return
        at, last = self._stops.index(focused), len(self._stops) - 1
        places = {
            Qt.Key.Key_Up: at - 1,
            Qt.Key.Key_Down: at + 1,
            Qt.Key.Key_Home: 0,
            Qt.Key.Key_End: last,
        }
        if (place := places.get(Qt.Key(event.key()))) is None:
            super().keyPressEvent(event)
        else:
            self.go_to(self._stops[max(0, min(place, last))], Qt.FocusReason.TabFocusReason)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.viewport().width() != self._width:
            self.redraw()
        elif self._unfinished:
            self._show_again()

    def _follow_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        """Tab may arrive from outside, which a scroll area does not notice."""
        if old and new and new in self._stops and not QApplication.mouseButtons():
            if old in self._stops or not self.isAncestorOf(old):
                self.bring_into_sight(new)

    def _show_again(self) -> None:
        scroll = self.verticalScrollBar().value()
        if self._unfinished:
            self._show(scroll, self._sight_ends(scroll))
        else:
            self._show(None, inf)

    def _show(self, scroll: int | None, down_to: float) -> None:
        bar = self.verticalScrollBar()
        places = {row: row.y() - bar.value() for row in self._anchors()}
        old, earlier = self._rows, self._stops
        self._lay_out(down_to)
        self._order_stops()
        gone = [row for key, row in old.items() if self._rows.get(key) is not row]
        self._discard(gone, earlier)
        if scroll is None:
            anchor = next((row for row in places if row not in gone), None)
            scroll = anchor.y() - places[anchor] if anchor else 0
        # A sheet that has shrunk keeps its length rather than slide.
        self._paper.resize(self._width, max(self._bottom, scroll + self.viewport().height()))
        bar.setValue(scroll)

    def _painted(self) -> None:
        if self._unfinished and not self._rest.isActive():
            self._rest.start()

    def _show_the_rest(self) -> None:
        if self._unfinished:
            self._show(self.verticalScrollBar().value(), inf)

    def _sight_ends(self, scroll: int) -> float:
        """A row with the focus may be further down, and must not lose it."""
        if self._paper.isAncestorOf(QApplication.focusWidget() or self):
            return inf
        unsized = self.testAttribute(Qt.WidgetAttribute.WA_PendingResizeEvent)
        return scroll + (0 if unsized else self.viewport().height())

    def _anchors(self) -> list[Row]:
        """The rows in sight: first the one with the focus, then the one under the pointer."""
        top = self.verticalScrollBar().value()
        bottom = top + self.viewport().height()
        rows = [r for r in self._rows.values() if r.y() + r.height() > top and r.y() < bottom]
        focused = self.focusWidget()
        if not top:
            rows = [row for row in rows if row is focused or row.underMouse()]
        return sorted(rows, key=lambda row: (row is not focused, not row.underMouse()))

    def _each_line(self) -> Iterator[Line]:
        yield from self._lines
        for line in self._unread:
            self._lines.append(line)
            yield line

    def _lay_out(self, down_to: float) -> None:
        self._width, top = self.viewport().width(), Space.XS
        rows: dict[Key, Row] = {}
        heights: dict[Key, int] = {}
        boxes: dict[Key, QRect] = {}
        box = None
        self._unfinished = False
        for line in self._each_line():
            if top > down_to + _IN_SIGHT:
                self._unfinished = True
                break
            kind, row = _ROWS[type(line)], self._rows.get(line.key)
            if row is None or type(row) is not kind:
                row = kind(self._host, self._paper)
            rows[line.key] = row
            left = Space.S + line.depth * _INDENT
            width = self._width - left
            height = self._heights.get(line.key)
            if height is None or row.line != line:
                height = row.fit(line, width)
                row.update()
            top += line.gap if line.box == box else max(line.gap, _AROUND_BOX)
            area = QRect(left, top, width, height)
            row.setGeometry(area)
            row.show()
            if box := line.box:
                boxes[box] = boxes.get(box, area).united(area)
            heights[line.key] = height
            top += height
        self._rows, self._heights, self._bottom = rows, heights, top + Space.L
        if self._unfinished:
            # A guess, so that the scroll bar does not leap when the rest arrives.
            self._bottom += self.viewport().height()
            self._paper.update()
        if self._paper.boxes != list(boxes.values()):
            self._paper.boxes = list(boxes.values())
            self._paper.update()

    def _order_stops(self) -> None:
        stops = [stop for row in self._rows.values() for stop in row.stops()]
        if stops != self._stops:
            self._stops = stops
            # Tab order is chained only through widgets that take the focus.
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            for before, after in pairwise([self, *stops]):
                QWidget.setTabOrder(before, after)
            self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def _discard(self, gone: list[Row], earlier: list[QWidget]) -> None:
        """The focus on a row that goes passes to its successor, or else the row before it."""
        for row in gone:
            if row.hasFocus() and row in earlier:
                before = [s for s in earlier[: earlier.index(row)] if s in self._stops]
                if heir := self._rows.get(row.line.key) or next(
                    iter(before[::-1] or self._stops), None
                ):
                    heir.setFocus(Qt.FocusReason.OtherFocusReason)
        for row in gone:
            row.hide()
            row.deleteLater()
