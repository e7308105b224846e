"""The pages that the roster and the play pack are set on."""

from collections.abc import Iterator, Sequence

from reportlab.lib.pagesizes import A4, LETTER

from armybuilder.outputs.pdf.options import Paper, PrintOptions, Printout
from armybuilder.outputs.pdf.parts.look import Look
from armybuilder.outputs.pdf.typeset.flow import Pages, Section
from armybuilder.outputs.pdf.typeset.marks import Group, Line, Mark
from armybuilder.outputs.pdf.typeset.pdf import write_pdf
from armybuilder.outputs.pdf.typeset.strips import Strip, stacked
from armybuilder.outputs.pdf.typeset.text import CENTRE, RIGHT, Cell, row, shortened, width_of
from armybuilder.present.play.masthead import Masthead

PAPER_SIZES: dict[Paper, tuple[float, float]] = {Paper.A4: A4, Paper.LETTER: LETTER}

_BODY_SIZE = 9
_LARGE_BODY_SIZE = 12
_MARGIN = 28
_FOOT_MARGIN = 18
_GUTTER = 14


class Booklet:
    def __init__(self, head: Masthead, options: PrintOptions) -> None:
        size = _LARGE_BODY_SIZE if options.large_print else _BODY_SIZE
        self.look = Look.of(size, options.ink_saving)
        self._head = head
        self.unit_columns = 1 if options.large_print else 2
        self._size = width, height = PAPER_SIZES[options.paper]
        self.width = width - 2 * _MARGIN
        self._foot = height - _FOOT_MARGIN - self.look.em(1.5)
        self._pages = Pages(self.width, self._foot - _MARGIN - self.look.em(0.4), _GUTTER)

    def column_width(self, columns: int) -> float:
        return self._pages.column_width(columns)

    @property
    def page_count(self) -> int:
        return len(self._pages.pages)

    def add(self, *sections: Section) -> None:
        for section in sections:
            self._pages.add(section)

    def rooms(self, heading: Sequence[Strip], new_page: bool) -> Iterator[float]:
        return self._pages.rooms(heading, self.unit_columns, new_page)

    def sides_for(self, section: Section) -> int:
        trial = Pages(self.width, self._pages.height, _GUTTER)
        trial.add(section)
        return len(trial.pages)

    def printout(self) -> Printout:
        return write_pdf(self.pages(), self._size, self._head.name)

    def pages(self) -> list[list[Mark]]:
        """Each with its foot."""
        look, name, count = self.look, self._head.name, self.page_count
        pages: list[list[Mark]] = []
        for number, marks in enumerate(self._pages.pages, 1):
            page = f"Page {number} of {count}"
            foot = running_foot(look, name, self._head.stamp, page, self.width)
            rule = Line(0, 0, self.width, 0, look.hairline)
            below = Group(_MARGIN, self._foot, [rule, Group(0, look.em(0.3), [foot])])
            pages.append([Group(_MARGIN, _MARGIN, marks), below])
        return pages


def running_foot(look: Look, name: str, data: str, page: str, width: float) -> Group:
    gap = look.em(1.5)
    last = look.quiet(page)
    room = width - width_of([last]) - 2 * gap
    stamp = look.quiet(data)
    first = shortened(look.label(name), max(room / 2, room - width_of([stamp])))
    room -= width_of([first])
    cells = [
        Cell([first], 0, width),
        Cell([shortened(stamp, room)], width_of([first]) + gap, room, CENTRE),
        Cell([last], 0, width, RIGHT),
    ]
    return stacked(row(cells))
