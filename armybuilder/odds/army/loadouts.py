"""The ways to arm a unit. The engine makes each of them, so prices and profiles are final."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.engine import (
    Choice,
    ChoiceGroup,
    GearView,
    Report,
    UnitView,
    WeaponView,
    edits,
    evaluate,
)
from armybuilder.files.errors import InputError
from armybuilder.odds.army.choices import offered
from armybuilder.odds.army.fighters import Stack, arms_of, body_of, stacks_of
from armybuilder.odds.comparison import Arming, Loadout
from armybuilder.odds.orders import Firers, Gun, is_demolition
from armybuilder.odds.profiles import MeleeWeapon, Target, Weapon
from armybuilder.odds.rulebook import Rulebook
from armybuilder.roster.model import Roster


def as_armed(report: Report, unit: UnitView, rulebook: Rulebook, name: str = "") -> Loadout:
    """The whole unit's shooting, with what it holds now; `in_melee` gives its blows."""
    name = name or unit.custom_name or unit.name
    stacks = stacks_of(report, unit, rulebook)
    arms = [arms_of(stack.weapons, rulebook) for stack in stacks]
    firers = (
        f for s, held in zip(stacks, arms, strict=True) for f in s.firing(held.guns, rulebook)
    )
    everything = arms_of(unit.weapons, rulebook)
    return Loadout(
        name,
        tuple(firers),
        float(unit.points),
        body=_body(name, stacks, rulebook),
        unreadable_guns=everything.unreadable_guns,
        unreadable_blades=everything.unreadable_blades,
    )


def as_target(report: Report, unit: UnitView, rulebook: Rulebook) -> Target:
    return body_of(unit.custom_name or unit.name, stacks_of(report, unit, rulebook), rulebook)


def loadouts_of(
    report: Report, unit_id: int, group: ChoiceGroup, rulebook: Rulebook
) -> list[Loadout]:
    """One for each profile of each option of the group, and one for an option that has none."""
    found: list[Loadout] = []
    before = report.unit(unit_id)
    assert before
    for choice in offered(group):
        arming = _arming(group, choice)
        roster = armed_with(report.roster, report.catalogue, unit_id, arming)
        armed = evaluate(roster, report.catalogue)
        unit = armed.unit(unit_id)
        assert unit
        stacks = stacks_of(armed, unit, rulebook)
        bare = Loadout(
            choice.name,
            (),
            float(unit.points),
            body=_body(choice.name, stacks, rulebook),
            arming=arming,
            taken=choice.count >= arming.count,
            unavailable=choice.locked,
            disarms=_with_a_blade(unit, rulebook) < _with_a_blade(before, rulebook),
        )
        given = [_given_by(choice, unit, stack) for stack in stacks]
        ways = [*_fired(bare, stacks, given, rulebook), *_wielded(bare, given, rulebook)]
        found += ways or [bare]
    # Community data may offer one weapon twice, in two lists.
    found.sort(key=lambda loadout: (not loadout.taken, bool(loadout.unavailable)))
    distinct: dict[object, Loadout] = {}
    for each in found:
        distinct.setdefault((each.name.casefold(), each.points, each.firers, each.blade), each)
    return list(distinct.values())


def armed_with(roster: Roster, catalogue: Catalogue, unit_id: int, arming: Arming) -> Roster:
    for path in arming.in_place_of:
        roster = edits.set_count(roster, catalogue, unit_id, path, 0)
    return edits.set_count(roster, catalogue, unit_id, arming.path, arming.count)


def _arming(group: ChoiceGroup, choice: Choice) -> Arming:
    """As many as the unit may have, displacing whatever has used up a shared allowance."""
    if group.uniform:
        return Arming(choice.path, group.holders)
    if choice.full and not choice.count:
        rivals = [other for other in group.choices if other.count and other.full == choice.full]
        count = max(1, sum(other.count for other in rivals))
        return Arming(choice.path, count, tuple(other.path for other in rivals))
    return Arming(choice.path, max(1, group.holders if choice.most is None else choice.most))


def _body(name: str, stacks: Sequence[Stack], rulebook: Rulebook) -> Target | None:
    with suppress(InputError):
        return body_of(name, stacks, rulebook)
    return None


