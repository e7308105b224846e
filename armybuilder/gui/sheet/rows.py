"""A line laid out at one width. Rows are plain objects, which the sheet's one view paints."""

from functools import lru_cache

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter

from armybuilder.gui import theme
from armybuilder.gui.richtext.page import page_of
from armybuilder.gui.theme import Space, TextStyle
from armybuilder.present.richtext.links import Link
from armybuilder.present.sheet.counting import Zone
from armybuilder.present.sheet.lines import FoldLine, Line, Look, Part, TextLine

PADDING = Space.S
ICON = 16
TEXT_LEFT = PADDING + ICON + Space.S
LINE_HEIGHT = 28
ABOVE = 6

_NOTE_HEIGHT = 52
_COMPARE = "Compare"
_SIGNPOSTS = (Part.HEADING, Part.LIST_NAME)
# The icon, its colour and the ground.
_NOTICES = {
    Look.ERROR: ("error", "danger", "danger_soft"),
    Look.WARNING: ("warning", "warning", "warning_soft"),
    Look.INFO: ("info", "muted", "sunken"),
}


class SheetRow:
    """On its own it only keeps room, as for the note's field."""

    def __init__(self, line: Line, width: int) -> None:
        self.line, self.width, self.height = line, width, _NOTE_HEIGHT
        self.page, self.corner = page_of("", width), QPoint()
        self.zones: dict[Zone, QRect] = {}

    @property
    def rect(self) -> QRect:
        return QRect(0, 0, self.width, self.height)

    @property
    def takes_focus(self) -> bool:
        return self.line.key.part not in _SIGNPOSTS

    @property
    def spoken(self) -> str:
        return "Note"

    @property
    def description(self) -> str:
        return ""

    def zone_at(self, point: QPoint) -> Zone:
        return next((zone for zone, area in self.zones.items() if area.contains(point)), Zone.ROW)

    def link_at(self, point: QPoint) -> Link | None:
        return self.page.link_at(point - self.corner)

    def link_area(self, place: int) -> QRect:
        return self.page.hotspots[place].area.translated(self.corner).toAlignedRect()

    def paint(self, painter: QPainter, pointed: Zone | None) -> None:
        self.page.paint(painter, self.corner)


class TextRow(SheetRow):
    """Only read: stats, headings, rule text and problems."""

    line: TextLine

    def __init__(self, line: TextLine, width: int) -> None:
        super().__init__(line, width)
        left = TEXT_LEFT if line.look in _NOTICES else PADDING
        above = 3 if line.look is Look.PLAIN else 5
        self.page, self.corner = page_of(line.html, width - left - PADDING), QPoint(left, above)
        below = above + (0 if line.look in (Look.PLAIN, Look.CARD) else 3)
        self.height = above + self.page.height + below

    @property
    def spoken(self) -> str:
        return self.line.spoken or f"{self.page.text} {self.line.aside}".strip()

    def paint(self, painter: QPainter, pointed: Zone | None) -> None:
        c, look = theme.colours(), self.line.look
        if look is Look.CARD:
            theme.rounded_box(painter, self.rect, None, c.line)
        elif look is Look.SECTION:
            inner = self.rect.adjusted(PADDING, 0, -PADDING, -4)
            painter.setPen(c.line)
            painter.drawLine(inner.bottomLeft(), inner.bottomRight())
            draw_figure(painter, inner, self.line.aside, "strong", c.text)
        elif look in _NOTICES:
            icon, ink, ground = _NOTICES[look]
            area = self.rect.adjusted(2, 0, -2, -2)
            theme.rounded_box(painter, area, getattr(c, ground), radius=4)
            theme.paint_icon(painter, icon, QRect(PADDING, 5, ICON, ICON), getattr(c, ink))
        super().paint(painter, pointed)


class FoldRow(SheetRow):
    """The heading of a list of options, or of a rule."""

    line: FoldLine

    def __init__(self, line: FoldLine, width: int) -> None:
        super().__init__(line, width)
        self._aside_right = width - PADDING
        if line.comparable:
            button = text_width(_COMPARE, "body") + ICON + 2 * PADDING + 6
            self.zones[Zone.COMPARE] = QRect(width - button, 0, button, LINE_HEIGHT)
            self._aside_right -= button
        room = self._aside_right - text_width(line.aside, "small") - TEXT_LEFT - PADDING
        self.page, self.corner = page_of(line.html, room), QPoint(TEXT_LEFT, ABOVE)
        self.height = self.page.height + ABOVE + (ABOVE if line.banded else 0 if line.open else 3)

    @property
    def spoken(self) -> str:
        return f"{self.page.text}, {'unfolded' if self.line.open else 'folded'}"

    @property
    def description(self) -> str:
        return f"{self.line.aside} {self.line.keys}".strip()

    def link_at(self, point: QPoint) -> Link | None:
        """A click on a rule's name unfolds it."""
        return None

    def paint(self, painter: QPainter, pointed: Zone | None) -> None:
        c, line = theme.colours(), self.line
        ground = c.hover if pointed is Zone.ROW else c.sunken if line.banded else None
        theme.rounded_box(painter, self.rect.adjusted(1, 1, -1, -1), ground, radius=5)
        chevron = "chevron-down" if line.open else "chevron-right"
        theme.paint_icon(painter, chevron, QRect(PADDING, ABOVE, ICON, ICON), c.muted, 14)
        first_line = QRect(0, 0, self._aside_right, LINE_HEIGHT)
        draw_figure(painter, first_line, line.aside, "small", c.accent)
        if button := self.zones.get(Zone.COMPARE):
            if pointed is Zone.COMPARE:
                theme.rounded_box(painter, button.adjusted(0, 1, -1, -1), c.hover, radius=5)
            icon = QRect(button.x() + PADDING, ABOVE, ICON, ICON)
            theme.paint_icon(painter, "chart", icon, c.accent)
            draw_figure(painter, button.adjusted(0, 0, -PADDING, 0), _COMPARE, "body", c.accent)
        super().paint(painter, pointed)


def text_width(text: str, style: TextStyle) -> int:
    return _metrics(style, theme.font(style).pixelSize()).horizontalAdvance(text) + bool(text)


@lru_cache
def _metrics(style: TextStyle, size: int) -> QFontMetrics:
    return QFontMetrics(theme.font(style, figures=True))


def draw_figure(
    painter: QPainter,
    area: QRect,
    text: str,
    style: TextStyle,
    colour: QColor,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignRight,
) -> None:
    if text:
        painter.setFont(theme.font(style, figures=True))
        painter.setPen(colour)
        painter.drawText(area, align | Qt.AlignmentFlag.AlignVCenter, text)
