"""Turns the names of rules into the mechanisms that firepower.toml gives them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from armybuilder.odds.rulebook import (
    Check,
    ModelMechanism,
    Rulebook,
    Template,
    WeaponMechanism,
    split_rule,
    whole_number,
)

_BOOSTABLE = ("range", "firepower", "strength", "ap", "damage")
_WITHOUT_VALUE = {
    WeaponMechanism.ANTI_AIRCRAFT,
    WeaponMechanism.NEVER_GLANCES,
    WeaponMechanism.FIRED_IN_PAIRS,
    WeaponMechanism.NO_EFFECT,
}
_LOWER_IS_BETTER = {
    WeaponMechanism.CRITICAL_HIT,
    WeaponMechanism.AUTOMATIC_WOUND,
    WeaponMechanism.FIXED_WOUND_ROLL,
    WeaponMechanism.BEST_AP,
    WeaponMechanism.EXTRA_DAMAGE,
}
_WITH_VALUE = {ModelMechanism.MITIGATION, ModelMechanism.LESS_DAMAGE, ModelMechanism.FIRES_SEVERAL}
_MOST_SCATTER_DICE = 6


@dataclass(slots=True)
class WeaponRules:
    values: dict[WeaponMechanism, int] = field(default_factory=dict)
    added: set[str] = field(default_factory=set)  # characteristics, when stationary
    doubled: set[str] = field(default_factory=set)
    template: Template | None = None
    shocks: set[str] = field(default_factory=set)  # statuses
    checks: list[tuple[Check, int]] = field(default_factory=list)
    not_modelled: list[str] = field(default_factory=list)


@dataclass(slots=True)
class ModelRules:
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


def weapon_rules(names: Iterable[str], rulebook: Rulebook) -> WeaponRules:
    rules = WeaponRules()
    for name in names:
        if not _take_weapon_rule(rules, name, rulebook):
            rules.not_modelled.append(name)
    return rules


def model_rules(
    names: Iterable[str], rulebook: Rulebook, harmless: Iterable[str] = ()
) -> ModelRules:
    """`harmless` names further rules that have no effect on this side of the attack."""
    rules = ModelRules()
    skipped = {name.casefold() for name in harmless}
    for name in names:
        key, value = split_rule(name)
        mechanisms = rulebook.model_rules_by_key.get(key, () if key in skipped else None)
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


def _take_weapon_rule(rules: WeaponRules, name: str, rulebook: Rulebook) -> bool:
    """False if the rule is unknown or its bracket makes no sense for its mechanism."""
    key, value = split_rule(name)
    number = whole_number(value)
    match meaning := rulebook.weapon_rules_by_key.get(key):
        case None:
            return False
        case Check():
            if number is not None:
                rules.checks.append((meaning, number))
            return number is not None
        case WeaponMechanism.ADD_WHEN_STATIONARY:
            return _take_characteristics(rules.added, value, rulebook)
        case WeaponMechanism.DOUBLE_WHEN_STATIONARY:
            return _take_characteristics(rules.doubled, value, rulebook)
        case WeaponMechanism.TEMPLATE:
            kinds = {kind.casefold(): shape for kind, shape in rulebook.coverage.templates.items()}
            rules.template = kinds.get(value.casefold(), rules.template)
            return value.casefold() in kinds
        case WeaponMechanism.SHOCK:
            statuses = {status.casefold(): status for status in rulebook.statuses.all}
            rules.shocks.update(statuses[name] for name in _listed(value) if name in statuses)
            return all(name in statuses for name in _listed(value))
        case WeaponMechanism.MARKER if not number:
            return False
        case WeaponMechanism.INDIRECT_FIRE if number and number > _MOST_SCATTER_DICE:
            return False
    if meaning in _WITHOUT_VALUE:
        number = 0
    if number is None:
        return False
    best = min if meaning in _LOWER_IS_BETTER else max
    rules.values[meaning] = best(number, rules.values.get(meaning, number))
    return True


def _take_characteristics(into: set[str], value: str, rulebook: Rulebook) -> bool:
    by_heading = {
        heading.casefold(): characteristic
        for characteristic in _BOOSTABLE
        for heading in getattr(rulebook.columns, characteristic)
    }
    headings = _listed(value)
    if not all(heading in by_heading for heading in headings):
        return False
    into.update(by_heading[heading] for heading in headings)
    return True


def _listed(value: str) -> list[str]:
    return [part.strip().casefold() for part in re.split(r"[&,]", value)]
