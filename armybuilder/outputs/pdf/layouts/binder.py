"""Several lists in one PDF, after a page of contents."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from armybuilder.engine import Report
from armybuilder.outputs.pdf.layouts.booklet import PAPER_SIZES
from armybuilder.outputs.pdf.options import PrintOptions, Printout
from armybuilder.outputs.pdf.parts.headings import two_ended
from armybuilder.outputs.pdf.parts.look import Look
from armybuilder.outputs.pdf.typeset.flow import Pages, Section
from armybuilder.outputs.pdf.typeset.marks import Anchor, Group, Mark, Text
from armybuilder.outputs.pdf.typeset.pdf import write_pdf
from armybuilder.outputs.pdf.typeset.strips import (
    Strip,
    marked,
    padded,
    ruled_off,
    spaced,
    stacked,
    together,
    under,
)
from armybuilder.outputs.pdf.typeset.text import LEFT, RIGHT, Cell, Span, paragraph, row, shortened
from armybuilder.present.play.binder import HEADINGS, Enclosure
from armybuilder.present.wording import counted, dotted

_MARGIN = 28
_HEAD_TOP = 13
_SIZE = 9
# Each column's share of the width, the page number last.
_SHARES = (0.18, 0.22, 0.24, 0.07, 0.11, 0.12, 0.06)
_FIGURES = (3, 6)


class _Part(NamedTuple):
    title: str
    cells: tuple[str, ...]
    notes: tuple[str, ...]
    pages: Sequence[Sequence[Mark]]


def binder(
    title: str,
    about: str,
    enclosures: Iterable[Enclosure],
    options: PrintOptions,
    pages_of: Callable[[Report], Sequence[Sequence[Mark]]],
) -> Printout:
    size = PAPER_SIZES[options.paper]
    look, width = Look.of(_SIZE, options.ink_saving), size[0] - 2 * _MARGIN
    parts = [
        _Part(each.title, each.cells, each.notes, pages_of(each.report) if each.report else ())
        for each in enclosures
    ]

    def contents(first_page: int) -> list[list[Mark]]:
        flow = Pages(width, size[1] - 2 * _MARGIN, 0)
        flow.add(Section((), _contents(look, width, title, about, parts, first_page)))
        return [[Group(_MARGIN, _MARGIN, marks)] for marks in flow.pages]

    pages = contents(len(contents(1)) + 1)
    for place, part in enumerate(parts):
        for at, marks in enumerate(part.pages):
            named = shortened(look.quiet(dotted(title, part.title)), width * 0.85)
            head = stacked(two_ended(look, [named], [look.label(str(len(pages) + 1))], width))
            opening = [] if at else [Anchor(f"list-{place}", part.title)]
            pages.append([Group(_MARGIN, _HEAD_TOP, [*opening, head]), *_own(marks, f"{place}-")])
    return write_pdf(pages, size, title)


def _contents(
    look: Look, width: float, title: str, about: str, parts: Sequence[_Part], first_page: int
) -> list[Strip]:
    top = marked(paragraph([look.strong(title, 2.4)], width), Anchor("contents", "Contents"))
    top += paragraph([look.quiet(dotted(counted(len(parts), "list"), about))], width)
    ruled_off(padded(top, 0, look.em(0.5)), width, look.accent, 1.6)
    headings = _line(look, width, [look.label(each) for each in (*HEADINGS, "Page")])
    lines: list[Strip] = []
    starts = accumulate((len(part.pages) for part in parts), initial=first_page)
    for place, (part, start) in enumerate(zip(parts, starts, strict=False)):
        link = f"list-{place}" if part.pages else ""
        player, name, *rest = part.cells
        cells = [look.strong(player, link=link), look.plain(name, link), *map(look.plain, rest)]
        line = _line(look, width, [*cells, look.strong(str(start) if link else "–", link=link)])
        for note in part.notes:
            line += padded(
                paragraph([look.aside(note)], width, x=width * _SHARES[0]), 0, look.em(0.3)
            )
        lines += together(ruled_off(line, width, look.hairline, 0.4))
    ruled_off(headings, width, look.ink, 0.7)
    return top + spaced(headings, look.em(1)) + under(headings, lines)


def _line(look: Look, width: float, spans: Sequence[Span]) -> list[Strip]:
    lefts = accumulate((share * width for share in _SHARES), initial=0.0)
    cells = []
    for at, (span, left, share) in enumerate(zip(spans, lefts, _SHARES, strict=False)):
        gap = 0 if at == len(_SHARES) - 1 else look.em(0.8)
        cells.append(Cell([span], left, share * width - gap, RIGHT if at in _FIGURES else LEFT))
    return padded(row(cells), look.em(0.3), look.em(0.3))


def _own(marks: Iterable[Mark], prefix: str) -> Iterator[Mark]:
    """Keeps each list's links within it, and its bookmarks under its own."""
    for mark in marks:
        if isinstance(mark, Group):
            yield mark._replace(marks=list(_own(mark.marks, prefix)))
        elif isinstance(mark, Anchor):
            yield mark._replace(key=prefix + mark.key, level=mark.level + 1)
        elif isinstance(mark, Text) and mark.link:
            yield mark._replace(link=prefix + mark.link)
        else:
            yield mark
