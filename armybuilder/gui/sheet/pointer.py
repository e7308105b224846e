"""Working the sheet with the pointer."""

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QToolTip

from armybuilder.gui.sheet.column import Column
from armybuilder.gui.sheet.rows import SheetRow
from armybuilder.present.richtext.links import Link
from armybuilder.present.sheet.counting import Zone, count_after
from armybuilder.present.sheet.lines import FoldLine, Key, Line, OptionLine

_COMPARE_TIP = "The odds of each of these weapons against a target (C)"


class PointedSheet(Column):
    """It tells what the player asks for, and changes nothing itself."""

    counted = Signal(object, int)  # An OptionLine, and its new count.
    considered = Signal(object, int, bool)  # Likewise, or None; and whether by keyboard.
    folded = Signal(object)
    others_wanted = Signal(object)  # The rest of the list that this line lies in.
    compared = Signal(object)
    link_opened = Signal(object)
    link_questioned = Signal(object, QPoint)

    def __init__(self) -> None:
        super().__init__()
        self.pointed: Key | None = None
        self._zone: Zone | None = None
        self._pointer: QPoint | None = None
        self._pressed: tuple[Key | None, Zone | None] = None, None
        self.setMouseTracking(True)
        # The wheel moves the rows from under a pointer that is still.
        self.moved.connect(self._follow_pointer)

    def work(self, line: Line, zone: Zone) -> None:
        if isinstance(line, FoldLine):
            (self.compared if zone is Zone.COMPARE else self.folded).emit(line)
        elif isinstance(line, OptionLine):
            if (count := count_after(line, zone)) is not None:
                self.counted.emit(line, count)
            elif line.box and zone is not Zone.FEWER:
                # A click on what is held already is a wish to see what else there is.
                self.others_wanted.emit(line)

    def consider(self, key: Key | None, zone: Zone | None, by_keyboard: bool = False) -> None:
        line, count = row.line if (row := self.row(key)) else None, None
        if isinstance(line, OptionLine) and zone:
            count = count_after(line, zone)
        self.considered.emit(None if count is None else line, count or 0, by_keyboard)

    def consider_pointed(self) -> None:
        self.consider(self.pointed, self._zone)

    def paint_row(self, painter: QPainter, key: Key, row: SheetRow) -> None:
        if key == self.pointed:
            row.paint(painter, self._zone)
        else:
            super().paint_row(painter, key, row)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position().toPoint()
        self._follow_pointer()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        self._pressed = None, None
        if event.button() != Qt.MouseButton.LeftButton or not (row := self.row(self.pointed)):
            return
        if (link := self._link_at(event.position().toPoint())) and link.opens:
            self.link_opened.emit(link)
        elif row.takes_focus:
            self._pressed = self.pointed, self._zone
            self.set_current(self.pointed)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        (key, zone), self._pressed = self._pressed, (None, None)
        if zone and key == self.key_at(event.position().toPoint()) and (row := self.row(key)):
            self.work(row.line, zone)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            if self._zone is Zone.COMPARE:
                QToolTip.showText(event.globalPos(), _COMPARE_TIP, self)
            else:
                self.link_questioned.emit(self._link_at(event.pos()), event.globalPos())
            return True
        if event.type() == QEvent.Type.Leave:
            self._pointer = None
            self._follow_pointer()
        return super().viewportEvent(event)

    def _link_at(self, point: QPoint) -> Link | None:
        row = self.row(key := self.key_at(point))
        return row.link_at(point - self.rect_of(key).topLeft()) if row else None

    def _follow_pointer(self) -> None:
        point, zone, link = self._pointer, None, None
        key = None if point is None else self.key_at(point)
        if point is not None and (row := self.row(key)):
            link = self._link_at(point)
            zone = None if link and link.opens else row.zone_at(point - self.rect_of(key).topLeft())
        if (key, zone) == (self.pointed, self._zone):
            return
        self.viewport().update(self.rect_of(self.pointed))
        self.viewport().update(self.rect_of(key))
        self.pointed, self._zone = key, zone
        hand = zone is Zone.COMPARE or (link and link.opens)
        shape = Qt.CursorShape.PointingHandCursor if hand else Qt.CursorShape.ArrowCursor
        self.viewport().setCursor(shape)
        self.consider_pointed()
