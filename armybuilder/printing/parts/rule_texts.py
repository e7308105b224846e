"""Rules in full."""

from armybuilder.printing.content.rules import RuleBook, RuleEntry
from armybuilder.printing.parts.look import Look
from armybuilder.printing.parts.markdown import passages
from armybuilder.printing.typeset.marks import Anchor
from armybuilder.printing.typeset.strips import Strip, marked, spaced, together, under, with_next
from armybuilder.printing.typeset.text import NO_BREAK, WIDE_SPACE, Cell, paragraph, row, shortened

_MOST_LINES_UNBROKEN = 12
_DEEPEST_LIST = 3


def rule_text(look: Look, entry: RuleEntry, book: RuleBook, width: float) -> list[Strip]:
    """A short rule stays in one piece; a long one may go on under its name again."""
    title = look.strong(entry.title, colour=look.accent)
    # A source is worth its room only if it says which page to turn to.
    page = entry.source.replace(" ", NO_BREAK) if any(map(str.isdigit, entry.source)) else ""
    whose = look.quiet(f" ({', '.join(entry.owners)})" if entry.owners else "")
    heading = paragraph([title, whose, look.aside(WIDE_SPACE + page if page else "")], width)
    marked(with_next(heading), Anchor(entry.key, entry.title, 1))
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
    strips = heading + under(paragraph([short, continued], width), body)
    return spaced(together(strips) if len(body) <= _MOST_LINES_UNBROKEN else strips, look.em(0.6))
