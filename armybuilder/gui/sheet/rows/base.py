"""What all rows share. Each is one widget that paints itself, since a sheet has dozens.

A row's `fit(line, width)` takes on a line and gives the height that it needs, and `stops()` gives
its widgets that Tab visits.
"""

from typing import Protocol

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter
from PySide6.QtWidgets import QWidget

from armybuilder.catalogue.glossary import Glossary
from armybuilder.gui import theme
from armybuilder.gui.theme import Space, TextStyle
from armybuilder.present.sheet.lines import Key

PADDING = Space.S
ICON = 16
TEXT_LEFT = PADDING + ICON + Space.S
LINE_HEIGHT = 28


class Host(Protocol):
    """The sheet, as its rows see it."""

    def glossary(self) -> Glossary: ...
    def open_rule(self, name: str) -> None: ...
    def set_count(self, key: Key, count: int) -> None: ...
    def preview(self, key: Key, count: int | None) -> None: ...
    def toggle(self, key: Key) -> None: ...
    def unfold(self, key: Key) -> None: ...
    def compare(self, key: Key) -> None: ...
    def set_note(self, text: str) -> None: ...


def text_width(text: str, style: TextStyle) -> int:
    return QFontMetrics(theme.font(style, figures=True)).horizontalAdvance(text) + 1 if text else 0


def draw_text(
    painter: QPainter,
    area: QRect,
    text: str,
    style: TextStyle,
    colour: QColor,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignRight,
) -> None:
    painter.setFont(theme.font(style, figures=True))
    painter.setPen(colour)
    painter.drawText(area, align | Qt.AlignmentFlag.AlignVCenter, text)


def draw_focus(painter: QPainter, widget: QWidget) -> None:
    by_keyboard = widget.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
    if widget.hasFocus() and by_keyboard:
        theme.rounded_box(painter, widget.rect(), None, theme.colours().accent, width=2)
