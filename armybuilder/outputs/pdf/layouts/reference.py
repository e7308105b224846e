"""The units and the rules, as they are looked up in play."""

from collections.abc import Sequence

from armybuilder.outputs.pdf.layouts.booklet import Booklet
from armybuilder.outputs.pdf.parts.headings import band, facts, section_heading
from armybuilder.outputs.pdf.parts.look import Look
from armybuilder.outputs.pdf.parts.profile_table import MODELS, WEAPONS, profile_tables
from armybuilder.outputs.pdf.parts.rule_texts import full_texts, rule_lines
from armybuilder.outputs.pdf.typeset.flow import Section, packed
from armybuilder.outputs.pdf.typeset.marks import Anchor
from armybuilder.outputs.pdf.typeset.strips import Hold, Strip, marked, spaced, together, under
from armybuilder.outputs.pdf.typeset.text import NO_BREAK, WIDE_SPACE, shortened
from armybuilder.present.play.briefing import Alike, Briefing
from armybuilder.present.play.rules import RuleLine, names_of
from armybuilder.present.play.runs import Fact, stated

_INSET = 0.25  # In ems.
_RULE_COLUMNS = 2
_MOST_LINES_UNBROKEN = 4


def units(
    booklet: Booklet,
    army: Briefing,
    *,
    types: bool = False,
    shared_by: int = 0,
    new_page: bool = False,
) -> Section:
    """`types` sums those up too. A rule that `shared_by` units have is told once, at the top."""
    look, columns = booklet.look, booklet.unit_columns
    width = booklet.column_width(columns)
    shared = army.shared_rules(shared_by) if shared_by else []
    told = [*army.army_rules, *shared]
    boxes = _rule_box(look, "Army rules", army.army_rules, width)
    boxes += _rule_box(look, "Rules that many units have", shared, width)
    blocks = [(each.units[0].name, _unit(look, each, width, told, types)) for each in army.alike]
    changed = any(entry.changes for entry in army.units.values())
    remark = "Values are final" + "; boxed ones differ from the datasheet" * changed
    heading = section_heading(look, "Units", booklet.width, remark)
    body = packed([("", boxes)] * bool(boxes) + blocks, booklet.rooms(heading, new_page))
    return Section(heading, body, columns, new_page)


def rules(booklet: Booklet, army: Briefing) -> Section:
    width = booklet.column_width(_RULE_COLUMNS)
    topics = full_texts(booklet.look, army.book, width, _MOST_LINES_UNBROKEN)
    heading = section_heading(booklet.look, "Rules in full", booklet.width)
    return Section(heading, [strip for each in topics.values() for strip in each], _RULE_COLUMNS)


def _rule_box(look: Look, title: str, lines: Sequence[RuleLine], width: float) -> list[Strip]:
    if not lines:
        return []
    heading = spaced(band(look, [look.strong(title, 1.17)], [], width), look.em(0.8))
    return heading + spaced(rule_lines(look, lines, width, look.em(_INSET)), look.em(0.2))


def _unit(
    look: Look, alike: Alike, width: float, shared: Sequence[RuleLine], with_types: bool
) -> list[Strip]:
    unit, inset = alike.units[0], look.em(_INSET)
    name = look.strong(alike.title, 1.17, look.accent)
    price = look.strong(unit.points + (" each" if alike.units[1:] else ""))
    heading = band(
        look, [name, look.quiet(WIDE_SPACE + unit.about.replace(" ", NO_BREAK))], [price], width
    )
    marked(heading, Anchor(unit.key, alike.title, 1), *(Anchor(u.key) for u in alike.units[1:]))
    body = profile_tables(look, unit.models, MODELS, width, inset)
    body += profile_tables(look, unit.weapons, WEAPONS, width, inset)
    named = Fact("Rules", names_of(line for line in unit.rules if line in shared))
    stated_facts = stated([*unit.facts, *unit.changes, named])
    body += spaced(facts(look, stated_facts, width, 0, inset), look.em(0.2))
    lines = (*unit.rules, *unit.further_rules, *(unit.type_rules if with_types else ()))
    told = [line for line in lines if line not in shared]
    body += spaced(rule_lines(look, told, width, inset), look.em(0.15))
    again = band(look, [shortened(name, width * 0.7), look.aside(" continued")], [], width)
    strips = together(heading + under(again, body))
    strips[-1].hold = Hold.NONE
    return spaced(strips, look.em(0.8))
