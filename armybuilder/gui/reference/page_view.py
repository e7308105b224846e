"""Shows one page. It follows no link by itself and loads nothing."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QRect, QUrl, Signal
from PySide6.QtGui import QCursor, QTextOption
from PySide6.QtWidgets import QFrame, QTextBrowser, QToolTip

from armybuilder.catalogue.glossary import Glossary
from armybuilder.gui import theme
from armybuilder.gui.richtext.style import style_sheet
from armybuilder.gui.theme import TIP_MS, Space
from armybuilder.present.richtext.explanations import explanation
from armybuilder.present.richtext.links import Link


class PageView(QTextBrowser):
    followed = Signal(object)

    def __init__(self, glossary: Callable[[], Glossary]) -> None:
        super().__init__()
        self._glossary = glossary
        self._html = ""
        self.setOpenLinks(False)
        self.setWordWrapMode(QTextOption.WrapMode.WordWrap)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName("Entry")
        self.document().setDocumentMargin(Space.L)
        self.document().setIndentWidth(Space.L)
        self.anchorClicked.connect(self._follow)
        self.highlighted.connect(self._pointed_at)
        theme.signals().changed.connect(self._recolour)

    def show_page(self, html: str, scroll: int = 0) -> None:
        self._html = html
        self.document().setDefaultStyleSheet(style_sheet())
        self.setHtml(html)
        if scroll:
            # Asking for the size finishes the layout, and so the scroll bar's range.
            self.document().size()
            self.verticalScrollBar().setValue(scroll)

    def loadResource(self, kind: int, name: QUrl | str) -> None:
        return None

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab selects each link in turn, which then explains itself."""
        moved = super().focusNextPrevChild(forward)
        cursor = self.textCursor()
        reached = self.hasFocus() and cursor.hasSelection()
        link = Link.parse(cursor.charFormat().anchorHref()) if reached else None
        self._explain(link, self.viewport().mapToGlobal(self.cursorRect().bottomLeft()))
        return moved

    def _recolour(self) -> None:
        self.show_page(self._html, self.verticalScrollBar().value())

    def _follow(self, url: QUrl) -> None:
        QToolTip.hideText()
        if link := _link(url):
            self.followed.emit(link)

    def _pointed_at(self, url: QUrl) -> None:
        self._explain(_link(url), QCursor.pos())

    def _explain(self, link: Link | None, at: QPoint) -> None:
        tip = explanation(link, self._glossary()) if link else ""
        QToolTip.showText(at, tip, self, QRect(), TIP_MS)


def _link(url: QUrl) -> Link | None:
    return Link.parse(bytes(url.toEncoded().data()).decode())
