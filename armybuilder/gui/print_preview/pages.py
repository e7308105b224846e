"""The pages of a PDF on screen, with zoom."""

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QMargins
from PySide6.QtGui import QPalette
from PySide6.QtPdf import QPdfDocument
from PySide6.QtPdfWidgets import QPdfView
from PySide6.QtWidgets import QFrame

from armybuilder.gui import theme
from armybuilder.gui.theme import Space

_ZOOM_STEP = 1.25
_LEAST_ZOOM, _MOST_ZOOM = 0.2, 4.0
_POINTS_PER_INCH = 72


class PageView(QPdfView):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setPageMode(QPdfView.PageMode.MultiPage)
        self.setPageSpacing(Space.L)
        self.setDocumentMargins(QMargins(Space.XL, Space.L, Space.XL, Space.L))
        palette = self.palette()
        palette.setColor(QPalette.ColorRole.Dark, theme.colours().line)
        self.setPalette(palette)
        self._document = QPdfDocument(self)
        self._buffer = QBuffer(self._document)
        self.setDocument(self._document)
        self.fit_width()

    def show_pdf(self, data: bytes, keep_place: bool) -> None:
        bar = self.verticalScrollBar()
        place = bar.value() / max(1, bar.maximum()) if keep_place else 0
        self.clear()
        self._buffer.setData(QByteArray(data))
        self._buffer.open(QIODevice.OpenModeFlag.ReadOnly)
        self._document.load(self._buffer)
        bar.setValue(round(place * bar.maximum()))

    def clear(self) -> None:
        self._document.close()
        self._buffer.close()

    def fit_width(self) -> None:
        self.setZoomMode(QPdfView.ZoomMode.FitToWidth)

    def zoom(self, steps: int) -> None:
        factor = self._shown_factor() * _ZOOM_STEP**steps
        self.setZoomFactor(min(max(factor, _LEAST_ZOOM), _MOST_ZOOM))
        self.setZoomMode(QPdfView.ZoomMode.Custom)

    def _shown_factor(self) -> float:
        """Qt does not say what factor fitting the width came to."""
        if self.zoomMode() == QPdfView.ZoomMode.Custom or not self._document.pageCount():
            return self.zoomFactor()
        inches = self._document.pagePointSize(0).width() / _POINTS_PER_INCH
        return (self.viewport().width() - 2 * Space.XL) / (inches * self.logicalDpiX())
