"""Models of one kind with the melee weapon that they have chosen: final values, and their dice."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from armybuilder.odds.calculator.line import UNHURT, Line
from armybuilder.odds.calculator.salvo import Rolls, Salvo, Shot, Volley
from armybuilder.odds.calculator.wounding import MISS, Blow, Hit, kind_of_hit
from armybuilder.odds.dice import FACES, NEVER, Chance, fails_check, merged
from armybuilder.odds.meanings import ModelMechanism, WeaponMechanism
from armybuilder.odds.mechanisms import WeaponRules, weapon_rules
from armybuilder.odds.modifiers import Modifier, modifier
from armybuilder.odds.profiles import MeleeWeapon, Side, Target
from armybuilder.odds.rulebook import Rulebook, split_rule


class Facts(NamedTuple):
    """What the dice depend on that can change between Initiative Steps."""

    weapon_skill: int  # the target's
    toughness: int
    outnumbered: bool


@dataclass(frozen=True, slots=True)
class Strikers:
    """Equal strikers form one Strike Group, whichever kind of model they are."""

    weapon: MeleeWeapon
    rules: WeaponRules  # with those of the wielder
    initiative: int
    weapon_skill: int
    attacks: int
    attacks_die: int
    strength: int
    ap: int | None
    damage: int
    willpower: int  # 0 unless the weapon asks for a check

    def attacks_each(self, outnumbered: bool) -> int:
        more = self.rules.values.get(WeaponMechanism.ATTACKS_WHEN_OUTNUMBERED, 0)
        return self.attacks + more * outnumbered

    def why_not(self, enemy: Line, outnumbered: bool) -> str | None:
        """Why no blow is struck, if none is."""
        if enemy.has(ModelMechanism.OUT_OF_REACH):
            return "cannot be attacked in melee"
        if self.weapon_skill < 1:
            return "no Weapon Skill"
        if WeaponMechanism.DEMOLITION in self.rules.values and any(
            kind.movement and not kind.is_vehicle for kind in enemy.kinds
        ):
            return "only against vehicles and the immobile"
        if not self.attacks_each(outnumbered) and not self.attacks_die:
            on_charge = self.rules.named_by(WeaponMechanism.ADD_ON_CHARGE)
            return "only on the charge" if "attacks_modifier" in on_charge else "no attacks"
        return None

    def salvo(self, models: int, enemy: Line, facts: Facts, one: Chance) -> Salvo:
        needed = to_hit(self.weapon_skill, facts.weapon_skill, enemy.rulebook)
        blows: dict[Hashable, Mapping[Blow, Chance]] = {}
        shots: list[tuple[Shot, Chance]] = []
        extra = range(1, self.attacks_die + 1) or range(1)
        for way, (strikers, chance) in enumerate(self._ways(enemy.rulebook, one)):
            blows[way] = strikers._one_attack(enemy, facts, needed, one)
            attacks = strikers.attacks_each(facts.outnumbered)
            shots += [(Shot(attacks + more, way), chance / len(extra)) for more in extra]
        dice = f"{self.attacks_each(facts.outnumbered)}"
        dice += f"+D{self.attacks_die}" if self.attacks_die else ""
        rolls = Rolls(self.weapon.name, models, dice, needed, self.weapon.rules, self.initiative)
        return Salvo(
            rolls, self._hit(enemy, facts), [Volley(one, models, merged(shots))], blows, one
        )

    def _ways(self, rulebook: Rulebook, one: Chance) -> Iterator[tuple["Strikers", Chance]]:
        """A wielder who may take a Willpower check always does."""
        doubled = self.rules.named_by(WeaponMechanism.DOUBLE_ON_WILLPOWER)
        fails = one * fails_check(self.willpower) if doubled else one
        yield self, fails
        if fails != 1:
            stronger = not doubled.isdisjoint(("melee_strength", "strength_modifier"))
            faster = not doubled.isdisjoint(("attacks", "attacks_modifier"))
            forced = replace(
                self,
                attacks=self.attacks * (1 + faster),
                strength=self.strength * (1 + stronger),
                ap=rulebook.dice.best_ap if "ap" in doubled else self.ap,
                damage=self.damage * (1 + ("damage" in doubled)),
            )
            yield forced, one - fails

    def _hit(self, enemy: Line, facts: Facts) -> Hit:
        hates = any(self.rules.hates((*kind.rules, *kind.traits)) for kind in enemy.kinds)
        facing = enemy.rulebook.melee.vehicle_facing
        values = (self.strength or None, self.ap, self.damage, self.rules)
        return Hit(*values, enemy, facts.toughness, facing, wound_bonus=hates)

    def _one_attack(
        self, enemy: Line, facts: Facts, needed: int, one: Chance
    ) -> dict[Blow, Chance]:
        rules, hit = self.rules, self._hit(enemy, facts)
        aimed = WeaponMechanism.ATTACKS_WHEN_OUTNUMBERED not in rules.values
        hitting = [face for face in FACES if face >= max(needed, 2)]
        outcomes = [(MISS, one * (6 - len(hitting)) / 6)]
        kinds = merged(
            ((kind_of_hit(rules, f), aimed and rules.triggers(WeaponMechanism.PICKS_VICTIM, f)), 1)
            for f in hitting
        )
        for (kind, picked), faces in kinds.items():
            blows = hit.blows(kind, picked, one) if self.strength else {Blow(): one}
            outcomes += [(blow, chance * faces / 6) for blow, chance in blows.items()]
        return merged(outcomes)


def strikers_of(kind: Target, weapon: MeleeWeapon, side: Side, enemy: Line) -> Strikers:
    rulebook = enemy.rulebook
    rules = weapon_rules((*weapon.rules, *_borne(kind.rules, rulebook)), rulebook.in_melee)
    raised = rules.named_by(WeaponMechanism.ADD_ON_CHARGE) if side.has_impetus else set()

    def final(column: str, own: int, characteristic: str, heading: str) -> int:
        change = modifier(column) or Modifier()
        return change.applied(own, characteristic in raised, heading in raised)

    initiative = final(weapon.initiative, kind.initiative, "initiative", "initiative_modifier")
    checks = rules.named_by(WeaponMechanism.DOUBLE_ON_WILLPOWER)
    ap = max(rulebook.dice.best_ap, (weapon.ap or NEVER) - 1) if "ap" in raised else weapon.ap
    return Strikers(
        weapon,
        rules,
        rulebook.melee.initiative_with_status if side.unit.statuses else initiative,
        0 if kind.is_vehicle else kind.weapon_skill + ("weapon_skill" in raised),
        final(weapon.attacks, kind.attacks, "attacks", "attacks_modifier"),
        (modifier(weapon.attacks) or Modifier()).die,
        final(weapon.strength, kind.strength, "melee_strength", "strength_modifier"),
        ap,
        weapon.damage + ("damage" in raised),
        kind.willpower - dread(enemy, UNHURT) if checks else 0,
    )


@lru_cache(maxsize=512)
def _borne(rules: tuple[str, ...], rulebook: Rulebook) -> tuple[str, ...]:
    """The model's own rules that work as a weapon's do, such as Impact."""
    of_models = {split_rule(name)[0] for name in rulebook.model_rules}
    known = rulebook.in_melee.weapon_rules.keys() - of_models
    return tuple(name for name in rules if split_rule(name)[0] in known)


def dread(line: Line, state: int) -> int:
    """What its living models take off an enemy's Leadership and Willpower."""
    pairs = zip(line.kind_rules, line.alive(state), strict=True)
    return max((r.values.get(ModelMechanism.FRIGHTENS, 0) for r, n in pairs if n), default=0)


def to_hit(attacker: int, target: int, rulebook: Rulebook) -> int:
    table = rulebook.melee.to_hit
    if attacker > target:
        return table.double if attacker >= 2 * target else table.higher
    if attacker < target:
        return table.half if 2 * attacker <= target else table.lower
    return table.equal
