"""From one hit to its damage: the wound or penetration roll, the save and the mitigation roll.

Shooting and melee both come through here.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from armybuilder.odds.calculator.line import Line
from armybuilder.odds.dice import FACES, NEVER, Chance, faces_passing, merged
from armybuilder.odds.meanings import ModelMechanism, WeaponMechanism
from armybuilder.odds.mechanisms import WeaponRules
from armybuilder.odds.profiles import Facing


class HitKind(IntEnum):
    PLAIN = 0
    RENDING = 1
    CRITICAL = 2


class Effect(NamedTuple):
    """What a wound does to each kind of model in the line: its chance, and the Wounds lost."""

    picked: bool
    by_kind: tuple[tuple[Chance, int], ...]


class Blow(NamedTuple):
    """What one attack comes to. Against a vehicle, to wound is to penetrate."""

    hits: bool = True
    wounds: bool = False
    unsaved: bool = False  # by the first model in the line
    glances: bool = False
    effect: Effect | None = None  # unless every kind of model would have stopped it
    turn: tuple[int, ...] = ()  # wounds are allocated in this order


MISS = Blow(hits=False)


@dataclass(frozen=True, slots=True)
class Hit:
    """A weapon's final values, and what they are rolled against."""

    strength: int | None
    ap: int | None
    damage: int
    rules: WeaponRules
    line: Line
    toughness: int
    facing: Facing
    cover: int | None = None
    wound_bonus: int = 0
    melts: bool = False

    @property
    def armour_value(self) -> int | None:
        armour = self.line.target.armour
        return int(getattr(armour, self.facing)) if armour else None

    @property
    def can_glance(self) -> bool:
        bane = self.melts or WeaponMechanism.NEVER_GLANCES in self.rules.values
        return not bane or self.line.has(ModelMechanism.ALWAYS_GLANCED)

    @property
    def to_wound(self) -> int:
        """The natural roll that wounds or penetrates; NEVER if there is none."""
        if (armour := self.armour_value) is not None:
            short = NEVER if self.strength is None else armour - self.strength + self.can_glance
            return min(max(short, 2), NEVER)
        needed = self._by_table(self.strength)
        if (poison := self.rules.values.get(WeaponMechanism.FIXED_WOUND_ROLL)) is not None:
            needed = min(needed, 6 if self.line.has(ModelMechanism.RESISTS_POISON) else poison)
        return max(needed, 2)

    @property
    def glances_on(self) -> int | None:
        if self.armour_value is None or self.strength is None or not self.can_glance:
            return None
        face = self.armour_value - self.strength
        return face if 2 <= face <= 6 else None

    def save(self, kind: int, ap: int | None) -> int | None:
        """The best one that this kind of model has."""
        model = self.line.kinds[kind]
        armoured = model.save and not model.is_vehicle and (ap is None or ap > model.save)
        return _best(model.invulnerable, self.cover, model.save if armoured else None)

    def mitigation(self, kind: int) -> int | None:
        by_rule = self.line.kind_rules[kind].values.get(ModelMechanism.MITIGATION)
        return _best(self.line.kinds[kind].mitigation, by_rule)

    def blows(self, kind: HitKind, picked: bool, one: Chance) -> dict[Blow, Chance]:
        picked = picked and len(self.line.kinds) > 1
        wounds = self._on_armour(kind) if self.line.target.is_vehicle else self._on_flesh(kind)
        faces = merged(wounds)  # in 36ths
        glancing = 6 * (self.glances_on is not None)
        outcomes = [
            (Blow(), one * (36 - glancing - sum(faces.values())) / 36),
            (Blow(glances=True), one * glancing / 36),
        ]
        for (ap, damage), share in faces.items():
            outcomes += self._saved_or_not(ap, damage, picked, one * share / 36, one)
        return merged(outcomes)

    def follow_up(self, one: Chance) -> Effect | None:
        """Of the further hit that each unsaved wound makes: AP -, Damage 1."""
        strength = self.rules.values.get(WeaponMechanism.FOLLOW_UP_HITS)
        if strength is None or self.line.target.is_vehicle:
            return None
        wounding = faces_passing(self._by_table(strength))
        return Effect(False, tuple((one * wounding * n / 216, 1) for n in self._through(None)))

    def _by_table(self, strength: int | None) -> int:
        """A bonus cannot lift a die past 6, so it never wounds what could not be wounded."""
        if strength is None:
            return NEVER
        table = self.line.rulebook.dice.to_wound
        needed = table.get(min(strength - self.toughness, max(table)), NEVER)
        return needed if needed == NEVER else needed - self.wound_bonus

    def _on_flesh(self, kind: HitKind) -> Iterator[tuple[tuple[int | None, int], int]]:
        rolled = kind is HitKind.PLAIN
        for face in range(self.to_wound, NEVER) if rolled else (6,):
            breaches = self.rules.triggers(WeaponMechanism.BEST_AP, face)
            shreds = self.rules.triggers(WeaponMechanism.EXTRA_DAMAGE, face)
            ap = _best(self.line.rulebook.dice.best_ap, self.ap) if breaches else self.ap
            yield (ap, self.damage + shreds + (kind is HitKind.CRITICAL)), 6 if rolled else 36

    def _on_armour(self, kind: HitKind) -> Iterator[tuple[tuple[int | None, int], int]]:
        damage = self.damage * (2 if self.melts else 1) + (kind is HitKind.CRITICAL)
        for face in FACES:
            breaks = self.rules.triggers(WeaponMechanism.ARMOUR_BREAKER, face)
            yield (None, damage + breaks), faces_passing(self.to_wound)

    def _saved_or_not(
        self, ap: int | None, damage: int, picked: bool, chance: Chance, one: Chance
    ) -> list[tuple[Blow, Chance]]:
        """The saves that every kind of model would make are taken out here. What is left of a
        better save is rolled once it is known who takes the wound.
        """
        through = self._through(ap)
        most = max(through)
        if not most:
            return [(Blow(wounds=True), chance)]
        by_kind = tuple((one * n / most, self._felt(damage, k)) for k, n in enumerate(through))
        effect = Effect(picked, by_kind) if damage else None
        turn = (picked, damage, ap != self.ap)
        return [
            (Blow(wounds=True), chance * (36 - most) / 36),
            (Blow(True, True, True, False, effect, turn), chance * through[0] / 36),
            (Blow(True, True, False, False, effect, turn), chance * (most - through[0]) / 36),
        ]

    def _through(self, ap: int | None) -> list[int]:
        """For each kind of model, in 36ths: one save fails, then one mitigation roll."""
        return [
            (6 - faces_passing(self.save(kind, ap))) * (6 - faces_passing(self.mitigation(kind)))
            for kind in range(len(self.line.kinds))
        ]

    def _felt(self, damage: int, kind: int) -> int:
        model = self.line.kinds[kind]
        if not model.is_vehicle:
            damage -= self.line.kind_rules[kind].values.get(ModelMechanism.LESS_DAMAGE, 0)
        return min(max(1, damage), model.wounds)


def kind_of_hit(rules: WeaponRules, face: int, critical_on: int = NEVER) -> HitKind:
    if face >= critical_on or rules.triggers(WeaponMechanism.CRITICAL_HIT, face):
        return HitKind.CRITICAL
    rends = rules.triggers(WeaponMechanism.AUTOMATIC_WOUND, face)
    return HitKind.RENDING if rends else HitKind.PLAIN


def _best(*rolls: int | None) -> int | None:
    return min((roll for roll in rolls if roll is not None), default=None)
