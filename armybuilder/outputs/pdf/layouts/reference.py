"""The units, weapons and rules that are looked up in play."""

from collections.abc import Sequence

from armybuilder.engine import Report, UnitView
from armybuilder.outputs.pdf.layouts.booklet import Booklet
from armybuilder.outputs.pdf.parts.headings import INSET, Fact, band, facts, section_heading
from armybuilder.outputs.pdf.parts.rule_texts import topic_texts
from armybuilder.outputs.pdf.parts.units import UnitParts, times
from armybuilder.outputs.pdf.typeset.flow import Section
from armybuilder.outputs.pdf.typeset.marks import Anchor
from armybuilder.outputs.pdf.typeset.strips import (
    Hold,
    Strip,
    marked,
    spaced,
    together,
    under,
    with_next,
)
from armybuilder.outputs.pdf.typeset.text import NO_BREAK, WIDE_SPACE, shortened
from armybuilder.present.army import fielded_units
from armybuilder.present.rules import RuleBook, Topic
from armybuilder.present.units import PlayedUnit, alike_units, common_traits
from armybuilder.present.wording import counted, dotted, points

_LABEL_WIDTH = 5.6  # In ems.
_RULE_COLUMNS = 2
_MOST_LINES_UNBROKEN = 7


class Reference:
    def __init__(self, booklet: Booklet, report: Report, book: RuleBook) -> None:
        self._booklet, self._look, self._book = booklet, booklet.look, book
        units = fielded_units(report)
        self._parts = UnitParts(booklet.look, book, units)
        self._alike = alike_units(units)
        self._common = common_traits(list(self._alike))
        # By unit id: what the roster's lines link to. Ids themselves stay out of the file.
        self.unit_keys = {
            view.id: f"unit-{place}"
            for place, views in enumerate(self._alike.values())
            for view in views
        }

    def units(self, title: str, new_page: bool = False) -> Section:
        body = [s for unit, views in self._alike.items() for s in self._unit(unit, views)]
        common = [self._parts.held("Traits of every model", self._common)]
        body[:0] = with_next(
            facts(self._look, common, self._booklet.width, 0, self._look.em(INSET))
        )
        changed = any(self._parts.changes(unit)[1] for unit in self._alike)
        remark = "Stats are final; boxed ones differ from the datasheet" if changed else ""
        heading = section_heading(self._look, title, self._booklet.width, remark)
        return Section(heading, body, new_page=new_page)

    def weapons(self) -> Section:
        look, width = self._look, self._booklet.width
        table = self._parts.armoury(width, look.em(INSET))
        return Section(section_heading(look, "Weapons", width), table)

    def rules(self) -> Section:
        width = self._booklet.column_width(_RULE_COLUMNS)
        texts: list[Strip] = []
        for topic in Topic:
            texts += topic_texts(self._look, self._book, topic, width, _MOST_LINES_UNBROKEN)
        heading = section_heading(self._look, "Rules", self._booklet.width)
        return Section(heading, texts, _RULE_COLUMNS)

    def _rules_and_traits(self, unit: PlayedUnit) -> Fact:
        """Traits are few, so they share the line."""
        rules = self._parts.held("Rules", unit.rules)
        traits = self._parts.held("Traits", (t for t in unit.traits if t not in self._common))
        if not (rules[1] and traits[1]):
            return rules if rules[1] else traits
        return "Rules", [*rules[1], self._look.label(f"{WIDE_SPACE}Traits:{NO_BREAK}"), *traits[1]]

    def _unit(self, unit: PlayedUnit, views: Sequence[UnitView]) -> list[Strip]:
        look, parts, width = self._look, self._parts, self._booklet.width
        several = len(views) > 1
        name = look.strong((times(len(views)) if several else "") + unit.name, 1.17, look.accent)
        own_names = ", ".join(f"“{view.custom_name}”" for view in views if view.custom_name)
        about = dotted(unit.role, counted(unit.model_count, "model") if unit.model_count else "")
        price = look.strong(points(unit.points) + (" each" if several else ""))
        heading = band(
            look, [name, look.strong(f" {own_names}")], [look.quiet(f"{about} · "), price], width
        )
        marked(heading, Anchor(self.unit_keys[views[0].id], f"{name.text} {own_names}", 1))
        lines = [
            parts.weapons(unit),
            *parts.wargear(unit),
            parts.prime(unit),
            self._rules_and_traits(unit),
            parts.changes(unit),
            parts.note(unit),
        ]
        inset = look.em(INSET)
        body = parts.model_tables(unit, width, inset)
        body += spaced(facts(look, lines, width, look.em(_LABEL_WIDTH), inset), look.em(0.3))
        again = band(look, [shortened(name, width * 0.7), look.aside(" continued")], [], width)
        strips = together(heading + under(again, body))
        strips[-1].hold = Hold.NONE
        return spaced(strips, look.em(0.9))
