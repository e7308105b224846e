"""The marks on an option's row: a radio button, a tick box, or minus, count and plus."""

from enum import Enum, auto

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QPainter

from armybuilder.gui import theme
from armybuilder.gui.sheet.rows.base import ICON, PADDING, draw_text, text_width
from armybuilder.present.sheet.lines import Mark, OptionLine

_BUTTON = 23
_ALL_WIDTH = 44
_TOP = 3
_RIGHT = 4
_FEWEST_FOR_ALL = 3
_CENTRE = Qt.AlignmentFlag.AlignHCenter


class Zone(Enum):
    ROW = auto()
    FEWER = auto()
    COUNT = auto()
    MORE = auto()
    ALL = auto()


def count_after(line: OptionLine, zone: Zone) -> int | None:
    """What a click there asks for; None if it does nothing. Legal limits do not stop it."""
    if line.mark is not Mark.STEPPER:
        if line.count < line.whole:
            return line.whole
        return None if line.mark is Mark.RADIO else 0
    if zone is Zone.FEWER:
        return max(0, line.count - line.step) if line.count and not line.standard else None
    if zone is Zone.ALL and line.most:
        if line.rest and line.rest < line.most:
            return line.rest
        return line.most if line.count < line.most else None if line.compulsory else 0
    if zone is Zone.MORE or (zone is Zone.ROW and not line.is_model):
        return None if line.count == line.out_of else line.count + line.step
    return None


class Stepper:
    """Where a row's buttons lie, at its right edge."""

    def __init__(self, line: OptionLine, row_width: int) -> None:
        self._line = line
        self.zones: dict[Zone, QRect] = {}
        self.left = row_width - PADDING
        if line.mark is not Mark.STEPPER or line.barred:
            return
        widest = f"{line.out_of} of {line.out_of}" if line.out_of else str(max(line.count, 10))
        self.left = row_width - _RIGHT
        widths = {
            Zone.MORE: _BUTTON,
            Zone.COUNT: text_width(widest, "strong") + 6,
            Zone.FEWER: _BUTTON,
        }
        for zone, width in widths.items():
            self.left -= width
            self.zones[zone] = QRect(self.left, _TOP, width, _BUTTON)
        self._frame = self.zones[Zone.FEWER].united(self.zones[Zone.MORE])
        if (line.out_of or 0) < _FEWEST_FOR_ALL:
            self.left -= PADDING
            return
        # Room is kept for it on every such row, so that the prices line up.
        self.left -= _ALL_WIDTH
        if line.most == line.out_of and count_after(line, Zone.ALL) is not None:
            self.zones[Zone.ALL] = QRect(self.left, _TOP, _ALL_WIDTH, _BUTTON)

    def zone_at(self, point: QPoint) -> Zone:
        return next((zone for zone, area in self.zones.items() if area.contains(point)), Zone.ROW)

    def paint(self, painter: QPainter, lit: Zone | None) -> None:
        c, line = theme.colours(), self._line
        if not self.zones:
            self._paint_box(painter)
            return
        theme.rounded_box(painter, self._frame, c.surface, c.outline if line.count else c.line)
        if lit and lit in self.zones and count_after(line, lit) is not None:
            theme.rounded_box(painter, self.zones[lit].adjusted(1, 1, -1, -1), c.accent_soft)
        legal = {
            Zone.FEWER: line.count > line.least,
            Zone.MORE: not line.locked and (line.most is None or line.count < line.most),
        }
        for zone, icon in ((Zone.FEWER, "minus"), (Zone.MORE, "plus")):
            works = count_after(line, zone) is not None
            ink = c.accent if works and legal[zone] else c.disabled if works else c.line
            theme.paint_icon(painter, icon, self.zones[zone], ink, 14)
        area, ink = self.zones[Zone.COUNT], c.text if line.count else c.muted
        draw_text(painter, area, line.count_text, "strong" if line.count else "body", ink, _CENTRE)
        if Zone.ALL in self.zones:
            after = count_after(line, Zone.ALL)
            word = "All" if after == line.most else "Rest" if after else "None"
            ink = c.muted if line.locked else c.accent
            draw_text(painter, self.zones[Zone.ALL], word, "small", ink, _CENTRE)

    def _paint_box(self, painter: QPainter) -> None:
        c, line = theme.colours(), self._line
        box = QRect(PADDING, 6, ICON, ICON)
        radius = 8 if line.mark is Mark.RADIO else 4
        if not line.count:
            if line.locked:
                theme.paint_icon(painter, "lock", box, c.muted)
            else:
                theme.rounded_box(painter, box, c.surface, c.outline, radius)
            return
        theme.rounded_box(painter, box, c.danger if line.locked else c.accent, None, radius)
        if line.mark is Mark.RADIO and line.count >= line.whole:
            theme.rounded_box(painter, box.adjusted(5, 5, -5, -5), c.on_accent, None, 3)
        else:
            icon = "check" if line.count >= line.whole else "minus"
            theme.paint_icon(painter, icon, box, c.on_accent, 14)
