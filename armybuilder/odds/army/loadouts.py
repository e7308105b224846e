"""The ways to arm a unit. The engine makes each of them, so prices and profiles are final."""

import re
from dataclasses import replace

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.engine import (
    Choice,
    ChoiceGroup,
    Report,
    UnitView,
    edits,
    evaluate,
)
from armybuilder.odds.army.choices import offered
from armybuilder.odds.army.stacks import Held, Stack, stacks_of
from armybuilder.odds.comparison import Arming, Firers, Gun, Loadout
from armybuilder.odds.rulebook import Rulebook
from armybuilder.roster.model import Roster


def as_armed(unit: UnitView, rulebook: Rulebook) -> Loadout:
    """The whole unit, with what it holds now."""
    stacks = stacks_of(unit, rulebook)
    return Loadout(
        unit.custom_name or unit.name,
        tuple(firers for stack in stacks for firers in stack.firing(stack.held, rulebook)),
        float(unit.points),
        unreadable=tuple(why for stack in stacks for held in stack.held for why in held.unreadable),
    )


def loadouts_of(
    report: Report, unit_id: int, group: ChoiceGroup, rulebook: Rulebook
) -> list[Loadout]:
    """One for each ranged option of the group, or for each profile of one that has several."""
    found: list[Loadout] = []
    for choice in offered(group):
        arming = _arming(group, choice)
        roster = armed_with(report.roster, report.catalogue, unit_id, arming)
        armed = evaluate(roster, report.catalogue)
        unit = armed.unit(unit_id)
        assert unit
        loadout = _split(unit, choice, rulebook)
        if loadout.firers or loadout.unreadable:
            taken = choice.count >= arming.count
            found += _by_profile(
                replace(loadout, arming=arming, taken=taken, unavailable=choice.locked)
            )
    # Community data may offer one weapon twice, in two lists.
    found.sort(key=lambda loadout: (not loadout.taken, bool(loadout.unavailable)))
    distinct: dict[object, Loadout] = {}
    for loadout in found:
        distinct.setdefault((loadout.name.casefold(), loadout.points, loadout.firers), loadout)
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


def _split(unit: UnitView, choice: Choice, rulebook: Rulebook) -> Loadout:
    """Tells the chosen weapon from the rest of the unit's."""
    firers: list[Firers] = []
    others: list[Firers] = []
    unreadable: list[str] = []
    for stack in stacks_of(unit, rulebook):
        chosen = _given_by(choice, stack)
        firers += stack.firing(chosen, rulebook)
        unreadable += [why for held in chosen for why in held.unreadable]
        rest = [held for held in stack.held if held not in chosen]
        busy = 0 if stack.loose else sum(held.gun.count for held in chosen)
        others += [replace(each, already_fired=busy) for each in stack.firing(rest, rulebook)]
    return Loadout(
        choice.name,
        tuple(firers),
        float(unit.points),
        tuple(each for each in others if each.may_fire(rulebook) != 0),
        unreadable=tuple(dict.fromkeys(unreadable)),
    )


def _given_by(choice: Choice, stack: Stack) -> list[Held]:
    def gear_at_its_depth(held: Held) -> tuple[tuple[int, str], ...]:
        depth = len(choice.path) - len(held.holder)
        on_its_path = choice.path[: len(held.holder)] == held.holder
        return held.within[:depth] if on_its_path and 1 <= depth <= len(held.within) else ()

    named = [(gear_at_its_depth(held), held) for held in stack.held]
    named = [(gear, held) for gear, held in named if gear and gear[-1][1] == choice.name]
    # Another option of the same model may hold a weapon of the same name.
    return [held for gear, held in named if gear == named[0][0]]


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
