"""The pages that the roster and the play pack are set on."""

from collections.abc import Sequence

from reportlab.lib.pagesizes import A4, LETTER

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.engine import Report
from armybuilder.outputs.pdf.options import Paper, PrintOptions, Printout
from armybuilder.outputs.pdf.parts.look import Look
from armybuilder.outputs.pdf.typeset.flow import Pages, Section
from armybuilder.outputs.pdf.typeset.marks import Group, Line, Mark
from armybuilder.outputs.pdf.typeset.pdf import write_pdf
from armybuilder.outputs.pdf.typeset.strips import stacked
from armybuilder.outputs.pdf.typeset.text import CENTRE, RIGHT, Cell, row, shortened, width_of
from armybuilder.present.wording import data_stamp, list_name

PAPER_SIZES: dict[Paper, tuple[float, float]] = {Paper.A4: A4, Paper.LETTER: LETTER}

_BODY_SIZE = 9
_LARGE_BODY_SIZE = 12
_MARGIN = 34
_FOOT_MARGIN = 20
_GUTTER = 16


class Booklet:
    def __init__(self, report: Report, options: PrintOptions) -> None:
        size = _LARGE_BODY_SIZE if options.large_print else _BODY_SIZE
        self.look = Look.of(size, options.ink_saving)
        self._report = report
        self._size = width, height = PAPER_SIZES[options.paper]
        self.width = width - 2 * _MARGIN
        self._foot = height - _FOOT_MARGIN - self.look.em(1.7)
        self._pages = Pages(self.width, self._foot - _MARGIN - self.look.em(0.7), _GUTTER)

    def column_width(self, columns: int) -> float:
        return self._pages.column_width(columns)

    def printout(self, sections: Sequence[Section]) -> Printout:
        for section in sections:
            self._pages.add(section)
        look, name, count = self.look, list_name(self._report), len(self._pages.pages)
        pages: list[list[Mark]] = []
        for number, marks in enumerate(self._pages.pages, 1):
            page = f"Page {number} of {count}"
            foot = running_foot(look, name, self._report.catalogue, page, self.width)
            rule = Line(0, 0, self.width, 0, look.hairline)
            below = Group(_MARGIN, self._foot, [rule, Group(0, look.em(0.4), [foot])])
            pages.append([Group(_MARGIN, _MARGIN, marks), below])
        return write_pdf(pages, self._size, name)


def running_foot(look: Look, name: str, catalogue: Catalogue, page: str, width: float) -> Group:
    gap = look.em(1.5)
    last = look.quiet(page)
    room = width - width_of([last]) - 2 * gap
    stamp = look.quiet(data_stamp(catalogue))
    first = shortened(look.label(name), max(room / 2, room - width_of([stamp])))
    room -= width_of([first])
    cells = [
        Cell([first], 0, width),
        Cell([shortened(stamp, room)], width_of([first]) + gap, room, CENTRE),
        Cell([last], 0, width, RIGHT),
    ]
    return stacked(row(cells))
