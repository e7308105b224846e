"""Draws pages of marks with ReportLab."""

import io
from collections.abc import Iterable, Sequence

from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

from armybuilder.outputs.pdf.options import Printout
from armybuilder.outputs.pdf.typeset.fonts import Face, bundled_font, font_warnings, printable, runs
from armybuilder.outputs.pdf.typeset.marks import (
    DASHES,
    EDGE_WEIGHT,
    NARROWING,
    Anchor,
    Box,
    Line,
    Mark,
    Placed,
    Text,
    flattened,
)

# Streams stay binary: spelling them in ASCII is slow and makes the file a quarter larger.
rl_config.useA85 = 0

_ABOVE_ANCHOR = 8


def write_pdf(pages: Sequence[Sequence[Mark]], size: tuple[float, float], title: str) -> Printout:
    file = io.BytesIO()
    # With a font named, ReportLab does not refer to Helvetica, which it would not embed.
    first_font = bundled_font(Face.REGULAR).fontName
    canvas = Canvas(
        file,
        size,
        invariant=True,
        pageCompression=True,
        initialFontName=first_font,  # type: ignore[arg-type, unused-ignore]
    )
    canvas.setTitle(printable(title))
    canvas.setCreator("Army Builder")
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setViewerPreference("PrintScaling", "None")
    drawing = [list(flattened(page)) for page in pages]
    # In a PDF, y runs upwards.
    placed = [[(x, size[1] - y, mark) for x, y, mark in page] for page in drawing]
    keys = {mark.key for page in placed for _, _, mark in page if isinstance(mark, Anchor)}
    for page in placed:
        for x, y, mark in page:
            if isinstance(mark, Box):
                _draw_box(canvas, x, y, mark)
            elif isinstance(mark, Line):
                _draw_line(canvas, x, y, mark)
            elif isinstance(mark, Anchor):
                _add_anchor(canvas, x, y, mark)
        _draw_texts(canvas, page, keys)
        canvas.showPage()
    canvas.save()
    texts = (mark.text for page in placed for _, _, mark in page if isinstance(mark, Text))
    return Printout(file.getvalue(), len(pages), font_warnings("".join(texts)), size, drawing)


def _draw_box(canvas: Canvas, x: float, y: float, box: Box) -> None:
    if box.fill:
        canvas.setFillColorRGB(*box.fill)
    if box.edge:
        canvas.setStrokeColorRGB(*box.edge)
        canvas.setLineWidth(EDGE_WEIGHT)
    area = (x + box.x, y - box.y - box.height, box.width, box.height)
    if box.radius:
        canvas.roundRect(*area, box.radius, stroke=bool(box.edge), fill=bool(box.fill))
    else:
        canvas.rect(*area, stroke=bool(box.edge), fill=bool(box.fill))


def _draw_line(canvas: Canvas, x: float, y: float, line: Line) -> None:
    canvas.setStrokeColorRGB(*line.colour)
    canvas.setLineWidth(line.weight)
    if line.dashed:
        canvas.setDash(*DASHES)
    canvas.line(x + line.x1, y - line.y1, x + line.x2, y - line.y2)
    if line.dashed:
        canvas.setDash()


def _add_anchor(canvas: Canvas, x: float, y: float, anchor: Anchor) -> None:
    canvas.bookmarkPage(anchor.key, fit="XYZ", left=x - _ABOVE_ANCHOR, top=y + _ABOVE_ANCHOR)
    if anchor.title:
        title = " ".join(printable(anchor.title).split()) or "…"
        canvas.addOutlineEntry(title, anchor.key, anchor.level, closed=True)


def _in_reading_order(page: Iterable[Placed]) -> list[tuple[float, float, Text]]:
    """A name that wraps in a table stays in one piece for searching, copying and reading aloud."""
    passages: dict[tuple[object, float], list[tuple[float, float, Text]]] = {}
    for x, y, mark in page:
        if isinstance(mark, Text):
            passages.setdefault((mark.passage, x), []).append((x, y, mark))
    return [placed for passage in passages.values() for placed in passage]


def _draw_texts(canvas: Canvas, page: Iterable[Placed], keys: set[str]) -> None:
    writer = canvas.beginText()
    writer.setHorizScale(100 * NARROWING)
    colour, font_in_use = None, None
    for x, y, mark in _in_reading_order(page):
        style, left, baseline = mark.style, x + mark.x, y - mark.baseline
        if style.colour != colour:
            writer.setFillColorRGB(*(colour := style.colour))
        writer.setTextOrigin(round(left, 2), round(baseline, 2))
        for font, stretch in runs(mark.text, style.face):
            if (font.fontName, style.size) != font_in_use:
                writer.setFont(*(font_in_use := (font.fontName, style.size)))
            writer.textOut(stretch)
        if mark.link in keys:
            right = left + style.width(mark.text)
            area = (left, baseline - style.size / 4, right, baseline + style.size)
            canvas.linkAbsolute("", mark.link, area, thickness=0)
    canvas.drawText(writer)
