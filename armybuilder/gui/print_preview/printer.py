"""Sends a printout's pages to a printer at their true size."""

from collections.abc import Callable

from PySide6.QtCore import QMarginsF
from PySide6.QtGui import QPageLayout, QPageSize, QPainter
from PySide6.QtPrintSupport import QPrinter

from armybuilder.files.errors import WriteError
from armybuilder.gui.print_preview.painting import load_fonts, paint_marks
from armybuilder.outputs.pdf.options import Backs, Layout, Paper, PrintOptions, Printout

_PAGE_SIZES = {Paper.A4: QPageSize.PageSizeId.A4, Paper.LETTER: QPageSize.PageSizeId.Letter}
_POINTS_PER_INCH = 72


def prepared_printer(name: str, options: PrintOptions, printout: Printout) -> QPrinter:
    load_fonts()
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(name)
    printer.setFullPage(True)
    printer.setPageSize(QPageSize(_PAGE_SIZES[options.paper]))
    upright = printout.page_size[0] < printout.page_size[1]
    turn = QPageLayout.Orientation
    printer.setPageOrientation(turn.Portrait if upright else turn.Landscape)
    printer.setPageMargins(QMarginsF())
    if options.layout is Layout.CARDS:
        duplex = QPrinter.DuplexMode
        flip = duplex.DuplexLongSide if upright else duplex.DuplexShortSide
        printer.setDuplex(flip if options.backs is Backs.DUPLEX else duplex.DuplexNone)
    return printer


def send(
    printout: Printout,
    printer: QPrinter,
    progress: Callable[[int, int], object],
    cancelled: Callable[[], bool],
) -> None:
    """Blocks, and may run on any thread."""
    pages = _wanted_pages(printer, printout.page_count)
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
            _paint_page(painter, printer, printout, page)
            progress(done + 1, len(pages))
    finally:
        painter.end()


def _wanted_pages(printer: QPrinter, count: int) -> list[int]:
    ranges = printer.pageRanges()
    pages = [page for page in range(count) if ranges.isEmpty() or ranges.contains(page + 1)]
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        pages.reverse()
    return pages * (1 if printer.supportsMultipleCopies() else printer.copyCount())


def _paint_page(painter: QPainter, printer: QPrinter, printout: Printout, page: int) -> None:
    """Centred, so that backs line up, and shrunk only if the paper is too small for it."""
    (width, height), paper = printout.page_size, printer.paperRect(QPrinter.Unit.DevicePixel)
    scale = min(
        printer.resolution() / _POINTS_PER_INCH, paper.width() / width, paper.height() / height
    )
    painter.save()
    painter.translate(paper.center())
    painter.scale(scale, scale)
    painter.translate(-width / 2, -height / 2)
    paint_marks(painter, printout.drawing[page])
    painter.restore()
