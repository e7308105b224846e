"""The roster: the army as it is handed in, then its profiles, weapons and rules."""

from collections import Counter
from collections.abc import Mapping, Sequence

from armybuilder.catalogue.numbers import show_number
from armybuilder.engine import DetachmentView, GearView, ModelView, Report, UnitView
from armybuilder.outputs.pdf.layouts.booklet import Booklet
from armybuilder.outputs.pdf.layouts.masthead import masthead
from armybuilder.outputs.pdf.layouts.reference import Reference
from armybuilder.outputs.pdf.options import PrintOptions, Printout
from armybuilder.outputs.pdf.parts.headings import INSET, band, two_ended
from armybuilder.outputs.pdf.parts.look import Look
from armybuilder.outputs.pdf.parts.units import times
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
    Span,
    joined,
    paragraph,
    row,
    shortened,
)
from armybuilder.present.rules import RuleBook, army_rules
from armybuilder.present.wording import army_size, counted, dotted, full_name, points

# In ems.
_ROLE_WIDTH = 8.6
_POINTS_WIDTH = 4


def roster(report: Report, options: PrintOptions) -> Printout:
    booklet = Booklet(report, options)
    if options.summary:
        return booklet.printout([_hand_in(booklet, report, RuleBook(report.catalogue, ()), {})])
    book = RuleBook(report.catalogue, report.units, army_rules(report))
    reference = Reference(booklet, report, book)
    return booklet.printout(
        [
            _hand_in(booklet, report, book, reference.unit_keys),
            reference.units("Profiles", new_page=True),
            reference.weapons(),
            reference.rules(),
        ]
    )


def _hand_in(booklet: Booklet, report: Report, book: RuleBook, keys: Mapping[int, str]) -> Section:
    look, width = booklet.look, booklet.width
    strips = masthead(look, report, book, width, "Roster")
    allied = len({force.faction for force in report.detachments}) > 1
    # A force that only holds others, as community data wraps its allies, has nothing to list.
    holders = {force.parent_id for force in report.forces}
    shown = (
        force
        for force in report.detachments
        if any(unit.takes_the_field for unit in force.units)
        or not (force.is_army or (force.id in holders and not force.points and not force.note))
    )
    for place, force in enumerate(shown):
        strips += marked(
            _detachment(look, force, allied, keys, width),
            Anchor(f"detachment-{place}", full_name(force), 1),
        )
    strips[-1].hold = Hold.LINE
    return Section((), strips + _total(look, report, width))


def _detachment(
    look: Look, force: DetachmentView, allied: bool, keys: Mapping[int, str], width: float
) -> list[Strip]:
    name = look.strong(full_name(force), 1.17, look.accent)
    about = dotted(
        force.kind if force.kind.casefold() not in force.name.casefold() else "",
        force.faction if allied else "",
        f"unlocked by {force.unlocked_by}" if force.unlocked_by else "",
    )
    price = look.strong(points(force.points), 1, look.accent)
    heading = band(look, [name, look.quiet(f"{WIDE_SPACE}{about}")], [price], width)
    inset = look.em(INSET)
    remark = force.note.strip() or ("" if force.units else "No units.")
    body = padded(paragraph([look.aside(remark)], width - inset, x=inset), look.em(0.3), 0)
    for unit in (unit for slot in force.slots for unit in slot.units if unit.takes_the_field):
        body += _unit(look, unit, keys.get(unit.id, ""), width)
    again = band(look, [shortened(name, width * 0.7), look.aside(" continued")], [], width)
    return spaced(heading + under(again, body), look.em(0.8))


def _unit(look: Look, unit: UnitView, link: str, width: float) -> list[Strip]:
    inset = look.em(INSET)
    left = inset + look.em(_ROLE_WIDTH)
    price_width = look.em(_POINTS_WIDTH)
    inner = width - left - price_width - inset
    title = [look.strong(full_name(unit), 1.1, link=link)]
    if unit.model_count > 1:
        title.append(look.quiet(f"{WIDE_SPACE}{counted(unit.model_count, 'model')}"))
    if unit.prime:
        title += [look.label(f"{WIDE_SPACE}Prime:{NO_BREAK}"), look.plain(unit.prime)]
    strips = row(
        [
            Cell(title, left, inner),
            Cell([look.strong(show_number(unit.points), 1.1)], left + inner, price_width, RIGHT),
        ]
    )
    for line in (*_loadouts(look, unit), _price(look, unit), [look.aside(unit.note.strip())]):
        strips += paragraph(line, width - inset, x=left, hang=look.em(1.2))
    role = paragraph([look.quiet(unit.role)], left - look.em(0.5), x=inset)
    strips += [Strip(line.height) for line in role[len(strips) :]]
    marked(strips, stacked(role, 0, look.em(0.11)))
    name = shortened(title[0], inner * 0.7)
    under(paragraph([name, look.aside(" continued")], width, x=left), strips[1:])
    return together(ruled_off(padded(strips, look.em(0.22), look.em(0.28)), width, look.hairline))


def _loadouts(look: Look, unit: UnitView) -> list[list[Span]]:
    alike: dict[tuple[str, frozenset[tuple[GearView, int]]], list[ModelView]] = {}
    for model in unit.models:
        alike.setdefault((model.name, frozenset(Counter(model.gear).items())), []).append(model)
    lines = []
    for (name, _), models in alike.items():
        count, gear = sum(model.count for model in models), models[0].gear
        alone = unit.model_count == 1 and name in unit.name
        who = [] if alone else [look.plain(times(count) + name)]
        lines.append(joined([who, _gear(look, gear)], look.plain(": ")))
    if shared := _gear(look, unit.gear):
        lines.append([look.plain("Unit: "), *shared] if lines else shared)
    return lines


def _gear(look: Look, gear: Sequence[GearView]) -> list[Span]:
    """What the player chose stands out from standard issue."""
    items = []
    for item in (item for item in gear if not item.prime):
        name = (times(item.count) if item.count > 1 else "") + item.name
        spans = [look.plain(name) if item.chosen else look.quiet(name)]
        unnamed = [held for held in item.gear if held.name.casefold() not in name.casefold()]
        if inside := _gear(look, unnamed):
            spans += [look.quiet(" ("), *inside, look.quiet(")")]
        items.append(spans)
    return joined(items, look.quiet(", "))


def _price(look: Look, unit: UnitView) -> list[Span]:
    if len(unit.parts) < 2:
        return []
    terms = []
    for part in unit.parts:
        cost = f"{part.count} × " * (part.count != 1) + show_number(part.each)
        terms.append((part.name if part.path else "base") + f" {cost}".replace(" ", NO_BREAK))
    return [look.aside("Points: " + ", ".join(terms))]


def _total(look: Look, report: Report, width: float) -> list[Strip]:
    left = [look.strong("Total", 1.3), look.quiet(f"{WIDE_SPACE}{army_size(report)}")]
    strips = two_ended(look, left, [look.strong(points(report.points), 1.3)], width, look.em(INSET))
    return marked(padded(strips, look.em(0.5), 0), Line(0, 0, width, 0, look.accent, 1))