def _with_a_blade(unit: UnitView, rulebook: Rulebook) -> int:
    """Models with a melee weapon that they could use on anyone."""
    return sum(
        model.count
        for model in unit.models
        if any(not is_demolition(b, rulebook) for b in arms_of(model.weapons, rulebook).blades)
    )


def _given_by(choice: Choice, unit: UnitView, stack: Stack) -> list[WeaponView]:
    """The stack's weapons that come of this option."""
    if not stack.loose and choice.path[: len(stack.path)] == stack.path:
        items = list(_items(stack.gear, choice.path[len(stack.path) :]))
    else:
        on_a_model = any(choice.path[: len(m.path)] == m.path for m in unit.models)
        items = [] if on_a_model else list(_items(unit.gear, choice.path))
    held = {weapon.profiles for weapon in stack.weapons}
    return [weapon for item in items for weapon in item.weapons if weapon.profiles in held]


def _items(gear: Iterable[GearView], path: tuple[str, ...]) -> Iterator[GearView]:
    for item in gear:
        if item.key == path[-1]:
            yield item
        elif item.key in path:
            yield from _items(item.gear, path)


def _fired(
    bare: Loadout, stacks: Sequence[Stack], given: Sequence[list[WeaponView]], rulebook: Rulebook
) -> list[Loadout]:
    """Tells the chosen guns from the rest of the unit's."""
    firers: list[Firers] = []
    others: list[Firers] = []
    for stack, weapons in zip(stacks, given, strict=True):
        chosen = arms_of(weapons, rulebook).guns
        firers += stack.firing(chosen, rulebook)
        rest = _counts(arms_of(stack.weapons, rulebook).guns) - _counts(chosen)
        busy = 0 if stack.loose else sum(gun.count for gun in chosen)
        kept = stack.firing([Gun(*each) for each in rest.items()], rulebook)
        others += [replace(each, already_fired=busy) for each in kept]
    unreadable = arms_of(dict.fromkeys(w for each in given for w in each), rulebook).unreadable_guns
    if not firers and not unreadable:
        return []
    free = tuple(each for each in others if each.may_fire(rulebook) != 0)
    return _by_profile(replace(bare, firers=tuple(firers), others=free, unreadable_guns=unreadable))


def _counts(guns: Iterable[Gun]) -> Counter[tuple[Weapon, ...]]:
    return Counter(gun.profiles for gun in guns for _ in range(gun.count))


def _wielded(bare: Loadout, given: Sequence[list[WeaponView]], rulebook: Rulebook) -> list[Loadout]:
    """Whoever holds the chosen melee weapon fights with it."""
    weapons = dict.fromkeys(weapon for each in given for weapon in each)
    arms = arms_of(weapons, rulebook)
    if not arms.blades and not arms.unreadable_blades:
        return []
    bare = replace(bare, melee=True)
    blades: list[MeleeWeapon] = list(dict.fromkeys(arms.blades))
    alone = len(blades) == 1 and not arms.guns
    found = [
        replace(bare, name=bare.name if alone else _profile_name(bare.name, b.name), blade=b)
        for b in blades
    ]
    unread = replace(bare, body=None, unreadable_blades=arms.unreadable_blades)
    return [*found, unread] if arms.unreadable_blades else found


def _by_profile(loadout: Loadout) -> list[Loadout]:
    guns = {gun.profiles for firers in loadout.firers for gun in firers.guns}
    if len(guns) != 1 or len(profiles := guns.pop()) == 1:
        return [loadout]
    return [
        replace(
            loadout,
            name=_profile_name(loadout.name, weapon.name),
            firers=tuple(
                replace(firers, guns=tuple(Gun((weapon,), gun.count) for gun in firers.guns))
                for firers in loadout.firers
            ),
        )
        for weapon in profiles
    ]


def _profile_name(option: str, profile: str) -> str:
    """ "Pintle Mounted grenade launcher (Frag)", however the data writes the mode."""
    if option.casefold() in profile.casefold():
        return profile
    weapon, *mode = re.split(r"\s*-\s+|\s\(", profile, maxsplit=1)
    if mode and weapon.casefold() in option.casefold():
        return f"{option} ({mode[0].removesuffix(')')})"
    return f"{option}: {profile}"
