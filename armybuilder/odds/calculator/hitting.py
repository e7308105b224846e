"""From shots to hits: hit rolls, markers with their scatter, and templates."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from fractions import Fraction

from armybuilder.odds.calculator.attack import Attack
from armybuilder.odds.calculator.line import UNHURT
from armybuilder.odds.calculator.salvo import Rolls, Salvo, Shot, Volley
from armybuilder.odds.calculator.wounding import Blow, Hit, HitKind, kind_of_hit
from armybuilder.odds.dice import CERTAIN, FACES, NEVER, Chance, merged
from armybuilder.odds.meanings import WeaponMechanism
from armybuilder.odds.scatter import direct_scatter, indirect_scatter

_PLAIN = (HitKind.PLAIN, False)  # a kind of hit, and whether the firer picks its victim


def salvo_of(attack: Attack, one: Chance) -> Salvo:
    weapon, situation = attack.weapon, attack.situation
    melta_range = attack.value(WeaponMechanism.CLOSE_RANGE_ANTI_TANK)
    hit = Hit(
        weapon.strength,
        weapon.ap,
        weapon.damage,
        attack.rules,
        attack.line,
        attack.line.toughness(UNHURT),
        situation.facing_struck,
        situation.cover,
        melts=melta_range is not None and situation.range <= melta_range,
    )
    volleys = _volleys(attack, one)
    blows: dict[Hashable, Mapping[Blow, Chance]] = {}
    for kind in dict.fromkeys(shot.kind for volley in volleys for shot in volley.shot):
        assert isinstance(kind, tuple)
        blows[kind] = hit.blows(kind[0], kind[1], one)
    to_hit = _needed(attack) if _rolls_to_hit(attack) else None
    rolls = Rolls(weapon.name, attack.group.firers, str(weapon.firepower), to_hit, weapon.rules)
    return Salvo(rolls, hit, volleys, blows, one)


def expected_misfires(attack: Attack) -> Chance:
    """Hits that the firers put on themselves. A weapon with no hit roll still rolls for these."""
    misfires_up_to = attack.value(WeaponMechanism.MISFIRE)
    if misfires_up_to is None:
        return 0
    faces = _natural_rolls(attack) if _rolls_to_hit(attack) else FACES
    chance = Fraction(sum(face <= misfires_up_to for face in faces), len(faces))
    return attack.group.firers * attack.weapon.firepower * chance


def _rolls_to_hit(attack: Attack) -> bool:
    unseen_marker = attack.value(WeaponMechanism.MARKER) and not attack.situation.in_sight
    return not (attack.rules.template or unseen_marker)


def _volleys(attack: Attack, one: Chance) -> list[Volley]:
    group = attack.group
    attacks = group.firers * attack.weapon.firepower
    if attack.rules.template:
        if len(group.under_templates) != group.firers:
            raise ValueError(f"{group.weapon.name} needs the models under each firer's template")
        hits = sum(group.under_templates) * attack.weapon.firepower
        return [Volley(one, hits, {Shot(1, _PLAIN): one})]
    if attack.value(WeaponMechanism.MARKER) is None:
        return [Volley(one, attacks, _shot(attack, 1, 0, one))]
    if not attack.situation.in_sight:
        dice = attack.value(WeaponMechanism.INDIRECT_FIRE) or 0
        touched = _touched(attack, indirect_scatter(dice, attack.line.rulebook))
        return [Volley(one, attacks, {Shot(hits, _PLAIN): one * p for hits, p in touched.items()})]
    (on_hit,) = _touched(attack, {0: CERTAIN})
    return [
        Volley(one * chance, attacks, _shot(attack, on_hit, on_miss, one))
        for on_miss, chance in _touched(attack, direct_scatter()).items()
    ]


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
    dice = attack.line.rulebook.dice
    return _at_skill(dice.snap_shot if attack.snap_shots else dice.to_hit, attack)


def _natural_rolls(attack: Attack) -> Sequence[int]:
    return (6,) if _needed(attack) == 1 else FACES


def _shot(attack: Attack, on_hit: int, on_miss: int, one: Chance) -> dict[Shot, Chance]:
    dice, rules, snap = attack.line.rulebook.dice, attack.rules, attack.snap_shots
    needed, faces = _needed(attack), _natural_rolls(attack)
    critical_on = NEVER if snap else _at_skill(dice.critical_hit, attack)
    aimed = not snap and rules.values.keys().isdisjoint(
        (WeaponMechanism.MARKER, WeaponMechanism.INDIRECT_FIRE)
    )

    def shots() -> Iterator[Shot]:
        for face in faces:
            shocks = bool(rules.shocks) and face >= dice.shock_on
            if face < needed:
                yield Shot(on_miss, _PLAIN, shocks)
            else:
                picked = aimed and rules.triggers(WeaponMechanism.PICKS_VICTIM, face)
                yield Shot(on_hit, (kind_of_hit(rules, face, critical_on), picked), shocks)

    return merged((shot, one / len(faces)) for shot in shots())
