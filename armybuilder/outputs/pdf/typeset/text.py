"""Breaks styled text into lines. It is never read as markup, so a name prints as typed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from armybuilder.outputs.pdf.typeset.fonts import printable
from armybuilder.outputs.pdf.typeset.marks import Mark, Style, Text
from armybuilder.outputs.pdf.typeset.strips import Hold, Strip

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
LEADING = 1.2
NO_BREAK = "\u00a0"
WIDE_SPACE = f"{NO_BREAK * 2} "

_BELOW_BASELINE = 0.27
_TOLERANCE = 0.01
_PIECES = re.compile(r"\n| +|[^ \n]+")


class Span(NamedTuple):
    text: str
    style: Style
    link: str = ""


class Cell(NamedTuple):
    spans: Sequence[Span]
    x: float
    width: float
    align: float = LEFT
    hang: float = 0  # The indent of every line but the first.


def width_of(spans: Iterable[Span]) -> float:
    return sum(span.style.width(printable(span.text)) for span in spans)


def joined(items: Iterable[Sequence[Span]], separator: Span) -> list[Span]:
    spans: list[Span] = []
    for item in items:
        if item:
            spans += [separator, *item] if spans else item
    return spans


def paragraph(
    spans: Sequence[Span], width: float, *, x: float = 0, align: float = LEFT, hang: float = 0
) -> list[Strip]:
    return row([Cell(spans, x, width - x, align, hang)])


def row(cells: Sequence[Cell]) -> list[Strip]:
    """Cells side by side on shared baselines. No single line is left at either end of a frame."""
    strips = []
    passages = [object() for _ in cells]
    for number, lines in enumerate(zip_longest(*map(_lines, cells), fillvalue=())):
        sizes = [span.style.size for line in lines for span in line]
        size = max(sizes or [span.style.size for cell in cells for span in cell.spans])
        baseline = size * (LEADING - _BELOW_BASELINE)
        marks: list[Mark] = []
        for cell, line, passage in zip(cells, lines, passages, strict=True):
            x = cell.x + (cell.hang if number else 0)
            if cell.align:
                x += (cell.width - width_of(line)) * cell.align
            for span in line:
                text = span.text.replace(NO_BREAK, " ")
                marks.append(Text(x, baseline, text, span.style, span.link, passage))
                x += span.style.width(text)
        strips.append(Strip(size * LEADING, marks))
    if len(strips) > 1:
        strips[0].hold = strips[-2].hold = Hold.LINE
    return strips


def shortened(span: Span, width: float) -> Span:
    """One line, ending in an ellipsis if need be. For running heads, which repeat a full name."""
    text = " ".join(printable(span.text).split())
    if span.style.width(text) > width:
        text = text[: _characters_within(text, span.style, width - span.style.width("…"))] + "…"
    return span._replace(text=text)


def _lines(cell: Cell) -> list[list[Span]]:
    lines: list[list[Span]] = [[]]
    room = cell.width + _TOLERANCE
    narrowest = room - cell.hang
    for space, word in _words(cell.spans):
        if word is None:
            lines.append([])
            room = narrowest
            continue
        for part in _parts_within(word, narrowest):
            needed = _width(part)
            if space and lines[-1] and needed + _width([space]) <= room:
                part, needed = [space, *part], needed + _width([space])
            elif lines[-1]:
                lines.append([])
                room = narrowest
            _extend(lines[-1], part)
            room -= needed
            space = None
    while lines and not lines[-1]:
        lines.pop()
    return lines


def _width(spans: Iterable[Span]) -> float:
    return sum(span.style.width(span.text) for span in spans)


def _words(spans: Iterable[Span]) -> Iterator[tuple[Span | None, list[Span] | None]]:
    """Each word, which may change style midway, after its space. None is a line break."""
    space: Span | None = None
    word: list[Span] = []
    for span in spans:
        for piece in _PIECES.findall(printable(span.text)):
            if piece[0] not in " \n":
                word.append(Span(piece, span.style, span.link))
                continue
            if word:
                yield space, word
                word = []
            space = Span(" ", span.style, span.link)
            if piece == "\n":
                yield None, None
    if word:
        yield space, word


def _parts_within(word: list[Span], width: float) -> Iterator[list[Span]]:
    """A word wider than a whole line is cut, as scripts without spaces need."""
    if _width(word) <= width:
        yield word
        return
    part: list[Span] = []
    for span in word:
        rest = span.text
        while rest:
            count = _characters_within(rest, span.style, width - _width(part))
            if count < len(rest):
                count = max(map(rest[:count].rfind, NO_BREAK + "-/")) + 1 or count
            if count or not part:
                part.append(span._replace(text=rest[: count or 1]))
                rest = rest[count or 1 :]
            if rest:
                yield part
                part = []
    yield part


def _characters_within(text: str, style: Style, width: float) -> int:
    for count, character in enumerate(text):
        width -= style.width(character)
        if width < 0:
            return count
    return len(text)


def _extend(line: list[Span], spans: Iterable[Span]) -> None:
    for span in spans:
        if line and line[-1].style == span.style and line[-1].link == span.link:
            line[-1] = Span(line[-1].text + span.text, span.style, span.link)
        else:
            line.append(span)
