"""Every rule and weapon of a catalogue by name, and the places where a text mentions them."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct

from armybuilder.catalogue.info import CHARACTERISTIC, Profile, Rule, RuleRef

_VALUED = re.compile(r"(.+?)\s*\((.*)\)")
_FIRST_VALUED = re.compile(r"(.+?)\s*\(((?:[^()]|\([^()]*\))*)\)")
_WORD = re.compile(r"\w+")
_VALUE_AFTER = re.compile(r"\s?\(([^()]{1,40})\)")
_SHORTEST_LINK = 2


class Weapon(Struct, frozen=True):
    name: str
    profiles: tuple[Profile, ...]
    aliases: tuple[str, ...] = ()


class Mention(NamedTuple):
    start: int
    end: int
    ref: RuleRef


def split_value(name: str) -> tuple[str, str]:
    """ "Bulky (3)" is Bulky with the value 3."""
    valued = _VALUED.fullmatch(name.strip())
    return (valued[1], valued[2]) if valued else (name.strip(), "")


def first_value(name: str) -> tuple[str, str]:
    """As `split_value`, for a name whose later brackets are remarks: "Breaching (5+) (Maximal)"."""
    valued = _FIRST_VALUED.match(name.strip())
    return (valued[1], valued[2]) if valued else (name.strip(), "")


class Glossary:
    def __init__(
        self, rules: Iterable[Rule], weapons: Iterable[Weapon], unlisted: Iterable[Rule] = ()
    ) -> None:
        """`unlisted` rules are found by id alone."""
        self._unlisted = tuple(unlisted)
        self.rules = tuple(rules)
        self.weapons = tuple(weapons)

    def rule(self, rule_id: str) -> Rule | None:
        return self._by_id.get(rule_id)

    def find_rules(self, name: str) -> list[RuleRef]:
        """Every rule that `name` may mean, best first, with any value in it filled in."""
        if exact := self._by_name.get(name.strip().casefold()):
            return [RuleRef(rule) for rule in exact]
        bare, value = split_value(name)
        same = self._by_name.get(bare.casefold(), [])
        valued = [rule for rule in same if rule.name != rule.bare_name]
        return [RuleRef(rule, value) for rule in valued or same]

    def find_weapons(self, name: str) -> list[Weapon]:
        return list(self._weapons_by_name.get(name.strip().casefold(), ()))

    def characteristic(self, heading: str) -> Rule | None:
        known = self._by_name.get(heading.casefold(), [])
        return next((rule for rule in known if rule.kind == CHARACTERISTIC), None)

    def mentions(self, text: str) -> Iterator[Mention]:
        """Rule names in `text`: whole words in the same capitals, the longest first."""
        reached = 0
        for word in _WORD.finditer(text):
            if word.start() < reached:
                continue
            for name, rule in self._links_by_first_word.get(word[0], ()):
                end = word.start() + len(name)
                if not text.startswith(name, word.start()) or text[end : end + 1].isalnum():
                    continue
                value = _VALUE_AFTER.match(text, end) if rule.name != rule.bare_name else None
                reached = value.end() if value else end
                if value or not self._means_something_else(text, word.start(), name, rule):
                    yield Mention(word.start(), reached, RuleRef(rule, value[1] if value else ""))
                break

    def _means_something_else(self, text: str, start: int, name: str, rule: Rule) -> bool:
        """ "Blast pistol" is not Blast (X), and a bare "Heavy" may well be the sub-type."""
        if rule.name != rule.bare_name and len(self._by_name[name.casefold()]) > 1:
            return True
        return any(
            text[start : start + len(weapon)].casefold() == weapon
            for weapon in self._weapon_names.get(name.casefold(), ())
        )

    @cached_property
    def _weapon_names(self) -> dict[str, list[str]]:
        """Those of several words, by their first."""
        found: dict[str, list[str]] = {}
        for weapon in self.weapons:
            first, space, _ = weapon.name.casefold().partition(" ")
            if space:
                found.setdefault(first, []).append(weapon.name.casefold())
        return found

    @cached_property
    def _weapons_by_name(self) -> dict[str, list[Weapon]]:
        found: dict[str, list[Weapon]] = {}
        for weapon in self.weapons:
            for name in {known.casefold() for known in (weapon.name, *weapon.aliases)}:
                found.setdefault(name, []).append(weapon)
        return found

    @cached_property
    def _by_id(self) -> dict[str, Rule]:
        return {rule.id: rule for rule in (*self._unlisted, *self.rules)}

    @cached_property
    def _by_name(self) -> dict[str, list[Rule]]:
        found: dict[str, list[Rule]] = {}
        # Exact names go in first, so that "Heavy" means the sub-type before Heavy (X).
        named = [(name, rule) for rule in self.rules for name in (rule.name, rule.title)]
        named += [(name, rule) for rule in self.rules for name in (rule.bare_name, *rule.aliases)]
        for name, rule in named:
            same = found.setdefault(name.casefold(), [])
            if rule not in same:
                same.append(rule)
        return found

    @cached_property
    def _links_by_first_word(self) -> dict[str, list[tuple[str, Rule]]]:
        found: dict[str, list[tuple[str, Rule]]] = {}
        for rule in self.rules:
            for name in _link_names(rule) if rule.linked else ():
                if len(name) >= _SHORTEST_LINK and (first := _WORD.match(name)):
                    found.setdefault(first[0], []).append((name, rule))
        for names in found.values():
            names.sort(key=lambda pair: -len(pair[0]))
        return found


def _link_names(rule: Rule) -> tuple[str, ...]:
    if rule.title == rule.name:
        return (rule.bare_name, *rule.aliases)
    return (rule.title, f"{rule.name} {rule.kind.title()}", *rule.aliases)
