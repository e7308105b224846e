"""Reads a PDF back: its text, where each piece stands, its links and its fonts."""

import ctypes
import re
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw


class Piece(NamedTuple):
    """A run of text and the box of its ink, measured up from the bottom left of the page."""

    left: float
    bottom: float
    right: float
    top: float
    size: float


def squeezed(text):
    """Without white space, so that it does not matter where lines were broken."""
    return re.sub(r"\s+", "", text)


class Page:
    def __init__(self, page):
        self.size = page.get_size()
        self._page = page
        self._text = page.get_textpage()
        # PDFium marks a hyphen that ends a line.
        self.text = re.sub("[\ufffe\x02]", "-", self._text.get_text_range())

    def pieces(self):
        size = ctypes.c_float()
        for item in self._page.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
            raw.FPDFTextObj_GetFontSize(item, size)
            piece = Piece(*item.get_bounds(), size.value)
            if piece.right > piece.left:
                yield piece

    def text_within(self, left, bottom, right, top):
        return self._text.get_text_bounded(left, bottom, right, top)

    def fonts_are_embedded(self):
        texts = self._page.get_objects([raw.FPDF_PAGEOBJ_TEXT])
        return all(raw.FPDFFont_GetIsEmbedded(raw.FPDFTextObj_GetFont(item)) for item in texts)

    def picture(self, scale):
        return self._page.render(scale).to_pil().convert("RGB")


class Pdf:
    def __init__(self, printout):
        self._document = pdfium.PdfDocument(printout.data)
        self.pages = [Page(page) for page in self._document]
        self.text = "\n".join(page.text for page in self.pages)
        self._squeezed = squeezed(self.text)
        assert len(self.pages) == printout.page_count

    def __contains__(self, text):
        return squeezed(text) in self._squeezed

    def count(self, text):
        return self._squeezed.count(squeezed(text))

    def bookmarks(self):
        return [(mark.level, mark.get_title()) for mark in self._document.get_toc()]

    def links(self, number):
        """The text of each link on a page, and the line that it leads to."""
        page, place, link = self.pages[number], ctypes.c_int(0), raw.FPDF_LINK()
        while raw.FPDFLink_Enumerate(page._page, place, link):
            area = raw.FS_RECTF()
            raw.FPDFLink_GetAnnotRect(link, area)
            goal = raw.FPDFLink_GetDest(self._document, link)
            target = self.pages[raw.FPDFDest_GetDestPageIndex(self._document, goal)]
            known = [ctypes.c_int() for _ in range(3)]
            x, y, zoom = (ctypes.c_float() for _ in range(3))
            raw.FPDFDest_GetLocationInPage(goal, *known, x, y, zoom)
            yield (
                page.text_within(area.left + 1, area.bottom + 3, area.right - 1, area.top - 3),
                target.text_within(x.value, y.value - 19, x.value + 250, y.value - 11),
            )
