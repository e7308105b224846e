"""The play pack: what is needed at the table, and no more."""

from armybuilder.engine import Report
from armybuilder.outputs.pdf.layouts import reference
from armybuilder.outputs.pdf.layouts.booklet import Booklet
from armybuilder.outputs.pdf.layouts.masthead import masthead
from armybuilder.outputs.pdf.layouts.turn_sheet import SIDES, score_sheet, turn_sheet
from armybuilder.outputs.pdf.options import PrintOptions
from armybuilder.outputs.pdf.typeset.flow import Section
from armybuilder.present.play.briefing import Briefing

_MOST_SIDES = 10
# Until it fits, a rule is told once rather than beside each unit if this many have it.
_SHARED_BY = (0, 8, 5, 3, 2)


def pack(report: Report, options: PrintOptions) -> Booklet:
    army = Briefing(report)
    booklet = _units_and_rules(army, options, True, 0)
    for shared_by in () if options.large_print else _SHARED_BY:
        if _sides(booklet) > _MOST_SIDES:
            booklet = min(booklet, _units_and_rules(army, options, False, shared_by), key=_sides)
    if army.units and army.turn:
        # Printed on both sides, the turn sheet is then a leaf of its own.
        if booklet.page_count % SIDES:
            booklet.add(score_sheet(booklet))
        booklet.add(turn_sheet(booklet, army.turn))
    return booklet


def _units_and_rules(army: Briefing, options: PrintOptions, types: bool, shared_by: int) -> Booklet:
    booklet = Booklet(army.masthead, options)
    booklet.add(Section((), masthead(booklet.look, army.masthead, booklet.width, "Play pack")))
    booklet.add(reference.units(booklet, army, types=types, shared_by=shared_by))
    booklet.add(reference.rules(booklet, army))
    return booklet


def _sides(booklet: Booklet) -> int:
    return booklet.page_count + booklet.page_count % SIDES + SIDES
