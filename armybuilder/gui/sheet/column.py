"""Lays a sheet's lines out in one scrolling view, and repaints only those that differ."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPoint, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QAbstractItemView, QFrame, QListView

from armybuilder.gui import theme
from armybuilder.gui.richtext.style import style_sheet
from armybuilder.gui.sheet.kept import picture_of, row_of
from armybuilder.gui.sheet.model import SpokenModel
from armybuilder.gui.sheet.rows import SheetRow
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.layouts import give_plain_viewport
from armybuilder.gui.widgets.rows.model import Index
from armybuilder.present.sheet.lines import Key, Line

_INDENT = Space.XL
_AROUND_BOX = 6
_SCROLL_STEP = 24
_IN_SIGHT = 40
# Most of a sheet is out of sight, and is laid out once the rest is on the screen.
_REST_DELAY_MS = 30


class Placed(NamedTuple):
    row: SheetRow
    left: int
    top: int


class Column(QListView):
    """A list view for the sake of screen readers. It does its own layout, which can stop short."""

    moved = Signal()  # Other rows may now lie at any point.

    def __init__(self) -> None:
        super().__init__()
        self.current: Key | None = None
        self._placed: dict[Key, Placed] = {}
        self._boxes: dict[Key, QRect] = {}
        self._unread: Iterator[Line] | None = None
        self._width = self._length = 0
        give_plain_viewport(self)
        self._bar = self.verticalScrollBar()
        self._rest = QTimer(self, singleShot=True, interval=_REST_DELAY_MS)
        self._rest.timeout.connect(self.finish)
        self._model = SpokenModel(self)
        self.setModel(self._model)
        self.setAccessibleName("Datasheet")
        self.setUniformItemSizes(True)
        self.setAutoScroll(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # A bar that came and went would reflow the sheet.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self._bar.setSingleStep(_SCROLL_STEP)
        self._bar.actionTriggered.connect(self.finish)
        theme.signals().changed.connect(self._lay_out_again)

    @property
    def rows(self) -> dict[Key, SheetRow]:
        self.finish()
        return {key: placed.row for key, placed in self._placed.items()}

    def row(self, key: Key | None) -> SheetRow | None:
        """If it has been laid out."""
        return self._placed[key].row if key in self._placed else None

    def rect_of(self, key: Key | None) -> QRect:
        """In the viewport; empty if it has not been laid out."""
        if key not in self._placed:
            return QRect()
        row, left, top = self._placed[key]
        return QRect(left, top - self._bar.value(), row.width, row.height)

    def key_at(self, point: QPoint) -> Key | None:
        x, y = point.x(), point.y() + self._bar.value()
        within = (
            key
            for key, (row, left, top) in self._placed.items()
            if top <= y < top + row.height and left <= x < left + row.width
        )
        return next(within, None)

    def show_lines(self, lines: Iterable[Line], scroll: int) -> None:
        """Those of another sheet."""
        self.current, self._length = None, 0
        self._lay_out(lines, scroll, {})

    def update_lines(self, lines: Iterable[Line], worked_on: Sequence[Key | None] = ()) -> None:
        """The first of `worked_on` that is in sight stays where it is on the screen."""
        scroll, height = self._bar.value(), self.viewport().height()
        in_sight = {
            key: top - scroll
            for key, (row, _, top) in self._placed.items()
            if -row.height < top - scroll < height
        }
        anchors = {key: in_sight[key] for key in worked_on if key in in_sight}
        self._lay_out(lines, scroll, anchors | in_sight if scroll else anchors)

    def rehearse(self, lines: Iterable[Line], scroll: int) -> Iterator[object]:
        """Makes the rows and pictures that would be in sight, a step for each."""
        placed, scale = None, self.devicePixelRatioF()
        for line in lines:
            yield (placed := self._below(placed, line))
            if placed.top > scroll + self.viewport().height():
                return
            if scale.is_integer() and placed.top + placed.row.height > scroll:
                yield picture_of(placed.row, int(scale))

    def finish(self) -> None:
        """Lays out what is out of sight."""
        if (unread := self._unread) is not None:
            self._unread = None
            for line in unread:
                self._place(line)
            self._length = max(self._bottom(), self._bar.value() + self.viewport().height())
            self._model.replace([placed.row for placed in self._placed.values()])
            self.updateGeometries()
            self.set_current(self.current)
            self.moved.emit()

    def set_current(self, key: Key | None) -> None:
        self.viewport().update(self.rect_of(self.current))
        self.current = key
        self.viewport().update(self.rect_of(key))
        if self._unread is None and key in self._placed:
            self.setCurrentIndex(self._model.index(list(self._placed).index(key)))

    def bring_into_sight(self, key: Key) -> None:
        self.finish()
        row, _, top = self._placed[key]
        lowest = top + row.height + _IN_SIGHT - self.viewport().height()
        self._bar.setValue(min(top - _IN_SIGHT, max(self._bar.value(), lowest)))

    def paint_row(self, painter: QPainter, key: Key, row: SheetRow) -> None:
        # A picture placed between two of the screen's pixels would blur.
        if (scale := self.devicePixelRatioF()).is_integer():
            painter.drawPixmap(0, 0, picture_of(row, int(scale)))
        else:
            row.paint(painter, None)

    def paintEvent(self, event: QPaintEvent) -> None:
        scroll, dirty, line = self._bar.value(), event.region(), theme.colours().line
        with QPainter(self.viewport()) as painter:
            for key, (row, left, top) in self._placed.items():
                if dirty.intersects(QRect(left, top - scroll, row.width, row.height)):
                    painter.translate(left, top - scroll)
                    self.paint_row(painter, key, row)
                    painter.translate(-left, scroll - top)
            for box in self._boxes.values():
                if dirty.intersects(box := box.translated(0, -scroll)):
                    theme.rounded_box(painter, box, None, line)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out_again()

    def showEvent(self, event: QShowEvent) -> None:
        if self._unread is not None:
            self._lay_out_again()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self.viewport().scroll(0, dy)
        self.moved.emit()

    def updateGeometries(self) -> None:
        height = self.viewport().height()
        self._bar.setPageStep(height)
        self._bar.setRange(0, max(0, self._length - height))

    def visualRect(self, index: Index) -> QRect:
        return self.rect_of(self._model.rows[index.row()].line.key if index.isValid() else None)

    def indexAt(self, point: QPoint) -> QModelIndex:
        keys, key = [row.line.key for row in self._model.rows], self.key_at(point)
        return self._model.index(keys.index(key) if key in keys else -1)

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        # QListView would repaint every row.
        QAbstractItemView.dataChanged(self, first, last, roles)

    def _lay_out_again(self) -> None:
        lines = [placed.row.line for placed in self._placed.values()]
        self.update_lines(chain(lines, self._unread or ()), [self.current])

    def _lay_out(self, lines: Iterable[Line], scroll: int, anchors: dict[Key, int]) -> None:
        """As far as can be seen. `anchors` are the places on the screen that rows should keep."""
        before, boxes = set(self._placed.values()), self._boxes
        self._placed, self._boxes, self._unread = {}, {}, iter(lines)
        self._width, height = self.viewport().width(), self.viewport().height()
        first = next(iter(anchors), None)
        # Until it is shown, its width is not known.
        for line in self._unread if self.isVisible() else ():
            top = self._place(line)
            if line.key == first:
                scroll, anchors = max(0, top - anchors[line.key]), {}
            if not anchors and top > scroll + height:
                break
        if kept := next((key for key in anchors if key in self._placed), None):
            scroll = max(0, self._placed[kept].top - anchors[kept])
        # A sheet that has shrunk keeps its length rather than slide.
        self._length = max(self._length or 2 * self._bottom(), scroll + height)
        self.updateGeometries()
        if scroll != self._bar.value():
            self.viewport().update()
            self._bar.setValue(scroll)
        for row, left, top in before.symmetric_difference(self._placed.values()):
            self.viewport().update(left, top - scroll, row.width, row.height)
        for key in boxes.keys() | self._boxes.keys():
            if (was := boxes.get(key, QRect())) != (now := self._boxes.get(key, QRect())):
                self.viewport().update(was.united(now).translated(0, -scroll))
        if self.isVisible():
            self._rest.start()
        self.moved.emit()

    def _place(self, line: Line) -> int:
        """Below the last. Returns its top."""
        placed = self._placed[line.key] = self._below(self._last(), line)
        row, left, top = placed
        if line.box:
            area = QRect(left, top, row.width, row.height)
            self._boxes[line.box] = self._boxes.get(line.box, area).united(area)
        return top

    def _below(self, last: Placed | None, line: Line) -> Placed:
        top, box = (last.top + last.row.height, last.row.line.box) if last else (Space.XS, None)
        top += line.gap if line.box == box else max(line.gap, _AROUND_BOX)
        left = Space.S + line.depth * _INDENT
        return Placed(row_of(line, self._width - left, style_sheet()), left, top)

    def _last(self) -> Placed | None:
        return next(reversed(self._placed.values()), None)

    def _bottom(self) -> int:
        return last.top + last.row.height + Space.L if (last := self._last()) else 0
