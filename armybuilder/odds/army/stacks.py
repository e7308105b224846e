"""A unit's models with their final characteristics, rules and ranged weapons."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from armybuilder.catalogue.info import SPECIAL_RULE, SUB_TYPE, TYPE, WARGEAR, Use
from armybuilder.engine import ChoiceGroup, Control, GearView, ProfileView, RuleView, UnitView
from armybuilder.engine.queries import controls_of
from armybuilder.files.errors import InputError
from armybuilder.odds.army.choices import ranged_profiles
from armybuilder.odds.comparison import Firers, Gun
from armybuilder.odds.reading import Models, number, types_in, weapon_from
from armybuilder.odds.rulebook import Rulebook

_KINDS_THAT_MAY_MATTER = (TYPE, SUB_TYPE, SPECIAL_RULE, WARGEAR)
_TYPE_SUFFIX = re.compile(r" (sub-)?type$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Held:
    """A ranged weapon, and the names of the gear that leads down to it."""

    within: tuple[tuple[int, str], ...]  # each with its place among its holder's gear
    gun: Gun
    unreadable: tuple[str, ...]
    holder: tuple[str, ...] = ()  # the path of the model that the data gives it to, if any


@dataclass(frozen=True, slots=True)
class Stack:
    """Models alike; or, if `loose`, weapons that the data gives to the unit and to no model."""

    models: Models
    held: tuple[Held, ...]
    loose: bool = False

    def firing(self, held: Iterable[Held], rulebook: Rulebook) -> list[Firers]:
        try:
            skill = number(self.models.stats, rulebook.columns.ballistic_skill) or 0
        except InputError:
            skill = 0
        guns = tuple(each.gun for each in held if each.gun.profiles)
        if self.loose:
            return [
                Firers(gun.count, skill, self.models.rules, (Gun(gun.profiles),)) for gun in guns
            ]
        return [Firers(self.models.count, skill, self.models.rules, guns)] if guns else []


def stacks_of(unit: UnitView, rulebook: Rulebook) -> list[Stack]:
    vital = {*rulebook.columns.toughness, *rulebook.columns.hull_points}
    shared = [*unit.rules, *_wargear_rules(unit.gear)]

    def models(count: int, profiles: Iterable[ProfileView], rules: Iterable[RuleView]) -> Models:
        # Community data may put a model's profile on its unit.
        candidates = map(_stats, (*profiles, *unit.profiles))
        stats = next((each for each in candidates if not vital.isdisjoint(each)), {})
        named = (rule.name for rule in (*rules, *shared) if rule.kind in _KINDS_THAT_MAY_MATTER)
        names = [*types_in(stats, rulebook.columns), *(_TYPE_SUFFIX.sub("", n) for n in named)]
        return Models(count, stats, tuple(dict.fromkeys(names)))

    of_unit = tuple(_held(unit.profiles, unit.gear, rulebook))
    issued = set(_issued_to_all(controls_of([unit.node]))) if of_unit else set()
    everyones = [held for held in of_unit if not held.within or held.within[0][1] in issued]
    loose = tuple(held for held in of_unit if held not in everyones)
    stacks = [
        Stack(
            models(
                model.count,
                [*model.profiles, *(p for gear in model.gear for p in gear.profiles)],
                [*model.rules, *_wargear_rules(model.gear)],
            ),
            (
                *(
                    replace(h, holder=model.path)
                    for h in _held(model.profiles, model.gear, rulebook)
                ),
                *everyones,
            ),
        )
        for model in unit.models
    ]
    if not stacks:
        return [Stack(models(1, (), ()), of_unit)]
    commonest = max(stacks, key=lambda stack: stack.models.count).models
    return [*stacks, Stack(commonest, loose, loose=True)] if loose else stacks


def _issued_to_all(controls: Iterable[Control], for_all: bool = False) -> Iterator[str]:
    """Community data writes a weapon that every model has as one item of the unit's. It shows by
    being compulsory, or by being priced for each model.
    """
    for control in controls:
        if isinstance(control, ChoiceGroup):
            one_for_all = control.most == 1 and (
                control.least == 1 or any(choice.price_per_model for choice in control.choices)
            )
            yield from _issued_to_all(control.controls, for_all or one_for_all)
        elif control.count == 1 and (for_all or control.fixed or control.price_per_model):
            yield control.name


def _stats(profile: ProfileView) -> dict[str, str]:
    return {stat.name: stat.value for stat in profile.stats}


def _wargear_rules(gear: Iterable[GearView]) -> Iterator[RuleView]:
    """A weapon's rules are read from its profile instead."""
    for item in gear:
        if not any(profile.use is Use.WEAPON for profile in item.profiles):
            yield from item.rules
            yield from _wargear_rules(item.gear)


def _held(
    profiles: Iterable[ProfileView],
    gear: Iterable[GearView],
    rulebook: Rulebook,
    within: tuple[tuple[int, str], ...] = (),
    count: int = 1,
) -> Iterator[Held]:
    weapons, unreadable = [], []
    for profile in profiles:
        if profile in ranged_profiles(rulebook):
            try:
                weapons.append(weapon_from(profile.name, _stats(profile), rulebook.columns))
            except InputError as error:
                unreadable.append(f"{profile.name} ({error.cause})")
    if weapons or unreadable:
        yield Held(within, Gun(tuple(weapons), count), tuple(unreadable))
    for place, item in enumerate(gear):
        inside = (*within, (place, item.name))
        found = list(_held(item.profiles, item.gear, rulebook, inside, count * item.count))
        if len(found) == 1 and found[0].gun.count == count * item.count:
            yield _counted_by_name(found[0], item.name, rulebook)
        else:
            yield from found


def _counted_by_name(held: Held, name: str, rulebook: Rulebook) -> Held:
    word = name.partition(" ")[0]
    if any(weapon.name.startswith(f"{word} ") for weapon in held.gun.profiles):
        return held  # The profile is already that of them all.
    count = held.gun.count * rulebook.counts_in_names.get(word, 1)
    return replace(held, gun=replace(held.gun, count=count))
