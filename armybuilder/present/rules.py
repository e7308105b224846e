"""Every rule that some units can use, each once, in the groups that they are printed in."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.catalogue.info import REACTION, SUB_TYPE, TRAIT, TYPE, WARGEAR, RuleRef, Use
from armybuilder.engine import ProfileView, Report, RuleView, UnitView, rule_view
from armybuilder.present.army import army_choices
from armybuilder.present.gear import all_profiles, is_blank

STATUS = "status"
_CLASSIC = "classic"
_VALUED = re.compile(r"(.+?)\s*\(([^()]*)\)")


class Topic(StrEnum):
    ARMY = "Army rules"
    REACTIONS = "Reactions"
    SPECIAL = "Special rules"
    WEAPON = "Weapon rules"
    WARGEAR = "Wargear"
    TYPES = "Model types"
    TRAITS = "Traits"
    STATUSES = "Statuses"


_TOPIC_OF_KIND = {
    "provenance": Topic.ARMY,
    "prime advantage": Topic.ARMY,
    "weapon rule": Topic.WEAPON,
    WARGEAR: Topic.WARGEAR,
    TYPE: Topic.TYPES,
    SUB_TYPE: Topic.TYPES,
    TRAIT: Topic.TRAITS,
    STATUS: Topic.STATUSES,
}


@dataclass(frozen=True, slots=True)
class RuleEntry:
    key: str  # What links to it name.
    title: str  # With every value that the army has: "Bulky (2 or 3)".
    topic: Topic
    text: str  # Markdown.
    source: str
    brief: bool  # One line, to follow the title.
    owners: tuple[str, ...] = ()  # Named only where another rule has the same title.


def as_rule(profile: ProfileView) -> RuleView:
    """A profile of neither a model nor a weapon, such as a row of a damage track."""
    text = "; ".join(f"**{s.name}:** {s.value}" for s in profile.stats if not is_blank(s.value))
    kind = profile.type_name.casefold()
    return RuleView("", profile.name, profile.name, kind, "", "", text, profile.source)


def rules_of(unit: UnitView) -> list[RuleView]:
    written_as_profiles = [as_rule(p) for p in all_profiles(unit) if p.use is Use.OTHER]
    return [rule for rule in (*unit.all_rules, *written_as_profiles) if prints(rule)]


def prints(rule: RuleView) -> bool:
    return rule.kind != _CLASSIC


def army_rules(report: Report) -> list[RuleView]:
    """Those of the army-wide choices and of the detachments."""
    rules = [rule for choice in army_choices(report) for rule in rules_of(choice)]
    return rules + [rule for force in report.forces for rule in force.rules if prints(rule)]


def _name_and_value(title: str) -> tuple[str, str]:
    """Later brackets are remarks, as in "Breaching (5+) (Maximal)"."""
    valued = _VALUED.match(title)
    return (valued[1], valued[2]) if valued else (title, "")


class RuleBook:
    def __init__(
        self, catalogue: Catalogue, units: Iterable[UnitView], army: Iterable[RuleView] = ()
    ) -> None:
        self.glossary = catalogue.glossary
        self._community = catalogue.info.community
        self._army = dict.fromkeys(army)
        owners: dict[RuleView, list[str]] = {rule: [] for rule in self._army}
        for unit in units:
            for rule in rules_of(unit):
                owners.setdefault(rule, []).append(unit.name)
        owners.update({status: [] for status in self._statuses_named_by(owners)})
        alike: dict[tuple[str, str], list[RuleView]] = {}
        for rule in owners:
            alike.setdefault(self._identity(rule), []).append(rule)
        namesakes = Counter(name for name, _ in alike)
        self.entries: list[RuleEntry] = []
        self._keys: dict[RuleView, str] = {}
        self._keys_by_name: dict[str, str] = {}
        self._keys_by_id: dict[str, str] = {}
        for (name, template), rules in sorted(alike.items()):
            entry = self._entry(f"rule-{len(self.entries)}", template, rules)
            if namesakes[name] > 1 and entry.topic is Topic.SPECIAL:
                named = dict.fromkeys(owner for rule in rules for owner in owners[rule])
                entry = replace(entry, owners=tuple(named))
            self.entries.append(entry)
            self._keys.update(dict.fromkeys(rules, entry.key))
            self._keys_by_id.update({rule.id: entry.key for rule in rules})
            self._keys_by_name.setdefault(name, entry.key)

    def on(self, topic: Topic) -> list[RuleEntry]:
        return [entry for entry in self.entries if entry.topic is topic]

    def key_of(self, rule: RuleView) -> str:
        return self._keys.get(rule, "")

    def key_named(self, name: str) -> str:
        return self._keys_by_name.get(_name_and_value(name)[0].casefold(), "")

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

    def _identity(self, rule: RuleView) -> tuple[str, str]:
        """Its name and text without the value, so that Bulky (2) and Bulky (3) are one rule."""
        name, text = _name_and_value(rule.title)[0], rule.text
        if written := self.glossary.rule(rule.id):
            if name.startswith(written.title):
                name = written.title
            if rule.value and written.text.replace("{X}", rule.value) == text:
                text = written.text
        return name.casefold(), text

    def _entry(self, key: str, template: str, rules: list[RuleView]) -> RuleEntry:
        names = {_name_and_value(rule.title)[0].casefold(): rule.title for rule in reversed(rules)}
        title = " / ".join(sorted(_name_and_value(title)[0] for title in names.values()))
        values = {rule.value or _name_and_value(rule.title)[1] for rule in rules} - {""}
        ordered = sorted(values - {"X"} or values, key=lambda each: (len(each), each))
        value = " or ".join(filter(None, (", ".join(ordered[:-1]), *ordered[-1:])))
        # A trait on our own datasheets is only a label, so its summary says all there is.
        brief = rules[0].kind == TRAIT and bool(rules[0].summary) and not self._community
        return RuleEntry(
            key,
            f"{title} ({value})" if value else title,
            self._topic(rules[0]),
            rules[0].summary if brief else template.replace("{X}", value or "X"),
            rules[0].source,
            brief,
        )

    def _topic(self, rule: RuleView) -> Topic:
        if REACTION in rule.kind:
            return Topic.REACTIONS
        return _TOPIC_OF_KIND.get(rule.kind, Topic.ARMY if rule in self._army else Topic.SPECIAL)
