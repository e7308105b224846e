"""Sends a PDF's pages to a printer at their true size."""

from collections.abc import Callable

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QPageLayout, QPageSize, QPainter
from PySide6.QtPdf import QPdfDocument
from PySide6.QtPrintSupport import QPrinter

from armybuilder.files.errors import WriteError
from armybuilder.outputs.pdf.options import Backs, Layout, Paper, PrintOptions

_PAGE_SIZES = {Paper.A4: QPageSize.PageSizeId.A4, Paper.LETTER: QPageSize.PageSizeId.Letter}
_DOTS_PER_INCH = 300
_POINTS_PER_INCH = 72


def prepared_printer(name: str, options: PrintOptions, page: QSizeF) -> QPrinter:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(name)
    printer.setFullPage(True)
    printer.setPageSize(QPageSize(_PAGE_SIZES[options.paper]))
    upright = page.width() < page.height()
    turn = QPageLayout.Orientation
    printer.setPageOrientation(turn.Portrait if upright else turn.Landscape)
    printer.setPageMargins(QMarginsF())
    if options.layout is Layout.CARDS:
        duplex = QPrinter.DuplexMode
        flip = duplex.DuplexLongSide if upright else duplex.DuplexShortSide
        printer.setDuplex(flip if options.backs is Backs.DUPLEX else duplex.DuplexNone)
    return printer


def print_pdf(
    data: bytes,
    printer: QPrinter,
    progress: Callable[[int, int], object],
    cancelled: Callable[[], bool],
) -> None:
    """Blocks, and may run on any thread."""
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    buffer.open(QIODevice.OpenModeFlag.ReadOnly)
    document = QPdfDocument()
    document.load(buffer)
    pages = _wanted_pages(printer, document.pageCount())
    painter = QPainter()
    if not painter.begin(printer):
        target = printer.outputFileName() or printer.printerName()
        raise WriteError("the printer did not accept the job", target)
    try:
        for done, page in enumerate(pages):
            if cancelled():
                printer.abort()
                break
            if done:
                printer.newPage()
            _paint_page(painter, printer, document, page)
            progress(done + 1, len(pages))
    finally:
        painter.end()
        document.close()


def _wanted_pages(printer: QPrinter, count: int) -> list[int]:
    ranges = printer.pageRanges()
    pages = [page for page in range(count) if ranges.isEmpty() or ranges.contains(page + 1)]
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        pages.reverse()
    return pages * (1 if printer.supportsMultipleCopies() else printer.copyCount())


def _paint_page(painter: QPainter, printer: QPrinter, document: QPdfDocument, page: int) -> None:
    """Centred, so that backs line up, and shrunk only if the paper is too small for it."""
    points = document.pagePointSize(page)
    paper = printer.paperRect(QPrinter.Unit.DevicePixel)
    size = points * (printer.resolution() / _POINTS_PER_INCH)
    size *= min(1, paper.width() / size.width(), paper.height() / size.height())
    target = QRectF(0, 0, size.width(), size.height())
    target.moveCenter(paper.center())
    dots = (points * (_DOTS_PER_INCH / _POINTS_PER_INCH)).toSize()
    painter.drawImage(target, document.render(page, dots))
