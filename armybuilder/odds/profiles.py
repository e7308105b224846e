"""What the calculators are told: who attacks whom, with what, in which circumstances.

A save or a roll is the number needed (3 is 3+), and None where there is none.
"""

from dataclasses import dataclass
from typing import Literal

from armybuilder.odds.coverage import Coverage

Facing = Literal["front", "side", "rear"]


@dataclass(frozen=True, slots=True)
class Weapon:
    """One ranged profile as printed, before any bonus for standing still."""

    name: str
    range: float | None  # None for a template
    firepower: int
    strength: int | None
    ap: int | None
    damage: int
    rules: tuple[str, ...] = ()
    minimum_range: float = 0


@dataclass(frozen=True, slots=True)
class MeleeWeapon:
    """One melee profile as printed: see `modifiers` for its first three columns."""

    name: str
    initiative: str = "I"
    attacks: str = "A"
    strength: str = "S"
    ap: int | None = None
    damage: int = 1
    rules: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class FireGroup:
    """Attacks that share a weapon profile and a Ballistic Skill."""

    weapon: Weapon
    firers: int
    ballistic_skill: int
    rules: tuple[str, ...] = ()  # the firers' types, sub-types and special rules
    coverage: Coverage | None = None  # for a marker
    under_templates: tuple[int, ...] = ()  # for a template: models touched, firer by firer


@dataclass(frozen=True, slots=True)
class Armour:
    front: int
    side: int
    rear: int


@dataclass(frozen=True, slots=True)
class Target:
    """Unhurt models; or, if it has `armour`, one vehicle with `wounds` Hull Points.

    A mixed unit lists its `kinds` of model, and its own values are then only a summary.
    """

    name: str
    wounds: int = 1
    models: int = 1
    toughness: int = 4
    armour: Armour | None = None
    save: int | None = None
    invulnerable: int | None = None
    mitigation: int | None = None
    leadership: int = 7
    cool: int = 7
    rules: tuple[str, ...] = ()
    statuses: tuple[str, ...] = ()
    base_mm: float | None = None
    movement: int = 6
    weapon_skill: int = 4
    strength: int = 4
    initiative: int = 4
    attacks: int = 1
    willpower: int = 7
    traits: tuple[str, ...] = ()
    melee_weapons: tuple[MeleeWeapon, ...] = ()
    kinds: tuple["Target", ...] = ()

    @property
    def is_vehicle(self) -> bool:
        return self.armour is not None


@dataclass(frozen=True, slots=True)
class Side:
    """A unit in a Combat. Each kind of model strikes with the first of its melee weapons."""

    unit: Target
    charged: bool = False
    disordered: bool = False  # whatever its statuses, as after disembarking
    engaged: int | None = None  # the most models that can strike; None for all
    only: MeleeWeapon | None = None  # if given, the blows of no other weapon are counted

    @property
    def has_impetus(self) -> bool:
        """Whether it gains what a charge gives. Any status makes a charge Disordered."""
        return self.charged and not self.disordered and not self.unit.statuses


@dataclass(frozen=True, slots=True)
class Situation:
    range: float = 18
    stationary: bool = True
    in_sight: bool = True
    cover: int | None = None
    facing: Facing = "front"
    firer_statuses: tuple[str, ...] = ()
    strafing_run: bool = False  # a Flyer making one is shot at with normal Ballistic Skill

    @property
    def facing_struck(self) -> Facing:
        return self.facing if self.in_sight else "side"
