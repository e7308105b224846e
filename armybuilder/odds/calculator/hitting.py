"""From attacks to hits: hit rolls, markers with their scatter, and templates."""

from collections.abc import Iterator, Mapping
from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple

from armybuilder.odds.calculator.attack import Attack
from armybuilder.odds.dice import CERTAIN, FACES, NEVER, ONE_FACE, Chance, merged
from armybuilder.odds.rulebook import WeaponMechanism
from armybuilder.odds.scatter import direct_scatter, indirect_scatter


class HitKind(IntEnum):
    PLAIN = 0
    RENDING = 1
    CRITICAL = 2


class Shot(NamedTuple):
    """What one attack comes to."""

    hits: int
    kind: HitKind = HitKind.PLAIN
    shocks: bool = False


class Volley(NamedTuple):
    """Attacks that are alike and independent, once the roll that they share has been made."""

    chance: Chance  # of that shared roll
    attacks: int
    shot: Mapping[Shot, Chance]


def volleys(attack: Attack) -> list[Volley]:
    """The ways the Fire Group's shooting can go; their chances add up to 1."""
    group = attack.group
    attacks = group.firers * attack.weapon.firepower
    if attack.why_not:
        return [Volley(CERTAIN, 0, {})]
    if attack.rules.template:
        if len(group.under_templates) != group.firers:
            raise ValueError(f"{group.weapon.name} needs the models under each firer's template")
        hits = sum(group.under_templates) * attack.weapon.firepower
        return [Volley(CERTAIN, hits, {Shot(1): CERTAIN})]
    if attack.value(WeaponMechanism.MARKER) is None:
        return [Volley(CERTAIN, attacks, _shot(attack, on_hit=1, on_miss=0))]
    if not attack.situation.in_sight:
        dice = attack.value(WeaponMechanism.INDIRECT_FIRE) or 0
        touched = _touched(attack, indirect_scatter(dice, attack.rulebook))
        return [Volley(CERTAIN, attacks, {Shot(hits): chance for hits, chance in touched.items()})]
    (on_hit,) = _touched(attack, {0: CERTAIN})
    return [
        Volley(chance, attacks, _shot(attack, on_hit, on_miss))
        for on_miss, chance in _touched(attack, direct_scatter()).items()
    ]


def expected_misfires(attack: Attack) -> Chance:
    """Hits that the firers put on themselves. A weapon with no hit roll still rolls for these."""
    misfires_up_to = attack.value(WeaponMechanism.MISFIRE)
    if misfires_up_to is None or attack.why_not:
        return Fraction(0)
    unseen_marker = attack.value(WeaponMechanism.MARKER) and not attack.situation.in_sight
    rolls_anyway = attack.rules.template or unseen_marker
    faces = dict.fromkeys(FACES, ONE_FACE) if rolls_anyway else _natural_rolls(attack)
    chance = sum(chance for face, chance in faces.items() if face <= misfires_up_to)
    return attack.group.firers * attack.weapon.firepower * chance


def _touched(attack: Attack, distances: Mapping[int, Chance]) -> dict[int, Chance]:
    coverage = attack.group.coverage
    if coverage is None:
        raise ValueError(f"{attack.weapon.name} needs the models under its marker")
    marker = attack.rules.values[WeaponMechanism.MARKER]
    return merged(
        (models, chance * share)
        for distance, chance in distances.items()
        for models, share in coverage.touched(marker, distance).items()
    )


def _at_skill(table: tuple[int, ...], attack: Attack) -> int:
    return table[min(attack.group.ballistic_skill, len(table)) - 1]


def _needed(attack: Attack) -> int:
    dice = attack.rulebook.dice
    return _at_skill(dice.snap_shot if attack.snap_shots else dice.to_hit, attack)


def _natural_rolls(attack: Attack) -> dict[int, Fraction]:
    return {6: CERTAIN} if _needed(attack) == 1 else dict.fromkeys(FACES, ONE_FACE)


def _shot(attack: Attack, on_hit: int, on_miss: int) -> dict[Shot, Chance]:
    dice = attack.rulebook.dice
    needed = _needed(attack)
    critical_on = NEVER if attack.snap_shots else _at_skill(dice.critical_hit, attack)

    def shots() -> Iterator[tuple[Shot, Chance]]:
        for face, chance in _natural_rolls(attack).items():
            shocks = bool(attack.rules.shocks) and face >= dice.shock_on
            if face < needed:
                yield Shot(on_miss, HitKind.PLAIN, shocks), chance
            elif face >= critical_on or attack.triggers(WeaponMechanism.CRITICAL_HIT, face):
                yield Shot(on_hit, HitKind.CRITICAL, shocks), chance
            elif attack.triggers(WeaponMechanism.AUTOMATIC_WOUND, face):
                yield Shot(on_hit, HitKind.RENDING, shocks), chance
            else:
                yield Shot(on_hit, HitKind.PLAIN, shocks), chance

    return merged(shots())
