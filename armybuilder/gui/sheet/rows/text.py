"""Rows that are only read: stats, headings, rule text and problems."""

from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

from armybuilder.gui import theme
from armybuilder.gui.richtext.layer import TextLayer
from armybuilder.gui.richtext.page import page_of
from armybuilder.gui.sheet.rows.base import ICON, PADDING, TEXT_LEFT, Host, draw_focus, draw_text
from armybuilder.present.sheet.lines import Key, Line, Look, Part, TextLine

# The icon, its colour and the ground.
_NOTICES = {
    Look.ERROR: ("error", "danger", "danger_soft"),
    Look.WARNING: ("warning", "warning", "warning_soft"),
    Look.INFO: ("info", "muted", "sunken"),
}
_SIGNPOSTS = (Part.HEADING, Part.LIST_NAME)


class TextRow(QLabel):
    layer: TextLayer | None = None

    def __init__(self, host: Host, parent: QWidget) -> None:
        super().__init__(parent)
        self.line = TextLine(key=Key(Part.REMARK))
        self.layer = TextLayer(self, host.glossary, starts_on_link=True)
        self.layer.opened.connect(host.open_rule)

    def fit(self, line: Line, width: int) -> int:
        assert isinstance(line, TextLine) and self.layer
        self.line = line
        left = TEXT_LEFT if line.look in _NOTICES else PADDING
        above = 3 if line.look is Look.PLAIN else 5
        page = page_of(line.html, width - left - PADDING)
        self.layer.show(page, QPoint(left, above))
        self.setAccessibleName(line.spoken or f"{page.text} {line.aside}".strip())
        signpost = line.key.part in _SIGNPOSTS
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus if signpost else Qt.FocusPolicy.StrongFocus)
        return page.height + 2 * above + (0 if line.look in (Look.PLAIN, Look.CARD) else 3)

    def stops(self) -> list[QWidget]:
        return [] if self.line.key.part in _SIGNPOSTS else [self]

    def event(self, event: QEvent) -> bool:
        return bool(self.layer and self.layer.handles(event)) or super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        assert self.layer
        c, look = theme.colours(), self.line.look
        with QPainter(self) as painter:
            if look is Look.CARD:
                theme.rounded_box(painter, self.rect(), None, c.line)
            elif look is Look.SECTION:
                inner = self.rect().adjusted(PADDING, 0, -PADDING, -4)
                painter.fillRect(inner.x(), inner.bottom(), inner.width(), 1, c.line)
                draw_text(painter, inner, self.line.aside, "strong", c.text)
            elif look in _NOTICES:
                icon, ink, ground = _NOTICES[look]
                area = self.rect().adjusted(2, 0, -2, -2)
                theme.rounded_box(painter, area, getattr(c, ground), radius=4)
                theme.paint_icon(painter, icon, QRect(PADDING, 5, ICON, ICON), getattr(c, ink))
            draw_focus(painter, self)
            self.layer.paint(painter)
