"""Every rule that some units can use in a game, each once: in a line, and in full."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial
from textwrap import shorten
from typing import NamedTuple

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.catalogue.english import listed
from armybuilder.catalogue.glossary import first_value
from armybuilder.catalogue.info import (
    REACTION,
    SUB_TYPE,
    TRAIT,
    TYPE,
    WARGEAR,
    Rule,
    RuleRef,
    rule_title,
)
from armybuilder.engine import RuleView, UnitView, rule_view
from armybuilder.present.play.core import STATUS, CoreRules
from armybuilder.present.play.prose import Block, blocks, in_one_line
from armybuilder.present.play.runs import Run, Runs, bracketed, joined
from armybuilder.present.units import rules_of, type_names, weapon_traits

_LONGEST_WHOLE_LINE = 330
_TOLD_WHOLE = ("provenance", "mode")  # Their summaries speak of what they unlock.
_OPEN_POINT = re.compile(r"^\*Open point:\*.*$", re.MULTILINE)


class Topic(StrEnum):
    ARMY = "Army rules"
    REACTIONS = "Reactions"
    SPECIAL = "Special rules"
    WEAPON = "Weapon rules"
    WARGEAR = "Wargear"
    TYPES = "Types and traits"
    STATUSES = "Statuses"
    CORE = "Core rules"


_TOPIC_OF_KIND = {
    "provenance": Topic.ARMY,
    "prime advantage": Topic.ARMY,
    "weapon rule": Topic.WEAPON,
    WARGEAR: Topic.WARGEAR,
    STATUS: Topic.STATUSES,
} | dict.fromkeys((TYPE, SUB_TYPE, TRAIT), Topic.TYPES)


@dataclass(frozen=True, slots=True)
class RuleEntry:
    key: str  # What links to it name.
    title: str  # With every value that the army has: "Bulky (2 or 3)".
    topic: Topic
    text: tuple[Block, ...]
    owners: tuple[str, ...] = ()  # Named only where another rule has the same title.


class RuleLine(NamedTuple):
    title: str
    key: str
    text: Runs
    holders: tuple[str, ...] = ()


def names_of(lines: Iterable[RuleLine]) -> Runs:
    return joined((Run(line.title, key=line.key), *bracketed(line.holders)) for line in lines)


class RuleBook:
    def __init__(
        self,
        catalogue: Catalogue,
        units: Iterable[UnitView],
        army: Iterable[RuleView] = (),
        statuses: bool = False,
    ) -> None:
        """With `statuses` it has those too, for where there is no turn sheet."""
        self.core = CoreRules(catalogue)
        self._glossary = catalogue.glossary
        self.army = [rule for rule in dict.fromkeys(army) if self.prints(rule)]
        owners: dict[RuleView, list[str]] = {rule: [] for rule in self.army}
        for unit in units:
            for rule in self.rules_of(unit):
                owners.setdefault(rule, []).append(unit.name)
        if statuses and owners:
            owners.update({rule_view(RuleRef(rule)): [] for rule in self.core.of_kind(STATUS)})
        self._ours = {rule.id for rule in owners if self.core.glossary.rule(rule.id)}
        alike: dict[tuple[str, str], list[RuleView]] = {}
        for rule in owners:
            alike.setdefault((self._name(rule).casefold(), self._template(rule)), []).append(rule)
        self._keys: dict[RuleView, str] = {}
        self._keys_by_name: dict[str, str] = {}
        namesakes: Counter[str] = Counter()
        for (name, _), rules in sorted(alike.items()):
            namesakes[slug := re.sub(r"\W+", "-", name)] += 1
            key = f"rule-{slug}" + (f".{namesakes[slug]}" if namesakes[slug] > 1 else "")
            self._keys.update(dict.fromkeys(rules, key))
            self._keys_by_name.setdefault(name, key)
        self.entries: list[RuleEntry] = []
        titles = Counter(name for name, _ in alike)
        for (name, template), rules in sorted(alike.items()):
            named = dict.fromkeys(owner for rule in rules for owner in owners[rule])
            entry = self._entry(template, rules)
            self.entries.append(replace(entry, owners=tuple(named)) if titles[name] > 1 else entry)

    def topic_of(self, key: str) -> Topic | None:
        return next((entry.topic for entry in self.entries if entry.key == key), None)

    @property
    def topics(self) -> dict[Topic, list[RuleEntry]]:
        found = {topic: [each for each in self.entries if each.topic is topic] for topic in Topic}
        return {topic: entries for topic, entries in found.items() if entries}

    def prints(self, rule: RuleView) -> bool:
        """Not if it only concerns building the list, is only a label, or has no text."""
        twin = self.core.twin(rule)
        return twin.printed if twin else bool(rule.text.strip())

    def rules_of(self, unit: UnitView) -> list[RuleView]:
        """With the types and traits that community data only names in a column."""
        own = rules_of(unit)
        named = [(name, kind) for name in type_names(unit) for kind in (TYPE, SUB_TYPE)]
        named += [(name, TRAIT) for name in weapon_traits(unit)]
        held = set(map(self.core.twin, own))
        found = (self.core.named(*pair) for pair in named)
        added = (rule_view(RuleRef(rule)) for rule in found if rule and rule not in held)
        return [rule for rule in (*own, *added) if self.prints(rule)]

    def key_of(self, rule: RuleView) -> str:
        return self._keys.get(rule, "")

    def key_named(self, name: str, *kinds: str) -> str:
        """`kinds` are tried first, so that a model's "Heavy" is the sub-type."""
        bare = first_value(name)[0].casefold()
        names = (*(f"{bare} {kind}" for kind in kinds), bare)
        return next(filter(None, map(self._keys_by_name.get, names)), "")

    def lines(self, rules: Iterable[RuleView]) -> list[RuleLine]:
        """One for each rule, with all its values."""
        alike: dict[str, list[RuleView]] = {}
        for rule in rules:
            alike.setdefault(self.key_of(rule), []).append(rule)
        alike.pop("", None)
        return [self._line(key, same) for key, same in alike.items()]

    def prose(self, markdown: str, own_key: str = "") -> tuple[Block, ...]:
        return blocks(markdown, partial(self._links_in, own_key))

    def in_a_line(self, markdown: str, own_key: str = "") -> Runs:
        return in_one_line(markdown, partial(self._links_in, own_key))

    def _links_in(self, own_key: str, text: str) -> Iterator[tuple[int, int, str]]:
        for mention in self._glossary.mentions(text):
            if (key := self.key_named(mention.ref.rule.title)) not in ("", own_key):
                yield mention.start, mention.end, key

    def _written(self, rule: RuleView) -> Rule | None:
        """Ours stands in where theirs has no text, is mostly prices, or would only say it twice."""
        twin = self.core.twin(rule)
        if twin and (twin.id in self._ours or twin.in_play or not rule.text.strip()):
            return twin
        return None

    def _name(self, rule: RuleView) -> str:
        if written := self._written(rule):
            return first_value(written.title)[0]
        name = first_value(rule.written_as or rule.name)[0]
        return rule_title(name, rule.kind)

    def _template(self, rule: RuleView) -> str:
        written = self._written(rule)
        return (written.in_play or written.text) if written else rule.text

    def _titled(self, rules: Sequence[RuleView]) -> tuple[str, str]:
        """The title that rules alike share, and their values."""
        values = {self._value(rule) for rule in rules} - {""}
        value = listed(sorted(values - {"X"} or values, key=lambda each: (len(each), each)))
        name = self._name(rules[0])
        return (f"{name} ({value})" if value else name), value or "X"

    def _value(self, rule: RuleView) -> str:
        """ "Armourbane (Shatter)" only says which of a weapon's profiles has the rule."""
        twin = self.core.twin(rule)
        if twin and twin.name == twin.bare_name:
            return ""
        if rule.value or twin or not rule.written_as or "(" in rule.written_as:
            return first_value(f"X ({rule.value})" if rule.value else rule.name)[1]
        added = rule.name[len(rule.written_as) :].strip()
        return first_value(rule.name)[1] if added.startswith("(") else added

    def _entry(self, template: str, rules: list[RuleView]) -> RuleEntry:
        (title, value), key = self._titled(rules), self._keys[rules[0]]
        text = self.prose(_OPEN_POINT.sub("", template).replace("{X}", value), key)
        return RuleEntry(key, title, self._topic(rules[0]), text)

    def _line(self, key: str, rules: list[RuleView]) -> RuleLine:
        (title, value), rule = self._titled(rules), rules[0]
        if twin := self.core.twin(rule):
            text = (twin.kind in _TOLD_WHOLE and twin.in_play) or twin.summary
        else:
            whole = rule.text
            text = whole if len(whole) <= _LONGEST_WHOLE_LINE else rule.summary or whole
            if text.endswith(":"):  # It only leads up to a list.
                text = shorten(whole.replace("*", ""), _LONGEST_WHOLE_LINE, placeholder="…")
        return RuleLine(title, key, self.in_a_line(text.replace("{X}", value), key))

    def _topic(self, rule: RuleView) -> Topic:
        kind = (self.core.twin(rule) or rule).kind
        if REACTION in kind:
            return Topic.REACTIONS
        return _TOPIC_OF_KIND.get(kind, Topic.ARMY if rule in self.army else Topic.SPECIAL)
