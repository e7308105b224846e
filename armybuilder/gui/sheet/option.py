"""An option's row: name, profile and price, with a radio button, a tick box or a stepper."""

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QPainter

from armybuilder.gui import theme
from armybuilder.gui.richtext.page import page_of
from armybuilder.gui.sheet.rows import (
    ABOVE,
    ICON,
    LINE_HEIGHT,
    PADDING,
    TEXT_LEFT,
    SheetRow,
    draw_figure,
    text_width,
)
from armybuilder.present.sheet.counting import (
    FEWEST_FOR_ALL,
    Zone,
    count_after,
    stays_legal,
    word_for_all,
)
from armybuilder.present.sheet.lines import Mark, OptionLine, Part

_BELOW = 5
_BUTTON = 23
_BUTTON_TOP = 3
_ALL_WIDTH = 44
_CENTRE = Qt.AlignmentFlag.AlignHCenter
_MARK = QRect(PADDING, ABOVE, ICON, ICON)


class OptionRow(SheetRow):
    line: OptionLine

    def __init__(self, line: OptionLine, width: int) -> None:
        super().__init__(line, width)
        counts = line.mark is Mark.STEPPER and not line.barred
        self._price_right = self._place_buttons() if counts else width - PADDING
        left = PADDING if line.is_model else TEXT_LEFT
        taken = width - self._price_right + text_width(line.price, "body")
        title = line.html.replace("<p>", f'<p style="margin-right: {taken}px">', 1)
        # The first line of the details must clear the buttons.
        gap = f' style="margin-top: {5 if counts else 1}px" '
        self.page = page_of(title + line.details.replace(" ", gap, 1), width - left - PADDING)
        self.corner = QPoint(left, ABOVE)
        self.height = max(LINE_HEIGHT + 2 * line.is_model, self.page.height + ABOVE + _BELOW)

    @property
    def spoken(self) -> str:
        return self.line.spoken

    @property
    def description(self) -> str:
        return self.page.text

    def paint(self, painter: QPainter, pointed: Zone | None) -> None:
        c, line = theme.colours(), self.line
        ground = self.rect.adjusted(2, 1, -2, -1)
        if not line.is_model:
            if line.count and line.key.part is Part.CONTROL and not line.standard:
                theme.rounded_box(painter, ground, c.accent_soft, radius=4)
            elif pointed:
                theme.rounded_box(painter, ground, c.sunken, radius=4)
        if self.zones:
            self._paint_stepper(painter, pointed)
        else:
            self._paint_box(painter)
        paid = line.price[:1] in "+−" and not line.locked and not line.is_model
        price_area = QRect(0, 0, self._price_right, LINE_HEIGHT)
        draw_figure(painter, price_area, line.price, "body", c.text if paid else c.muted)
        super().paint(painter, pointed)

    def _place_buttons(self) -> int:
        """At the right edge. Returns where they begin."""
        line, left = self.line, self.width - 4
        widest = f"{line.out_of} of {line.out_of}" if line.out_of else str(max(line.count, 10))
        count = text_width(widest, "strong") + 6
        for zone, width in ((Zone.MORE, _BUTTON), (Zone.COUNT, count), (Zone.FEWER, _BUTTON)):
            left -= width
            self.zones[zone] = QRect(left, _BUTTON_TOP, width, _BUTTON)
        if (line.out_of or 0) < FEWEST_FOR_ALL:
            return left - PADDING
        # Room is kept for it on every such row, so that the prices line up.
        left -= _ALL_WIDTH
        if word_for_all(line):
            self.zones[Zone.ALL] = QRect(left, _BUTTON_TOP, _ALL_WIDTH, _BUTTON)
        return left

    def _paint_stepper(self, painter: QPainter, lit: Zone | None) -> None:
        c, line, zones = theme.colours(), self.line, self.zones
        if not line.is_model and (line.locked or line.count):
            icon, ink = ("lock", c.muted) if line.locked else ("check", c.accent)
            theme.paint_icon(painter, icon, _MARK, ink)
        frame = zones[Zone.FEWER].united(zones[Zone.MORE])
        theme.rounded_box(painter, frame, c.surface, c.outline if line.count else c.line)
        if lit and lit in zones and count_after(line, lit) is not None:
            theme.rounded_box(painter, zones[lit].adjusted(1, 1, -1, -1), c.accent_soft)
        for zone, icon in ((Zone.FEWER, "minus"), (Zone.MORE, "plus")):
            works = count_after(line, zone) is not None
            ink = c.accent if works and stays_legal(line, zone) else c.disabled if works else c.line
            theme.paint_icon(painter, icon, zones[zone], ink, 14)
        if line.count:
            draw_figure(painter, zones[Zone.COUNT], line.count_text, "strong", c.text, _CENTRE)
        else:
            draw_figure(painter, zones[Zone.COUNT], line.count_text, "body", c.muted, _CENTRE)
        if Zone.ALL in zones:
            ink = c.muted if line.locked else c.accent
            draw_figure(painter, zones[Zone.ALL], word_for_all(line), "small", ink, _CENTRE)

    def _paint_box(self, painter: QPainter) -> None:
        c, line = theme.colours(), self.line
        radius = 8 if line.mark is Mark.RADIO else 4
        if not line.count:
            if line.locked:
                theme.paint_icon(painter, "lock", _MARK, c.muted)
            else:
                theme.rounded_box(painter, _MARK, c.surface, c.outline, radius)
            return
        theme.rounded_box(painter, _MARK, c.danger if line.locked else c.accent, None, radius)
        if line.mark is Mark.RADIO and line.ticked:
            theme.rounded_box(painter, _MARK.adjusted(5, 5, -5, -5), c.on_accent, None, 3)
        else:
            theme.paint_icon(painter, "check" if line.ticked else "minus", _MARK, c.on_accent, 14)
