"""Every rule that some units can use, each once, in the groups that they are printed in."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from armybuilder.catalogue import RuleRef, Use
from armybuilder.catalogue.glossary import Glossary, split_value
from armybuilder.catalogue.info import REACTION, SUB_TYPE, TRAIT, TYPE, WARGEAR
from armybuilder.engine import ProfileView, Report, RuleView, UnitView, rule_view
from armybuilder.printing.content.gear import all_profiles, is_blank

STATUS = "status"
_CLASSIC = "classic"
_LONGEST_INLINE_VALUE = 24


class Topic(StrEnum):
    ARMY = "Army rules"
    REACTIONS = "Reactions"
    SPECIAL = "Special rules"
    WEAPON = "Weapon rules"
    WARGEAR = "Wargear"
    TYPES = "Types and traits"
    STATUSES = "Statuses"


_TOPIC_OF_KIND = {
    "provenance": Topic.ARMY,
    "prime advantage": Topic.ARMY,
    "weapon rule": Topic.WEAPON,
    WARGEAR: Topic.WARGEAR,
    TYPE: Topic.TYPES,
    SUB_TYPE: Topic.TYPES,
    TRAIT: Topic.TYPES,
    STATUS: Topic.STATUSES,
}


@dataclass(frozen=True, slots=True)
class RuleEntry:
    key: str  # What links to it name.
    title: str  # With every value that the army has: "Bulky (2 / 3)".
    topic: Topic
    text: str  # Markdown.
    source: str


def as_rule(profile: ProfileView) -> RuleView:
    """Community data writes abilities, powers and Reactions as profiles."""
    stats = [stat for stat in profile.stats if not is_blank(stat.value)]
    if len(stats) == 1 and len(stats[0].value) > _LONGEST_INLINE_VALUE:
        text = stats[0].value
    else:
        brief = all(len(stat.value) <= _LONGEST_INLINE_VALUE for stat in stats)
        text = ("; " if brief else "\n\n").join(f"**{s.name}:** {s.value}" for s in stats)
    kind = profile.type_name.casefold()
    return RuleView("", profile.name, profile.name, kind, "", "", text, profile.source)


def rules_of(unit: UnitView) -> list[RuleView]:
    written_as_profiles = [as_rule(p) for p in all_profiles(unit) if p.use is Use.OTHER]
    return [rule for rule in (*unit.all_rules, *written_as_profiles) if prints(rule)]


def prints(rule: RuleView) -> bool:
    return rule.kind != _CLASSIC


def army_rules(report: Report) -> list[RuleView]:
    """Those of the army-wide choices and of the detachments."""
    rules = [rule for setting in report.settings for rule in rules_of(setting)]
    return rules + [rule for force in report.forces for rule in force.rules if prints(rule)]


class RuleBook:
    def __init__(
        self, glossary: Glossary, units: Iterable[UnitView], army: Iterable[RuleView] = ()
    ) -> None:
        self.glossary = glossary
        self._army = dict.fromkeys(army)
        used = dict.fromkeys([*self._army, *(rule for unit in units for rule in rules_of(unit))])
        used.update(dict.fromkeys(list(self._statuses_named_by(used))))
        alike: dict[tuple[str, str], list[RuleView]] = {}
        for rule in used:
            name = split_value(rule.title)[0].casefold()
            alike.setdefault((name, self._template(rule)), []).append(rule)
        self.entries: list[RuleEntry] = []
        self._keys: dict[RuleView, str] = {}
        self._keys_by_name: dict[str, str] = {}
        self._keys_by_id: dict[str, str] = {}
        for (name, template), rules in sorted(alike.items()):
            entry = self._entry(f"rule-{len(self.entries)}", template, rules)
            self.entries.append(entry)
            self._keys.update(dict.fromkeys(rules, entry.key))
            self._keys_by_id.update({rule.id: entry.key for rule in rules})
            self._keys_by_name.setdefault(name, entry.key)

    def on(self, topic: Topic) -> list[RuleEntry]:
        return [entry for entry in self.entries if entry.topic is topic]

    def key_of(self, rule: RuleView) -> str:
        return self._keys.get(rule, "")

    def key_named(self, name: str) -> str:
        return self._keys_by_name.get(split_value(name)[0].casefold(), "")

    def links_in(self, text: str) -> Iterator[tuple[int, int, str]]:
        """The start, end and key of each mention of a rule that is in this book."""
        for mention in self.glossary.mentions(text):
            if key := self._keys_by_id.get(mention.ref.rule.id):
                yield mention.start, mention.end, key

    def _statuses_named_by(self, rules: Iterable[RuleView]) -> Iterator[RuleView]:
        words = set(re.findall(r"\w+", " ".join(rule.text for rule in rules)))
        for rule in self.glossary.rules:
            if rule.kind == STATUS and rule.name in words:
                yield rule_view(RuleRef(rule))

    def _template(self, rule: RuleView) -> str:
        """Its text with {X} for the value, so that Bulky (2) and Bulky (3) are one rule."""
        written = self.glossary.rule(rule.id) if rule.value else None
        if written and written.text.replace("{X}", rule.value) == rule.text:
            return written.text
        return rule.text

    def _entry(self, key: str, template: str, rules: list[RuleView]) -> RuleEntry:
        first = rules[0]
        values = {rule.value or split_value(rule.title)[1] for rule in rules} - {""}
        ordered = sorted(values - {"X"} or values, key=lambda value: (len(value), value))
        value = " / ".join(ordered)
        title = f"{split_value(first.title)[0]} ({value})" if len(values) > 1 else first.title
        text = template.replace("{X}", value or "X")
        return RuleEntry(key, title, self._topic(first), text, first.source)

    def _topic(self, rule: RuleView) -> Topic:
        if REACTION in rule.kind:
            return Topic.REACTIONS
        return _TOPIC_OF_KIND.get(rule.kind, Topic.ARMY if rule in self._army else Topic.SPECIAL)
