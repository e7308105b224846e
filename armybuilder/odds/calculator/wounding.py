"""From one hit to its damage: the wound or penetration roll, the save and the mitigation roll."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from armybuilder.odds.calculator.attack import Attack
from armybuilder.odds.calculator.hitting import HitKind
from armybuilder.odds.dice import CERTAIN, FACES, NEVER, ONE_FACE, Chance, merged, passes
from armybuilder.odds.profiles import Armour
from armybuilder.odds.rulebook import ModelMechanism, WeaponMechanism


class Blow(NamedTuple):
    """What one hit comes to. Against a vehicle, to wound is to penetrate."""

    wounds: bool = False
    unsaved: bool = False
    damage: int = 0
    glances: bool = False


def blows(attack: Attack, kind: HitKind) -> dict[Blow, Chance]:
    if attack.target.armour is not None:
        return merged(_against_armour(attack, attack.target.armour, kind))
    return merged(_against_toughness(attack, kind))


def follow_up_unsaved(attack: Attack) -> Fraction:
    """The chance that an unsaved wound's follow-up hit (AP -, Damage 1) costs another Wound."""
    strength = attack.value(WeaponMechanism.FOLLOW_UP_HITS)
    if strength is None or attack.target.is_vehicle:
        return Fraction(0)
    return passes(_to_wound(attack, strength)) * _gets_through(attack, ap=None)


def _against_toughness(attack: Attack, kind: HitKind) -> Iterator[tuple[Blow, Chance]]:
    weapon = attack.weapon
    needed = _to_wound(attack, weapon.strength)
    if (poison := attack.value(WeaponMechanism.FIXED_WOUND_ROLL)) is not None:
        needed = min(needed, 6 if ModelMechanism.RESISTS_POISON in attack.target_rules else poison)
    rolled = kind is HitKind.PLAIN
    for face, chance in (dict.fromkeys(FACES, ONE_FACE) if rolled else {6: CERTAIN}).items():
        if rolled and face < max(needed, 2):
            yield Blow(), chance
            continue
        breaches = attack.triggers(WeaponMechanism.BEST_AP, face)
        extra = (kind is HitKind.CRITICAL) + attack.triggers(WeaponMechanism.EXTRA_DAMAGE, face)
        ap = attack.rulebook.dice.best_ap if breaches else weapon.ap
        yield from _saved_or_not(attack, ap, weapon.damage + extra, chance)


def _against_armour(attack: Attack, armour: Armour, kind: HitKind) -> Iterator[tuple[Blow, Chance]]:
    weapon, situation = attack.weapon, attack.situation
    armour_value: int = getattr(armour, situation.facing_struck)
    melta_range = attack.value(WeaponMechanism.CLOSE_RANGE_ANTI_TANK)
    melts = melta_range is not None and situation.range <= melta_range
    never_glances = melts or attack.value(WeaponMechanism.NEVER_GLANCES) is not None
    damage = weapon.damage * (2 if melts else 1) + (kind is HitKind.CRITICAL)
    for face in FACES:
        if face == 1 or weapon.strength is None or face + weapon.strength < armour_value:
            yield Blow(), ONE_FACE
        elif face + weapon.strength == armour_value and not never_glances:
            yield Blow(glances=True), ONE_FACE
        else:
            yield from _saved_or_not(attack, None, damage, ONE_FACE)


def _saved_or_not(
    attack: Attack, ap: int | None, damage: int, chance: Fraction
) -> Iterator[tuple[Blow, Chance]]:
    reduction = attack.target_rules.values.get(ModelMechanism.LESS_DAMAGE, 0)
    if damage and not attack.target.is_vehicle:
        damage = max(1, damage - reduction)
    through = chance * _gets_through(attack, ap)
    yield Blow(wounds=True), chance - through
    yield Blow(wounds=True, unsaved=True, damage=damage), through


def _to_wound(attack: Attack, strength: int | None) -> int:
    if strength is None:
        return NEVER
    table = attack.rulebook.dice.to_wound
    return table.get(min(strength - attack.target.toughness, max(table)), NEVER)


def _gets_through(attack: Attack, ap: int | None) -> Fraction:
    """The best one save, then the best one mitigation roll."""
    target = attack.target
    saves = [target.invulnerable, attack.situation.cover]
    if target.save and not target.is_vehicle and (ap is None or ap > target.save):
        saves.append(target.save)
    mitigations = [target.mitigation, attack.target_rules.values.get(ModelMechanism.MITIGATION)]
    return (1 - passes(_best(saves))) * (1 - passes(_best(mitigations)))


def _best(rolls: list[int | None]) -> int | None:
    return min((roll for roll in rolls if roll is not None), default=None)
