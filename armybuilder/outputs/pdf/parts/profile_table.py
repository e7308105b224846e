"""Tables of models or weapons. The columns come from the data, and the shape from the room."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from armybuilder.engine import ProfileView, Stat
from armybuilder.outputs.pdf.parts.look import Look
from armybuilder.outputs.pdf.typeset.marks import Anchor, Box
from armybuilder.outputs.pdf.typeset.strips import (
    Hold,
    Strip,
    marked,
    padded,
    ruled_off,
    together,
    under,
    with_next,
)
from armybuilder.outputs.pdf.typeset.text import (
    CENTRE,
    Cell,
    Span,
    joined,
    paragraph,
    row,
    width_of,
)
from armybuilder.present.gear import is_blank

_LONGEST_FIGURE = 10
_LONGEST_WORDED_FIGURE = 24  # Among ranges in inches, "Template (Hellstorm)" is one too.
# In ems.
_LEAST_NAME = 11
_LEAST_WORDS = 11
_USUAL_WORDS = 9
_WORDS_GAP = 0.9
_TIGHT_GAP = 0.36
_EASY_GAP = 0.6
_EASY_FIGURE = 2.1
_WORDS_SHARE = 0.26  # Of the width, for each column of words.


class Proportions(NamedTuple):
    """The same for every table of a kind, so that columns line up down the page."""

    name_share: float
    widest_figure: float  # In ems.


MODELS = Proportions(0.24, 6)
WEAPONS = Proportions(0.27, 2.6)


@dataclass(frozen=True, slots=True)
class ProfileRow:
    name: Sequence[Span]
    figures: Sequence[Stat]
    words: dict[str, list[Span]] = field(default_factory=dict)  # By heading.
    anchor: Anchor | None = None


def wordy_columns(profiles: Iterable[ProfileView]) -> set[tuple[str, str]]:
    """The profile type and heading of each column that holds words rather than a figure."""
    worded, figured, prose, blank = set(), set(), set(), set()
    for profile in profiles:
        for stat in profile.stats:
            column, length = (profile.type_name, stat.name), len(stat.value)
            if length > _LONGEST_WORDED_FIGURE:
                prose.add(column)
            elif length > _LONGEST_FIGURE or any(r.name == stat.value for r in profile.rules):
                worded.add(column)
            elif stat.value[:1].isdigit():
                figured.add(column)
            elif is_blank(stat.value):
                blank.add(column)
    # Melee weapons that all lack traits still have them where ranged weapons do.
    headings = {heading for _, heading in prose | (worded - figured)}
    worded |= {column for column in blank if column[1] in headings}
    return prose | (worded - figured)


def profile_table(
    look: Look,
    title: str,
    rows: Sequence[ProfileRow],
    shape: Proportions,
    width: float,
    inset: float,
) -> list[Strip]:
    """All rows have the same headings. The head repeats wherever the table is broken."""
    grid = _Grid(look, rows, shape, width, inset)
    head = with_next(grid.head(title))
    body = [strip for each in rows for strip in grid.body(each)]
    return head + under(head, body)


class _Grid:
    """Name, figures and words share a line if they can. Words drop below first, then figures."""

    def __init__(
        self, look: Look, rows: Sequence[ProfileRow], shape: Proportions, width: float, inset: float
    ) -> None:
        self.look, self.shape, self.width, self.left = look, shape, width, inset
        self.inner = inner = width - 2 * inset
        self.headings = [stat.name for stat in rows[0].figures]
        self.word_headings = list(rows[0].words)
        bare = [self._bare_width(rows, place) for place in range(len(self.headings))]
        easy = [max(need + look.em(_EASY_GAP), look.em(_EASY_FIGURE)) for need in bare]
        tight = [need + look.em(_TIGHT_GAP) for need in bare]
        words = len(self.word_headings)
        name = max(inner * shape.name_share, look.em(_LEAST_NAME))
        self.words_beside = name + sum(easy) + words * look.em(_LEAST_WORDS) <= inner
        if self.words_beside:
            share = inner * (1 - shape.name_share - _WORDS_SHARE * words)
            room = min(share, inner - name - words * look.em(_LEAST_WORDS))
            figures = self._spread(easy, room)
            name = name if words else inner - sum(figures)
        else:
            figures = self._spread(tight, min(sum(easy), inner - look.em(_LEAST_NAME) - 1))
            name = inner - sum(figures)
        self.name_width = name if name >= min(look.em(_LEAST_NAME), inner / 2) else 0
        self.bands = [self._placed(figures, name)] if self.name_width else self._bands(tight)
        self.word_columns = self._word_columns(rows, name + sum(figures))

    def head(self, title: str) -> list[Strip]:
        look = self.look
        if len(self.bands) > 1:
            return []
        cells = self._heading_cells(self.bands[0])
        if self.name_width:
            cells.insert(0, Cell([look.label(title)], self.left, self.name_width))
        cells += [Cell([look.label(heading)], *at) for heading, at in self.word_columns.items()]
        return ruled_off(padded(row(cells), look.em(0.15), look.em(0.05)), self.width, look.muted)

    def body(self, each: ProfileRow) -> list[Strip]:
        look = self.look
        below = [] if self.words_beside else joined(self._words(each), look.quiet(" · "))
        strips: list[Strip] = []
        if self.name_width:
            name = Cell(each.name, self.left, self.name_width - look.em(0.3), hang=look.em(0.8))
            words = [Cell(each.words[h], *at) for h, at in self.word_columns.items()]
            strips += self._figures(each, self.bands[0], [name], words)
            strips += paragraph(below, self.left + self.inner, x=self.left + look.em(0.8))
        else:
            spans = joined([each.name, below], look.quiet(" · "))
            strips += paragraph(spans, self.left + self.inner, x=self.left)
            for band in self.bands:
                strips += row(self._heading_cells(band)) if len(self.bands) > 1 else []
                strips += self._figures(each, band, [], [])
        ruled_off(padded(strips, look.em(0.13), look.em(0.13)), self.width, look.hairline)
        return together(marked(strips, each.anchor) if each.anchor else strips, Hold.LINE)

    def _words(self, each: ProfileRow) -> list[list[Span]]:
        texts = {heading: "".join(s.text for s in spans) for heading, spans in each.words.items()}
        return [each.words[heading] for heading, text in texts.items() if not is_blank(text)]

    def _heading_cells(self, band: dict[int, tuple[float, float]]) -> list[Cell]:
        return [Cell([self.look.label(self.headings[n])], *at, CENTRE) for n, at in band.items()]

    def _figures(
        self,
        each: ProfileRow,
        band: dict[int, tuple[float, float]],
        before: list[Cell],
        after: list[Cell],
    ) -> list[Strip]:
        look = self.look
        cells, boxes = [], []
        for place, (x, width) in band.items():
            stat = each.figures[place]
            value = stat.value.strip() if not is_blank(stat.value) else "–"
            span = look.strong(value) if stat.changed else look.plain(value)
            cells.append(Cell([span], x, width, CENTRE))
            if stat.changed:
                wide = min(width - 1, max(width_of([span]) + look.em(0.5), look.em(1.3)))
                area = (x + (width - wide) / 2, look.em(0.03), wide, look.em(1.17))
                boxes.append(Box(*area, look.highlight, look.muted, look.em(0.2)))
        strips = row([*before, *cells, *after])
        return marked(strips, *boxes) if boxes else strips

    def _bare_width(self, rows: Sequence[ProfileRow], place: int) -> float:
        texts = [self.look.label(word) for word in self.headings[place].split()]
        texts += [self.look.strong(word) for r in rows for word in r.figures[place].value.split()]
        return min(
            max((width_of([text]) for text in texts), default=0), self.inner - self.look.em(1)
        )

    def _spread(self, widths: list[float], room: float) -> list[float]:
        """Widens the narrowest first, so that columns come out as even as the room allows."""
        even = 0.0
        for count, width in zip(range(len(widths), 0, -1), sorted(widths)[::-1], strict=True):
            if (even := room / count) >= width:
                break
            room -= width
        return [max(width, min(even, self.look.em(self.shape.widest_figure))) for width in widths]

    def _placed(
        self, widths: Sequence[float], x: float = 0, first: int = 0
    ) -> dict[int, tuple[float, float]]:
        return {
            first + n: (self.left + x + sum(widths[:n]), width) for n, width in enumerate(widths)
        }

    def _bands(self, widths: list[float]) -> list[dict[int, tuple[float, float]]]:
        """Figures in as few equal runs as fit the width."""
        for count in range(1, len(widths) + 1):
            each = -(-len(widths) // count)
            runs = {first: widths[first : first + each] for first in range(0, len(widths), each)}
            if all(sum(run) <= self.inner for run in runs.values()):
                break
        return [self._placed(self._spread(run, self.inner), 0, n) for n, run in runs.items()]

    def _word_columns(self, rows: Sequence[ProfileRow], x: float) -> dict[str, tuple[float, float]]:
        """The column with most to say takes whatever the others leave of the line."""
        if not self.words_beside or not self.word_headings:
            return {}
        wordiest = max(self.word_headings, key=lambda h: sum(width_of(r.words[h]) for r in rows))
        usual = min(self.look.em(_USUAL_WORDS), (self.inner - x) / len(self.word_headings))
        widths = dict.fromkeys(self.word_headings, usual)
        widths[wordiest] += self.inner - x - sum(widths.values())
        columns = {}
        for heading, width in widths.items():
            columns[heading] = (
                self.left + x + self.look.em(_WORDS_GAP),
                width - self.look.em(_WORDS_GAP),
            )
            x += width
        return columns
