"""The play pack: what is needed at the table, and no more."""

from armybuilder.engine import Report
from armybuilder.printing.content.rules import RuleBook, army_rules
from armybuilder.printing.layouts.booklet import Booklet
from armybuilder.printing.layouts.masthead import masthead
from armybuilder.printing.layouts.reference import Reference
from armybuilder.printing.options import PrintOptions, Printout
from armybuilder.printing.typeset.flow import Section


def pack(report: Report, options: PrintOptions) -> Printout:
    booklet = Booklet(report, options)
    book = RuleBook(report.catalogue, report.units, army_rules(report))
    reference = Reference(booklet, report, book)
    top = Section((), masthead(booklet.look, report, book, booklet.width, "Play pack"))
    sections = [top, reference.units("Units"), reference.weapons(), reference.rules()]
    return booklet.printout(sections)
