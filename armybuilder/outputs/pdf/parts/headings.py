"""Headings, bands and labelled lines."""

from collections.abc import Iterable, Sequence

from armybuilder.outputs.pdf.parts.look import Look
from armybuilder.outputs.pdf.typeset.marks import Anchor
from armybuilder.outputs.pdf.typeset.strips import (
    Strip,
    filled,
    marked,
    padded,
    ruled_off,
    spaced,
    with_next,
)
from armybuilder.outputs.pdf.typeset.text import RIGHT, Cell, Span, paragraph, row, width_of
from armybuilder.present.play.runs import Fact

INSET = 0.5  # In ems: how far text stands in from the ends of bands and rules.


def two_ended(
    look: Look, left: Sequence[Span], right: Sequence[Span], width: float, inset: float = 0
) -> list[Strip]:
    inner = width - 2 * inset
    right_width = min(width_of(right), max(inner / 2, inner - width_of(left) - look.em(1)))
    return row(
        [
            Cell(left, inset, inner - right_width - (look.em(1) if right else 0)),
            Cell(right, width - inset - right_width, right_width, RIGHT),
        ]
    )


def section_heading(look: Look, title: str, width: float, remark: str = "") -> list[Strip]:
    strips = two_ended(look, [look.strong(title, 1.5, look.accent)], [look.quiet(remark)], width)
    ruled_off(padded(strips, 0, look.em(0.2)), width, look.accent, 1)
    marked(strips, Anchor(f"section-{title}", title))
    return spaced(padded(strips, 0, look.em(0.5)), look.em(1.1))


def topic_heading(look: Look, title: str, width: float, key: str) -> list[Strip]:
    heading = paragraph([look.strong(title, 1.17)], width)
    ruled_off(padded(heading, 0, look.em(0.1)), width, look.muted)
    return spaced(marked(with_next(heading), Anchor(key, title, 1)), look.em(0.6))


def band(look: Look, left: Sequence[Span], right: Sequence[Span], width: float) -> list[Strip]:
    strips = padded(
        two_ended(look, left, right, width, look.em(INSET)), look.em(0.12), look.em(0.12)
    )
    if look.band:
        return with_next(filled(strips, width, look.band))
    return with_next(ruled_off(strips, width, look.ink, 0.7))


def facts(
    look: Look, lines: Iterable[Fact], width: float, label_width: float, inset: float = 0
) -> list[Strip]:
    """Labels in a column of their own, or run into the text if that column has no width."""
    strips: list[Strip] = []
    for label, runs in lines:
        spans = look.spans(runs)
        if label_width:
            left = inset + label_width
            named = Cell([look.label(label)], inset, label_width - look.em(0.5))
            line = row([named, Cell(spans, left, width - left - inset)])
        else:
            line = paragraph([look.label(f"{label}: "), *spans], width - inset, x=inset)
        strips += spaced(line, look.em(0.14))
    return strips
