"""Rules in full."""

from armybuilder.outputs.pdf.parts.look import Look
from armybuilder.outputs.pdf.parts.markdown import passages
from armybuilder.outputs.pdf.typeset.marks import Anchor
from armybuilder.outputs.pdf.typeset.strips import (
    Strip,
    marked,
    padded,
    ruled_off,
    spaced,
    together,
    under,
    with_next,
)
from armybuilder.outputs.pdf.typeset.text import (
    NO_BREAK,
    WIDE_SPACE,
    Cell,
    Span,
    joined,
    paragraph,
    row,
    shortened,
)
from armybuilder.present.rules import RuleBook, RuleEntry, Topic

_DEEPEST_LIST = 3


def topic_texts(
    look: Look, book: RuleBook, topic: Topic, width: float, most_unbroken: int
) -> list[Strip]:
    """A rule of up to `most_unbroken` lines stays whole; a longer may go on under its name."""
    texts: list[Strip] = []
    for entry in book.on(topic):
        strips = (_brief if entry.brief else _full)(look, entry, book, width)
        texts += together(strips) if len(strips) <= most_unbroken else strips
    if not texts:
        return []
    heading = paragraph([look.strong(topic.value, 1.25)], width)
    ruled_off(padded(heading, 0, look.em(0.1)), width, look.muted)
    marked(with_next(heading), Anchor(f"topic-{topic.name}", topic.value, 1))
    return spaced(heading, look.em(1.1)) + spaced(texts, look.em(0.4))


def in_one_paragraph(look: Look, text: str, book: RuleBook, own_key: str) -> list[Span]:
    return joined((each.spans for each in passages(look, text, book, own_key)), look.plain(" "))


def _brief(look: Look, entry: RuleEntry, book: RuleBook, width: float) -> list[Strip]:
    title = [look.strong(entry.title, colour=look.accent), look.plain(": ")]
    strips = paragraph(title + in_one_paragraph(look, entry.text, book, entry.key), width)
    return spaced(marked(strips, Anchor(entry.key, entry.title, 2)), look.em(0.2))


def _full(look: Look, entry: RuleEntry, book: RuleBook, width: float) -> list[Strip]:
    title = look.strong(entry.title, colour=look.accent)
    # A source is worth its room only if it says which page to turn to.
    page = entry.source.replace(" ", NO_BREAK) if any(map(str.isdigit, entry.source)) else ""
    whose = look.quiet(f" ({', '.join(entry.owners)})" if entry.owners else "")
    heading = paragraph([title, whose, look.aside(WIDE_SPACE + page if page else "")], width)
    marked(with_next(heading), Anchor(entry.key, entry.title, 2))
    body: list[Strip] = []
    for passage in passages(look, entry.text, book, entry.key):
        step = look.em(1.7 if passage.bullet[:1].isdigit() else 0.9)
        left = step * min(passage.depth, _DEEPEST_LIST)
        cells = [Cell(passage.spans, left, width - left)]
        if passage.bullet:
            cells.insert(0, Cell([look.quiet(passage.bullet)], left - step, step))
        body += spaced(row(cells), look.em(0.1 if passage.bullet else 0.25) if body else 0)
    body = body or paragraph([look.aside("The data gives no text for this.")], width)
    continued = look.aside(" continued")
    short = shortened(title, width - continued.style.width(continued.text))
    return spaced(heading + under(paragraph([short, continued], width), body), look.em(0.6))
