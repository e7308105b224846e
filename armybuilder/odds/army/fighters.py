"""The engine's description of a unit, read into the calculators' terms."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from armybuilder.catalogue.info import SPECIAL_RULE, SUB_TYPE, TRAIT, TYPE, WARGEAR, Use
from armybuilder.engine import (
    GearView,
    ModelView,
    Report,
    RuleView,
    UnitView,
    WeaponView,
)
from armybuilder.files.errors import InputError
from armybuilder.odds.army.choices import weapon_profiles
from armybuilder.odds.orders import Firers, Gun
from armybuilder.odds.profiles import MeleeWeapon, Target
from armybuilder.odds.reading import (
    Models,
    melee_weapon_from,
    number,
    target_from,
    types_in,
    weapon_from,
)
from armybuilder.odds.rulebook import Rulebook

_KINDS_THAT_MAY_MATTER = (TYPE, SUB_TYPE, SPECIAL_RULE, WARGEAR, "weapon rule")
_TYPE_SUFFIX = re.compile(r" (sub-)?type$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Arms:
    guns: tuple[Gun, ...]
    blades: tuple[MeleeWeapon, ...]
    unreadable_guns: tuple[str, ...]  # each with the reason
    unreadable_blades: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Stack:
    """Models alike; or, if `loose`, weapons that the data gives to the unit and to no model."""

    models: Models
    weapons: tuple[WeaponView, ...]
    path: tuple[str, ...] = ()
    gear: tuple[GearView, ...] = ()
    loose: bool = False

    def firing(self, guns: Sequence[Gun], rulebook: Rulebook) -> list[Firers]:
        try:
            skill = number(self.models.stats, rulebook.columns.ballistic_skill) or 0
        except InputError:
            skill = 0
        if self.loose:
            return [Firers(g.count, skill, self.models.rules, (Gun(g.profiles),)) for g in guns]
        return [Firers(self.models.count, skill, self.models.rules, tuple(guns))] if guns else []


def arms_of(weapons: Iterable[WeaponView], rulebook: Rulebook) -> Arms:
    known, columns = weapon_profiles(rulebook), rulebook.columns
    guns: list[Gun] = []
    blades: list[MeleeWeapon] = []
    unreadable: dict[bool, list[str]] = {False: [], True: []}
    for weapon in weapons:
        modes = []
        for profile in weapon.profiles:
            try:
                if known.is_ranged(profile):
                    modes.append(weapon_from(profile.name, profile.by_heading, columns))
                elif known.is_melee(profile):
                    blades.append(melee_weapon_from(profile.name, profile.by_heading, columns))
            except InputError as error:
                unreadable[known.is_melee(profile)].append(f"{profile.name} ({error.cause})")
        guns += [Gun(tuple(modes), weapon.count)] if modes else []
    return Arms(tuple(guns), tuple(blades), tuple(unreadable[False]), tuple(unreadable[True]))


def stacks_of(report: Report, unit: UnitView, rulebook: Rulebook) -> list[Stack]:
    vital = {*rulebook.columns.toughness, *rulebook.columns.hull_points}
    chosen = (name for setting in report.settings for name in setting.chosen)
    of_army = [name for name in chosen if name in rulebook.melee.bonuses]

    def models(holder: ModelView | UnitView, count: int) -> Models:
        # Community data may put a model's profile on its unit, or on an upgrade.
        profiles = (*holder.profiles, *(p for g in holder.gear for p in g.profiles), *unit.profiles)
        stats = next((p.by_heading for p in profiles if not vital.isdisjoint(p.by_heading)), {})
        rules = [rule for each in (holder, unit) for rule in (*each.rules, *_gear_rules(each.gear))]
        named = (_TYPE_SUFFIX.sub("", r.name) for r in rules if r.kind in _KINDS_THAT_MAY_MATTER)
        names = dict.fromkeys([*types_in(stats, rulebook.columns), *named, *of_army])
        traits = dict.fromkeys(rule.name for rule in rules if rule.kind == TRAIT)
        return Models(count, stats, tuple(names), tuple(traits), holder.name)

    stacks = [Stack(models(m, m.count), m.weapons, m.path, m.gear) for m in unit.models]
    if not stacks:
        return [Stack(models(unit, 1), unit.loose_weapons, gear=unit.gear)]
    commonest = max(stacks, key=lambda stack: stack.models.count).models
    loose = Stack(commonest, unit.loose_weapons, loose=True)
    return [*stacks, loose] if loose.weapons else stacks


def body_of(name: str, stacks: Sequence[Stack], rulebook: Rulebook) -> Target:
    """The unit as it takes wounds and fights. Each loose melee weapon arms one of its commonest
    models, as far as they go.
    """
    spare = [
        blades
        for stack in stacks
        if stack.loose
        for weapon in stack.weapons
        if (blades := arms_of([weapon], rulebook).blades)
        for _ in range(weapon.count)
    ]
    kinds = []
    for stack in sorted((s for s in stacks if not s.loose), key=lambda s: -s.models.count):
        models = replace(stack.models, weapons=arms_of(stack.weapons, rulebook).blades)
        given, spare = spare[: models.count], spare[models.count :]
        kinds += [replace(models, count=models.count - len(given))]
        kinds += [replace(models, count=1, weapons=(*each, *models.weapons)) for each in given]
    return target_from(name, [kind for kind in kinds if kind.count], rulebook)


def _gear_rules(gear: Iterable[GearView]) -> Iterator[RuleView]:
    """A weapon's rules are read from its profile instead."""
    for item in gear:
        if not any(profile.use is Use.WEAPON for profile in item.profiles):
            yield from item.rules
            yield from _gear_rules(item.gear)
