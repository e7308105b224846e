"""The play pack: what is needed at the table, and no more."""

from armybuilder.engine import Report
from armybuilder.outputs.pdf.layouts.booklet import Booklet
from armybuilder.outputs.pdf.layouts.masthead import masthead
from armybuilder.outputs.pdf.layouts.reference import Reference
from armybuilder.outputs.pdf.options import PrintOptions, Printout
from armybuilder.outputs.pdf.typeset.flow import Section
from armybuilder.present.rules import RuleBook, army_rules


def pack(report: Report, options: PrintOptions) -> Printout:
    booklet = Booklet(report, options)
    book = RuleBook(report.catalogue, report.units, army_rules(report))
    reference = Reference(booklet, report, book)
    top = Section((), masthead(booklet.look, report, book, booklet.width, "Play pack"))
    sections = [top, reference.units("Units"), reference.weapons(), reference.rules()]
    return booklet.printout(sections)
