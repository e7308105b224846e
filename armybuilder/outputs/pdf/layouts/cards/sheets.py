"""Where cards go on a sheet, and the marks to cut and fold by."""

from dataclasses import dataclass

from reportlab.lib.units import mm

from armybuilder.outputs.pdf.layouts.booklet import PAPER_SIZES
from armybuilder.outputs.pdf.options import Backs, CardSize, PrintOptions
from armybuilder.outputs.pdf.typeset.marks import Colour, Line, Mark

_CARD_SIZES = {
    CardSize.POKER: (63.5 * mm, 88.9 * mm),
    CardSize.TAROT: (70 * mm, 120 * mm),
    CardSize.A5: (148 * mm, 210 * mm),
}
_SIDE_MARGIN = 18
_FOOT_MARGIN = 40
_MARK_GAP = 3
_MARK_LENGTH = 9
_CROSS = 3
_MARK_INK: Colour = (0.3, 0.3, 0.3)


@dataclass(frozen=True, slots=True)
class Sheet:
    """A grid of faces, centred so that the back of the sheet mirrors the front."""

    size: tuple[float, float]
    card: tuple[float, float]
    columns: int
    rows: int
    folded: bool

    @property
    def corner(self) -> tuple[float, float]:
        return (
            (self.size[0] - self.columns * self.card[0]) / 2,
            (self.size[1] - self.rows * self.card[1]) / 2,
        )

    @property
    def has_margins(self) -> bool:
        return self.corner[1] >= _FOOT_MARGIN

    def place(self, number: int, mirrored: bool = False) -> tuple[float, float]:
        row, column = divmod(number, self.columns)
        column = self.columns - 1 - column if mirrored else column
        return self.corner[0] + column * self.card[0], self.corner[1] + row * self.card[1]

    def guides(self, faces: int) -> list[Mark]:
        """Cut marks around the rows that hold `faces`, and dashes where they fold."""
        rows = -(-faces // self.columns)
        xs = [self.corner[0] + n * self.card[0] for n in range(self.columns + 1)]
        ys = [self.corner[1] + n * self.card[1] for n in range(rows + 1)]
        cuts, folds = (xs[::2], xs[1::2]) if self.folded else (xs, [])
        marks: list[Mark] = [Line(x, ys[0], x, ys[-1], _MARK_INK, 0.3, True) for x in folds]
        if not self.has_margins:
            return marks + [Line(x, ys[0], x, ys[-1], _MARK_INK, 0.3) for x in cuts[1:-1]]
        near, far = _MARK_GAP, _MARK_GAP + _MARK_LENGTH
        ends = [(x, ys[0] - far, x, ys[0] - near) for x in cuts]
        ends += [(x, ys[-1] + near, x, ys[-1] + far) for x in cuts]
        ends += [(xs[0] - far, y, xs[0] - near, y) for y in ys]
        ends += [(xs[-1] + near, y, xs[-1] + far, y) for y in ys]
        # Crosses at the corners outlast the first cut, which takes the margin's marks with it.
        ends += [(x - _CROSS, y, x + _CROSS, y) for x in cuts for y in ys]
        ends += [(x, y - _CROSS, x, y + _CROSS) for x in cuts for y in ys]
        return marks + [Line(*line, _MARK_INK, 0.3) for line in ends]


def sheet_for(options: PrintOptions) -> Sheet:
    """The paper upright, unless it holds more cards on its side."""
    short, long = PAPER_SIZES[options.paper]
    width, height = _CARD_SIZES[options.card_size]
    folded = options.backs is Backs.FOLD
    if options.card_size is CardSize.A5:
        # Two to a sheet leaves no margins, and on Letter takes 8 mm off the card's width.
        return Sheet((long, short), (min(width, long / 2), height), 2, 1, folded)
    sheets = []
    for size in ((short, long), (long, short)):
        columns = int((size[0] - 2 * _SIDE_MARGIN) // width)
        rows = int((size[1] - 2 * _FOOT_MARGIN) // height)
        sheets.append(Sheet(size, (width, height), columns - columns % 2 * folded, rows, folded))
    return max(sheets, key=lambda sheet: sheet.columns * sheet.rows)
