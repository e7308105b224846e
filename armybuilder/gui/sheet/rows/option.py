"""One option or kind of model: its name, profile, price and count."""

from PySide6.QtCore import QElapsedTimer, QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from armybuilder.gui import theme
from armybuilder.gui.richtext.layer import KEYBOARD_REASONS, TextLayer
from armybuilder.gui.richtext.page import page_of
from armybuilder.gui.sheet.rows.base import (
    ICON,
    LINE_HEIGHT,
    PADDING,
    TEXT_LEFT,
    Host,
    draw_focus,
    draw_text,
    text_width,
)
from armybuilder.gui.sheet.rows.stepper import Stepper, Zone, count_after
from armybuilder.present.sheet.lines import Key, Line, Mark, OptionLine, Part

_ABOVE = 6
_BELOW = 5
_MOST_DIGITS = 3
_KEYS = {
    Qt.Key.Key_Space: Zone.MORE,
    Qt.Key.Key_Return: Zone.MORE,
    Qt.Key.Key_Enter: Zone.MORE,
    Qt.Key.Key_Plus: Zone.MORE,
    Qt.Key.Key_Equal: Zone.MORE,
    Qt.Key.Key_Minus: Zone.FEWER,
}


class OptionRow(QAbstractButton):
    """One widget for every mark, so that the focus stays when a tick box becomes a count."""

    layer: TextLayer | None = None

    def __init__(self, host: Host, parent: QWidget) -> None:
        super().__init__(parent)
        self._host = host
        self.line = OptionLine(key=Key(Part.CONTROL), name="", mark=Mark.TICK, count=0)
        self.stepper = Stepper(self.line, 0)
        self.layer = TextLayer(self, host.glossary)
        self.layer.opened.connect(host.open_rule)
        self._pointed: Zone | None = None
        self._pressed = Zone.MORE
        self._digits = ""
        self._last_digit = QElapsedTimer()
        self.clicked.connect(self._clicked)

    def fit(self, line: Line, width: int) -> int:
        assert isinstance(line, OptionLine) and self.layer
        self.line, self.stepper = line, Stepper(line, width)
        left = PADDING if line.is_model else TEXT_LEFT
        taken = width - self.stepper.left + text_width(line.price, "body")
        title = line.html.replace("<p>", f'<p style="margin-right: {taken}px">', 1)
        # The first line of the details must clear the buttons.
        gap = f' style="margin-top: {5 if self.stepper.zones else 1}px" '
        page = page_of(title + line.details.replace(" ", gap, 1), width - left - PADDING)
        self.layer.show(page, QPoint(left, _ABOVE))
        self.setCheckable(line.mark is not Mark.STEPPER)
        self.setChecked(line.count >= line.whole)
        count = line.count_text if line.mark is Mark.STEPPER else ""
        said = (line.name, count, line.price, "locked" if line.locked else "")
        self.setAccessibleName(", ".join(filter(None, said)))
        self.setAccessibleDescription(page.text)
        return max(LINE_HEIGHT + 2 * line.is_model, page.height + _ABOVE + _BELOW)

    def stops(self) -> list[QWidget]:
        return [self]

    def nextCheckState(self) -> None:
        """The list decides what is ticked."""

    def event(self, event: QEvent) -> bool:
        return bool(self.layer and self.layer.handles(event)) or super().event(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        assert self.layer
        point = event.position().toPoint()
        link = self.layer.link_at(point)
        self._point_at(None if link and link.opens else self.stepper.zone_at(point))
        super().mouseMoveEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = self.stepper.zone_at(event.position().toPoint())
        super().mousePressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in KEYBOARD_REASONS:
            self._preview(Zone.MORE)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._digits = ""
        self._preview(self._pointed)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        held = event.modifiers() & (
            Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
        )
        if not held and (zone := _KEYS.get(Qt.Key(event.key()))):
            self._digits = ""
            if self.line.mark is Mark.STEPPER or zone is Zone.MORE or self.line.count:
                self._ask(count_after(self.line, zone))
        elif not held and event.text().isdecimal() and self.line.mark is Mark.STEPPER:
            self._type(event.text())
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        assert self.layer
        c, line = theme.colours(), self.line
        taken = line.count and not line.is_model and line.key.part is Part.CONTROL
        ground = self.rect().adjusted(2, 1, -2, -1)
        with QPainter(self) as painter:
            if taken and not line.standard:
                theme.rounded_box(painter, ground, c.accent_soft, radius=4)
            elif self._pointed and not line.is_model:
                theme.rounded_box(painter, ground, c.sunken, radius=4)
            if self.stepper.zones and not line.is_model and (line.locked or line.count):
                icon, ink = ("lock", c.muted) if line.locked else ("check", c.accent)
                theme.paint_icon(painter, icon, QRect(PADDING, _ABOVE, ICON, ICON), ink)
            draw_focus(painter, self)
            self.stepper.paint(painter, self._pointed)
            paid = line.price[:1] in "+−" and not line.locked and not line.is_model
            price_area = QRect(0, 0, self.stepper.left, LINE_HEIGHT)
            draw_text(painter, price_area, line.price, "body", c.text if paid else c.muted)
            self.layer.paint(painter)

    def _point_at(self, zone: Zone | None) -> None:
        if zone is not self._pointed:
            self._pointed = zone
            self._preview(zone)
            self.update()

    def _preview(self, zone: Zone | None) -> None:
        self._host.preview(self.line.key, count_after(self.line, zone) if zone else None)

    def _clicked(self) -> None:
        zone, self._pressed = self._pressed, Zone.MORE
        count = count_after(self.line, zone)
        if count is None and self.line.box:
            # A click on what is held already is a wish to see what else there is.
            self._host.unfold(self.line.box)
        self._ask(count)

    def _type(self, digit: str) -> None:
        """Digits in quick succession are one number."""
        pause = 2 * QApplication.keyboardInputInterval()
        running = self._digits and not self._last_digit.hasExpired(pause)
        self._digits = (self._digits + digit)[-_MOST_DIGITS:] if running else digit
        self._last_digit.start()
        self._ask(int(self._digits))

    def _ask(self, count: int | None) -> None:
        if count is not None:
            self._host.set_count(self.line.key, count)
