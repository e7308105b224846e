"""Rich text laid out at one width, and where its links lie."""

from functools import cached_property, lru_cache
from math import ceil

from msgspec import Struct
from PySide6.QtCore import QPoint, QPointF, QRectF
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QPainter,
    QPalette,
    QTextBlock,
    QTextDocument,
)

from armybuilder.gui import theme
from armybuilder.gui.richtext.style import style_sheet
from armybuilder.present.richtext.links import Link

_INDENT = 16


class Hotspot(Struct, frozen=True):
    link: Link
    area: QRectF


class Page:
    def __init__(self, html: str, width: int, styles: str) -> None:
        self._document = document = QTextDocument()
        document.setUndoRedoEnabled(False)
        document.setDefaultFont(theme.font())
        document.setDocumentMargin(0)
        document.setIndentWidth(_INDENT)
        document.setDefaultStyleSheet(styles)
        document.setHtml(html)
        # The text has taken its styles, and the parsed sheet is a third of a page's memory.
        document.setDefaultStyleSheet("")
        document.setTextWidth(width)
        self.height = ceil(document.size().height())

    @cached_property
    def text(self) -> str:
        return " ".join(self._document.toPlainText().split())

    @cached_property
    def hotspots(self) -> tuple[Hotspot, ...]:
        found = []
        block = self._document.begin()
        while block.isValid():
            for run in block.textFormats():
                if link := Link.parse(run.format.toCharFormat().anchorHref()):
                    found.append(Hotspot(link, self._area(block, run.start, run.length)))
            block = block.next()
        return tuple(found)

    def link_at(self, point: QPoint) -> Link | None:
        return Link.parse(self._document.documentLayout().anchorAt(QPointF(point)))

    def paint(self, painter: QPainter, corner: QPoint) -> None:
        context = QAbstractTextDocumentLayout.PaintContext()
        palette = QPalette()
        palette.setColor(QPalette.ColorRole.Text, theme.colours().text)
        context.palette = palette
        painter.save()
        painter.translate(corner)
        self._document.documentLayout().draw(painter, context)
        painter.restore()

    def _area(self, block: QTextBlock, start: int, length: int) -> QRectF:
        """The part of a link that lies on its first line."""
        corner = self._document.documentLayout().blockBoundingRect(block).topLeft()
        line = block.layout().lineForTextPosition(start)
        end = min(start + length, line.textStart() + line.textLength())
        left, right = (line.cursorToX(at)[0] for at in (start, end))  # type: ignore[index]
        return QRectF(left, line.y(), right - left, line.height()).translated(corner)


_kept_page = lru_cache(maxsize=400)(Page)


def page_of(html: str, width: int) -> Page:
    """Shared, since most of a sheet is unchanged by an edit and many units read alike."""
    return _kept_page(html, max(1, width), style_sheet())
