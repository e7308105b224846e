"""The roster: the army as it is handed in, then its units and rules."""

from armybuilder.engine import Report
from armybuilder.outputs.pdf.layouts import reference
from armybuilder.outputs.pdf.layouts.booklet import Booklet
from armybuilder.outputs.pdf.layouts.masthead import masthead
from armybuilder.outputs.pdf.options import PrintOptions
from armybuilder.outputs.pdf.parts.headings import INSET, band, two_ended
from armybuilder.outputs.pdf.parts.look import Look
from armybuilder.outputs.pdf.typeset.flow import Section
from armybuilder.outputs.pdf.typeset.marks import Anchor, Line
from armybuilder.outputs.pdf.typeset.strips import (
    Hold,
    Strip,
    marked,
    padded,
    ruled_off,
    spaced,
    stacked,
    together,
    under,
)
from armybuilder.outputs.pdf.typeset.text import (
    NO_BREAK,
    RIGHT,
    WIDE_SPACE,
    Cell,
    paragraph,
    row,
    shortened,
)
from armybuilder.present.play.briefing import Briefing
from armybuilder.present.play.hand_in import ListedDetachment, ListedUnit
from armybuilder.present.play.masthead import Masthead

# In ems.
_ROLE_WIDTH = 8.6
_POINTS_WIDTH = 4


def roster(report: Report, options: PrintOptions) -> Booklet:
    army = Briefing(report, statuses=True)
    booklet = Booklet(army.masthead, options)
    look, width = booklet.look, booklet.width
    keys = {} if options.summary else {unit.id: unit.key for unit in army.units.values()}
    strips = masthead(look, army.masthead, width, "Roster", handed_in=True)
    for place, force in enumerate(army.detachments):
        anchor = Anchor(f"detachment-{place}", force.name, 1)
        strips += marked(_detachment(look, force, keys, width), anchor)
    strips[-1].hold = Hold.LINE
    booklet.add(Section((), strips + _total(look, army.masthead, width)))
    if not options.summary:
        booklet.add(reference.units(booklet, army, new_page=True), reference.rules(booklet, army))
    return booklet


def _detachment(
    look: Look, force: ListedDetachment, keys: dict[int, str], width: float
) -> list[Strip]:
    name = look.strong(force.name, 1.17, look.accent)
    price = look.strong(force.points, 1, look.accent)
    heading = band(look, [name, look.quiet(f"{WIDE_SPACE}{force.about}")], [price], width)
    inset = look.em(INSET)
    body = padded(paragraph([look.aside(force.remark)], width - inset, x=inset), look.em(0.3), 0)
    for unit in force.units:
        body += _unit(look, unit, keys.get(unit.id, ""), width)
    again = band(look, [shortened(name, width * 0.7), look.aside(" continued")], [], width)
    return spaced(heading + under(again, body), look.em(0.8))


def _unit(look: Look, unit: ListedUnit, link: str, width: float) -> list[Strip]:
    inset = look.em(INSET)
    left = inset + look.em(_ROLE_WIDTH)
    price_width = look.em(_POINTS_WIDTH)
    inner = width - left - price_width - inset
    title = [
        look.strong(unit.title, 1.1, link=link),
        look.quiet(f"{WIDE_SPACE}{unit.size}" if unit.size else ""),
    ]
    if unit.prime:
        title += [look.label(f"{WIDE_SPACE}Prime:{NO_BREAK}"), look.plain(unit.prime)]
    price = Cell([look.strong(unit.points, 1.1)], left + inner, price_width, RIGHT)
    strips = row([Cell(title, left, inner), price])
    for line in unit.lines:
        strips += paragraph(look.spans(line), width - inset, x=left, hang=look.em(1.2))
    role = paragraph([look.quiet(unit.role)], left - look.em(0.5), x=inset)
    strips += [Strip(line.height) for line in role[len(strips) :]]
    marked(strips, stacked(role, 0, look.em(0.11)))
    name = shortened(title[0], inner * 0.7)
    under(paragraph([name, look.aside(" continued")], width, x=left), strips[1:])
    return together(ruled_off(padded(strips, look.em(0.22), look.em(0.28)), width, look.hairline))


def _total(look: Look, head: Masthead, width: float) -> list[Strip]:
    left = [look.strong("Total", 1.3), look.quiet(f"{WIDE_SPACE}{head.about}")]
    strips = two_ended(look, left, [look.strong(f"{head.points} pts", 1.3)], width, look.em(INSET))
    return marked(padded(strips, look.em(0.5), 0), Line(0, 0, width, 0, look.accent, 1))
