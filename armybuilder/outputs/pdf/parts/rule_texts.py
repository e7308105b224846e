"""Rules, in a line and in full."""

from collections.abc import Sequence

from armybuilder.outputs.pdf.parts.headings import topic_heading
from armybuilder.outputs.pdf.parts.look import Look
from armybuilder.outputs.pdf.typeset.marks import Anchor
from armybuilder.outputs.pdf.typeset.strips import (
    Hold,
    Strip,
    filled,
    marked,
    padded,
    ruled_off,
    spaced,
    together,
    under,
)
from armybuilder.outputs.pdf.typeset.text import (
    CENTRE,
    LEFT,
    NO_BREAK,
    WIDE_SPACE,
    Cell,
    Span,
    joined,
    paragraph,
    row,
    shortened,
    width_of,
)
from armybuilder.present.play.prose import Grid, Passage
from armybuilder.present.play.rules import RuleBook, RuleEntry, RuleLine
from armybuilder.present.play.runs import bracketed

_DEEPEST_LIST = 3
_CELL_GAP = 0.5  # In ems.


def line_spans(look: Look, line: RuleLine) -> list[Span]:
    title = look.strong(line.title, 1, look.accent if line.key else None, line.key)
    text = [look.plain(": "), *look.spans(line.text)] if line.text else []
    return [title, *look.spans(bracketed(line.holders)), *text]


def rule_lines(
    look: Look, lines: Sequence[RuleLine], width: float, inset: float = 0, run_on: bool = False
) -> list[Strip]:
    """Each on a line of its own or, to save room, `run_on` in one paragraph."""
    if run_on:
        lines = [line._replace(title=line.title.replace(" ", NO_BREAK)) for line in lines]
    each = [line_spans(look, line) for line in lines]
    hang = 0 if run_on else look.em(0.8)
    strips: list[Strip] = []
    for spans in [joined(each, look.plain(WIDE_SPACE))] if run_on else each:
        strips += spaced(paragraph(spans, width - inset, x=inset, hang=hang), look.em(0.05))
    return strips


def full_texts(
    look: Look, book: RuleBook, width: float, most_unbroken: int
) -> dict[str, list[Strip]]:
    """By topic. A rule of more than `most_unbroken` lines may go on under its name."""
    topics = {}
    for topic, entries in book.topics.items():
        texts = topic_heading(look, topic.value, width, f"topic-{topic.name}")
        for entry in entries:
            strips = _full(look, entry, width)
            texts += together(strips) if len(strips) <= most_unbroken else strips
        topics[topic.value] = texts
    return topics


def grid(look: Look, table: Grid, width: float) -> list[Strip]:
    if table.is_wordy:
        return _as_lines(look, table, width)
    rows = [[look.spans(cell) for cell in cells] for cells in table.rows]
    rows[0] = [[look.strong("".join(run.text for run in cell))] for cell in table.rows[0]]
    gap = look.em(_CELL_GAP)
    columns = list(zip(*rows, strict=True))
    widths = _shared_out(columns, width, gap)
    wordy = [max(map(width_of, column[1:]), default=0) > look.em(3.2) for column in columns]
    strips: list[Strip] = []
    for cells in rows:
        placed = [
            Cell(
                spans,
                sum(widths[:n]) + gap / 2,
                widths[n] - gap,
                LEFT if wordy[n] or not n else CENTRE,
            )
            for n, spans in enumerate(cells)
        ]
        lines = ruled_off(padded(row(placed), look.em(0.05), look.em(0.05)), width, look.hairline)
        strips += together(lines if strips else filled(lines, width, look.band), Hold.LINE)
    return spaced(together(strips), look.em(0.25))


def _as_lines(look: Look, table: Grid, width: float) -> list[Strip]:
    """Sentences in narrow columns would take twice the room, and be harder to read."""
    lines = []
    for first, *middle, last in table.rows[1:]:
        name, *asides = ("".join(run.text for run in cell) for cell in (first, *middle))
        lines.append(RuleLine(name, "", last, tuple(asides)))
    inset = look.em(0.8)
    return rule_lines(look, lines, width + inset, inset)


def _shared_out(columns: Sequence[Sequence[list[Span]]], width: float, gap: float) -> list[float]:
    """Each column gets its longest word, and then a share of the rest by what it has to say."""

    def longest_word(spans: list[Span]) -> float:
        return max((s.style.width(word) for s in spans for word in s.text.split()), default=0)

    least = [max(map(longest_word, column)) + gap + 0.1 for column in columns]
    wanted = [max(map(width_of, column)) + gap + 0.1 for column in columns]
    if sum(wanted) > width:  # Headings wrap before anything else does.
        bodies = (max(map(width_of, column[1:]), default=0) + gap + 0.1 for column in columns)
        wanted = [max(pair) for pair in zip(least, bodies, strict=True)]
    if sum(wanted) <= width or sum(least) >= width:
        sizes = wanted if sum(wanted) <= width else least
        return [size * width / sum(sizes) for size in sizes]
    share = (width - sum(least)) / (sum(wanted) - sum(least))
    return [low + (high - low) * share for low, high in zip(least, wanted, strict=True)]


def _full(look: Look, entry: RuleEntry, width: float) -> list[Strip]:
    title = look.strong(entry.title, colour=look.accent)
    lead = [title, *look.spans(bracketed(entry.owners)), look.plain(WIDE_SPACE)]
    text = list(entry.text)
    if text and isinstance(first := text[0], Passage) and not first.bullet:
        lead += look.spans(first.runs)
        text = text[1:]
    strips = paragraph(lead, width)
    for block in text:
        strips += (
            grid(look, block, width) if isinstance(block, Grid) else _passage(look, block, width)
        )
    strips[0].hold = Hold.LINE if strips[1:] else Hold.NONE
    continued = look.aside(" continued")
    short = shortened(title, width - continued.style.width(continued.text))
    under(paragraph([short, continued], width), strips[1:])
    return spaced(marked(strips, Anchor(entry.key, entry.title, 2)), look.em(0.35))


def _passage(look: Look, passage: Passage, width: float) -> list[Strip]:
    step = look.em(1.7 if passage.bullet[:1].isdigit() else 0.9)
    left = step * min(passage.depth, _DEEPEST_LIST)
    cells = [Cell(look.spans(passage.runs), left, width - left)]
    if passage.bullet:
        cells.insert(0, Cell([look.quiet(passage.bullet)], left - step, step))
    return spaced(row(cells), 0 if passage.bullet else look.em(0.15))
