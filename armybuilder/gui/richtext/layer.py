"""Rich text on any widget, with links that explain themselves by mouse and by keyboard."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QFocusEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QToolTip, QWidget

from armybuilder.catalogue.glossary import Glossary
from armybuilder.gui import theme
from armybuilder.gui.richtext.page import Hotspot, Page
from armybuilder.present.richtext.explanations import explanation, linked_rule
from armybuilder.present.richtext.links import Link

TIP_MS = 120_000
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
KEYBOARD_REASONS = (
    Qt.FocusReason.TabFocusReason,
    Qt.FocusReason.BacktabFocusReason,
    Qt.FocusReason.ShortcutFocusReason,
)


class TextLayer(QObject):
    """Left and Right walk the links of its host, Enter opens one, and Escape leaves them."""

    opened = Signal(str)

    def __init__(
        self, host: QWidget, glossary: Callable[[], Glossary], starts_on_link: bool = False
    ) -> None:
        super().__init__(host)
        self._glossary = glossary
        self._starts_on_link = starts_on_link
        self._index: int | None = None
        self.page: Page | None = None
        self.corner = QPoint()
        host.setMouseTracking(True)

    @property
    def hotspots(self) -> tuple[Hotspot, ...]:
        return self.page.hotspots if self.page else ()

    def show(self, page: Page, corner: QPoint) -> None:
        if page is not self.page:
            self._index = None
        self.page, self.corner = page, corner

    def area(self, hotspot: Hotspot) -> QRect:
        return hotspot.area.translated(self.corner).toAlignedRect()

    def link_at(self, point: QPoint) -> Link | None:
        return self.page.link_at(point - self.corner) if self.page else None

    def paint(self, painter: QPainter) -> None:
        if self.page:
            self.page.paint(painter, self.corner)
        if self._index is not None:
            area = self.area(self.hotspots[self._index]).adjusted(-3, -1, 3, 1)
            theme.rounded_box(painter, area, None, theme.colours().accent, 4, 2)

    def handles(self, event: QEvent) -> bool:
        """The host offers each of its events here first."""
        if isinstance(event, QMouseEvent):
            return self._mouse(event)
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            return self._key(event)
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            self._explain(self.link_at(event.pos()), event.globalPos())
            return True
        if isinstance(event, QFocusEvent):
            if event.lostFocus() and self._index is not None:
                self._go_to(None)
            elif event.gotFocus() and self._starts_on_link and event.reason() in KEYBOARD_REASONS:
                self._go_to(0 if self.hotspots else None)
        return False

    @property
    def _host(self) -> QWidget:
        host = self.parent()
        assert isinstance(host, QWidget)
        return host

    def _mouse(self, event: QMouseEvent) -> bool:
        link = self.link_at(event.position().toPoint())
        opens = bool(link and link.opens)
        if event.type() == QEvent.Type.MouseMove:
            hand = Qt.CursorShape.PointingHandCursor
            self._host.setCursor(hand if opens else Qt.CursorShape.ArrowCursor)
            return False
        if not (link and opens) or event.button() != Qt.MouseButton.LeftButton:
            return False
        if event.type() == QEvent.Type.MouseButtonPress:
            self._open(link)
        return event.type() != QEvent.Type.MouseButtonRelease

    def _key(self, event: QKeyEvent) -> bool:
        key = Qt.Key(event.key())
        if key in _STEPS:
            if count := len(self.hotspots):
                start = -1 if _STEPS[key] > 0 else 0
                self._go_to(((start if self._index is None else self._index) + _STEPS[key]) % count)
            return True
        if self._index is None:
            return False
        if key in _ENTER:
            self._open(self.hotspots[self._index].link)
        elif key == Qt.Key.Key_Escape:
            self._go_to(None)
        return key in (*_ENTER, Qt.Key.Key_Escape)

    def _go_to(self, index: int | None) -> None:
        self._index = index
        self._host.update()
        if index is None:
            QToolTip.hideText()
            return
        hotspot = self.hotspots[index]
        self._explain(hotspot.link, self._host.mapToGlobal(self.area(hotspot).bottomLeft()))

    def _explain(self, link: Link | None, at: QPoint) -> None:
        tip = explanation(link, self._glossary()) if link else ""
        QToolTip.showText(at, tip, self._host, QRect(), TIP_MS)

    def _open(self, link: Link) -> None:
        if link.opens:
            self.opened.emit(link.name)
        elif rule := linked_rule(link, self._glossary()):
            self.opened.emit(rule.title)
