"""A label of rich text whose links explain themselves."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from armybuilder.catalogue import Glossary
from armybuilder.gui.richtext.layer import TextLayer
from armybuilder.gui.richtext.page import page_of

_USUAL_WIDTH = 320


class RichLabel(QLabel):
    rule_requested = Signal(str)

    def __init__(self, glossary: Callable[[], Glossary]) -> None:
        super().__init__()
        self._html = ""
        self.layer = TextLayer(self, glossary, starts_on_link=True)
        self.layer.opened.connect(self.rule_requested)
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def set_html(self, html: str) -> None:
        if html != self._html:
            self._html = html
            self.setAccessibleName(page_of(html, self.width()).text)
            linked = "<a " in html
            self.setFocusPolicy(Qt.FocusPolicy.TabFocus if linked else Qt.FocusPolicy.NoFocus)
            self.updateGeometry()
            self.update()

    def heightForWidth(self, width: int) -> int:
        return page_of(self._html, width).height

    def sizeHint(self) -> QSize:
        return QSize(_USUAL_WIDTH, self.heightForWidth(_USUAL_WIDTH))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def event(self, event: QEvent) -> bool:
        return (hasattr(self, "layer") and self.layer.handles(event)) or super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        self.layer.show(page_of(self._html, self.width()), QPoint())
        with QPainter(self) as painter:
            self.layer.paint(painter)
