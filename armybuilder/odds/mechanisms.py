"""Turns the names of rules into the mechanisms that firepower.toml gives them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from armybuilder.odds.meanings import ModelMechanism, WeaponMechanism
from armybuilder.odds.rulebook import Check, Template, Vocabulary, split_rule, whole_number
from armybuilder.odds.tables import MELEE_COLUMNS, RANGED_COLUMNS

_WIELDER = ("weapon_skill", "melee_strength", "initiative", "attacks", "leadership")
# The characteristics that may stand in the bracket of each mechanism that names some.
_CHARACTERISTICS = {
    WeaponMechanism.ADD_WHEN_STATIONARY: RANGED_COLUMNS,
    WeaponMechanism.DOUBLE_WHEN_STATIONARY: RANGED_COLUMNS,
    WeaponMechanism.ADD_ON_CHARGE: (*MELEE_COLUMNS, *_WIELDER),
    WeaponMechanism.DOUBLE_ON_WILLPOWER: (*MELEE_COLUMNS[1:], "melee_strength", "attacks"),
}
_WITHOUT_VALUE = {
    WeaponMechanism.ANTI_AIRCRAFT,
    WeaponMechanism.NEVER_GLANCES,
    WeaponMechanism.FIRED_IN_PAIRS,
    WeaponMechanism.DEMOLITION,
    WeaponMechanism.NO_EFFECT,
}
_LOWER_IS_BETTER = {
    WeaponMechanism.CRITICAL_HIT,
    WeaponMechanism.AUTOMATIC_WOUND,
    WeaponMechanism.FIXED_WOUND_ROLL,
    WeaponMechanism.BEST_AP,
    WeaponMechanism.EXTRA_DAMAGE,
    WeaponMechanism.PICKS_VICTIM,
    WeaponMechanism.ARMOUR_BREAKER,
}
_WITH_VALUE = {
    ModelMechanism.MITIGATION,
    ModelMechanism.LESS_DAMAGE,
    ModelMechanism.FIRES_SEVERAL,
    ModelMechanism.BULKY,
    ModelMechanism.FRIGHTENS,
    ModelMechanism.CHARGES_FURTHER,
}
_MOST_SCATTER_DICE = 6
_MOST_EXTRA_ATTACKS = 30
_ALL_BUT = re.compile(r"all (?:but|except) ", re.IGNORECASE)
_REMEMBERED = 4096


@dataclass(eq=False, slots=True)
class WeaponRules:
    """Shared between callers, so never changed once it is made."""

    values: dict[WeaponMechanism, int] = field(default_factory=dict)
    characteristics: dict[WeaponMechanism, set[str]] = field(default_factory=dict)
    template: Template | None = None
    shocks: set[str] = field(default_factory=set)  # statuses
    checks: list[tuple[Check, int]] = field(default_factory=list)
    hated: list[str] = field(default_factory=list)  # each rule's bracket
    not_modelled: list[str] = field(default_factory=list)

    def triggers(self, mechanism: WeaponMechanism, face: int) -> bool:
        """Whether a natural roll sets off a rule that works on X or more."""
        return mechanism in self.values and face >= self.values[mechanism]

    def named_by(self, mechanism: WeaponMechanism) -> set[str]:
        return self.characteristics.get(mechanism, set())

    def hates(self, types_and_traits: tuple[str, ...]) -> bool:
        """Reads "Infantry, Cavalry" and "all but Automata", in the singular or the plural."""
        has = {split_rule(name)[0].removesuffix("s") for name in types_and_traits}
        return any(
            has.isdisjoint(name.removesuffix("s") for name in _listed(_ALL_BUT.sub("", bracket)))
            == bool(_ALL_BUT.match(bracket))
            for bracket in self.hated
        )


@dataclass(eq=False, slots=True)
class ModelRules:
    """Shared between callers, so never changed once it is made."""

    values: dict[ModelMechanism, int] = field(default_factory=dict)
    not_modelled: list[str] = field(default_factory=list)

    def __contains__(self, mechanism: ModelMechanism) -> bool:
        return mechanism in self.values

    @property
    def weapons_fired(self) -> int | None:
        """By each model in one attack; None for all that it has."""
        if ModelMechanism.FIRES_EVERYTHING in self:
            return None
        return max(1, self.values.get(ModelMechanism.FIRES_SEVERAL, 1))


@lru_cache(maxsize=_REMEMBERED)
def weapon_rules(names: tuple[str, ...], vocabulary: Vocabulary) -> WeaponRules:
    rules = WeaponRules()
    for name in names:
        if not _take_weapon_rule(rules, name, vocabulary):
            rules.not_modelled.append(name)
    return rules


@lru_cache(maxsize=_REMEMBERED)
def model_rules(
    names: tuple[str, ...], vocabulary: Vocabulary, harmless: tuple[str, ...] = ()
) -> ModelRules:
    """`harmless` names further rules that have no effect on this side of the attack."""
    rules = ModelRules()
    skipped = {split_rule(name)[0] for name in harmless}
    for name in names:
        key, value = split_rule(name)
        mechanisms = vocabulary.model_rules.get(key, () if key in skipped else None)
        if mechanisms is None or not all(
            _take_model_mechanism(rules, mechanism, whole_number(value)) for mechanism in mechanisms
        ):
            rules.not_modelled.append(name)
    return rules


def _take_model_mechanism(rules: ModelRules, mechanism: ModelMechanism, number: int | None) -> bool:
    if mechanism not in _WITH_VALUE:
        number = 0
    if number is None:
        return False
    best = min if mechanism is ModelMechanism.MITIGATION else max
    rules.values[mechanism] = best(number, rules.values.get(mechanism, number))
    return True


def _take_weapon_rule(rules: WeaponRules, name: str, vocabulary: Vocabulary) -> bool:
    """False if the rule is unknown or its bracket makes no sense for its mechanism."""
    key, value = split_rule(name)
    number, book = whole_number(value), vocabulary.book
    match meaning := vocabulary.weapon_rules.get(key):
        case None | WeaponMechanism.NOT_MODELLED:
            return False
        case Check():
            if number is not None:
                rules.checks.append((meaning, number))
            return number is not None
        case WeaponMechanism() if meaning in _CHARACTERISTICS:
            by_heading = {
                heading.casefold(): characteristic
                for characteristic in _CHARACTERISTICS[meaning]
                for heading in getattr(book.columns, characteristic)
            }
            return _take_all(rules.characteristics.setdefault(meaning, set()), value, by_heading)
        case WeaponMechanism.TEMPLATE:
            kinds = {kind.casefold(): shape for kind, shape in book.coverage.templates.items()}
            rules.template = kinds.get(value.casefold(), rules.template)
            return value.casefold() in kinds
        case WeaponMechanism.SHOCK:
            return _take_all(rules.shocks, value, {s.casefold(): s for s in book.statuses.all})
        case WeaponMechanism.WOUND_BONUS:
            rules.hated.append(value)
            return value.casefold() not in ("", "x")
        case WeaponMechanism.MARKER if not number:
            return False
        case WeaponMechanism.INDIRECT_FIRE if number and number > _MOST_SCATTER_DICE:
            return False
        case WeaponMechanism.ATTACKS_WHEN_OUTNUMBERED if number and number > _MOST_EXTRA_ATTACKS:
            return False
    if meaning in _WITHOUT_VALUE:
        number = 0
    if number is None:
        return False
    best = min if meaning in _LOWER_IS_BETTER else max
    rules.values[meaning] = best(number, rules.values.get(meaning, number))
    return True


def _take_all(into: set[str], value: str, known: Mapping[str, str]) -> bool:
    names = _listed(value)
    into.update(known[name] for name in names if name in known)
    return all(name in known for name in names)


def _listed(value: str) -> list[str]:
    return [part.strip().casefold() for part in re.split(r"[&,]|\band\b|\bor\b", value)]
