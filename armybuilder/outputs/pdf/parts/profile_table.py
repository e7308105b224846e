"""Tables of models or weapons. The columns come from the data, and the shape from the room."""

from collections.abc import Sequence
from typing import NamedTuple

from armybuilder.outputs.pdf.parts.look import Look
from armybuilder.outputs.pdf.typeset.marks import Box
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
from armybuilder.present.play.tables import Row, Table

# In ems.
_LEAST_NAME = 11
_LEAST_WORDS = 11
_WORDS_GAP = 0.7
_TIGHT_GAP = 0.36
_EASY_GAP = 0.6
_EASY_FIGURE = 2.1
_ROW_PADDING = 0.07


class Proportions(NamedTuple):
    """The same for every table of a kind, so that columns line up down the page."""

    name_share: float
    figures_share: float
    widest_figure: float  # In ems.
    least_name: float  # In ems. With less room, the name goes above the figures.


MODELS = Proportions(0.24, 0.52, 6, 20)
WEAPONS = Proportions(0.33, 0.23, 2.6, 11)


def profile_tables(
    look: Look, tables: Sequence[Table], shape: Proportions, width: float, inset: float = 0
) -> list[Strip]:
    """A table is broken only if it is longer than its frame, and then its head repeats."""
    strips: list[Strip] = []
    for table in tables:
        grid = _Grid(look, table, shape, width, inset)
        head = with_next(grid.head())
        strips += together(head + under(head, [s for each in table.rows for s in grid.body(each)]))
    return strips


class _Grid:
    """Name, figures and words share a line if they can. Else words follow the name."""

    def __init__(
        self, look: Look, table: Table, shape: Proportions, width: float, inset: float
    ) -> None:
        self.look, self.table, self.shape, self.width, self.left = look, table, shape, width, inset
        self.inner = inner = width - 2 * inset
        bare = [self._bare_width(place) for place in range(len(table.headings))]
        easy = [max(need + look.em(_EASY_GAP), look.em(_EASY_FIGURE)) for need in bare]
        tight = [need + look.em(_TIGHT_GAP) for need in bare]
        name = max(inner * shape.name_share, look.em(_LEAST_NAME))
        self.words_at = 0.0
        if name + sum(easy) + look.em(_LEAST_WORDS) <= inner:
            room = min(inner * shape.figures_share, inner - name - look.em(_LEAST_WORDS))
            figures = self._spread(easy, room)
            # A wide first figure, such as "Template", takes its room from the name.
            name -= min(max(0, sum(figures) - room), name - look.em(_LEAST_NAME))
            self.words_at = name + max(room, sum(figures)) + look.em(_WORDS_GAP)
            name += max(0, room - sum(figures))
        else:
            figures = [max(need, look.em(1.55)) for need in tight]
            name = inner - sum(figures)
        self.name_width = name if self.words_at or name >= look.em(shape.least_name) else 0
        self.bands = [self._placed(figures, name)] if self.name_width else self._bands(tight)

    def head(self) -> list[Strip]:
        look = self.look
        if len(self.bands) > 1:
            return []
        cells = self._heading_cells(self.bands[0])
        if self.name_width:
            cells.insert(0, Cell([look.label(self.table.title)], self.left, self.name_width))
        if self.words_at and any(each.words for each in self.table.rows):
            cells.append(self._words_cell([look.label(self.table.words_heading)]))
        return ruled_off(padded(row(cells), look.em(0.1), 0), self.width, look.muted)

    def body(self, each: Row) -> list[Strip]:
        look = self.look
        name, words = look.spans(each.name), look.spans(each.words)
        beside = [self._words_cell(words)] if self.words_at else []
        name = name if beside else joined([name, words], look.quiet(" · "))
        if self.name_width:
            cell = Cell(name, self.left, self.name_width - look.em(0.3), hang=look.em(0.8))
            strips = self._figures(each, self.bands[0], [cell], beside)
        else:
            strips = paragraph(name, self.left + self.inner, x=self.left)
            for band in self.bands:
                strips += row(self._heading_cells(band)) if len(self.bands) > 1 else []
                strips += self._figures(each, band, [], [])
        padding = look.em(_ROW_PADDING)
        ruled_off(padded(strips, padding, padding), self.width, look.hairline)
        return together(strips, Hold.LINE)

    def _words_cell(self, spans: list[Span]) -> Cell:
        return Cell(spans, self.left + self.words_at, self.inner - self.words_at)

    def _heading_cells(self, band: dict[int, tuple[float, float]]) -> list[Cell]:
        headings = self.table.headings
        return [Cell([self.look.label(headings[n])], *at, CENTRE) for n, at in band.items()]

    def _figures(
        self, each: Row, band: dict[int, tuple[float, float]], before: list[Cell], after: list[Cell]
    ) -> list[Strip]:
        look = self.look
        cells, boxes = [], []
        for place, (x, width) in band.items():
            text, changed = each.figures[place]
            span = look.strong(text) if changed else look.plain(text)
            cells.append(Cell([span], x, width, CENTRE))
            if changed:
                wide = min(width - 1, max(width_of([span]) + look.em(0.5), look.em(1.3)))
                area = (x + (width - wide) / 2, look.em(0.03), wide, look.em(1.13))
                boxes.append(Box(*area, look.highlight, look.muted, look.em(0.2)))
        strips = row([*before, *cells, *after])
        return marked(strips, *boxes) if boxes else strips

    def _bare_width(self, place: int) -> float:
        words = self.table.headings[place].split()
        words += [word for each in self.table.rows for word in each.figures[place].text.split()]
        widest = max((width_of([self.look.strong(word)]) for word in words), default=0)
        return min(widest, self.inner - self.look.em(1))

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
