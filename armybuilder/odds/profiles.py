"""What the calculator is told: who fires what, at whom, in which circumstances.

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
    """Unhurt, identical models; or, if it has `armour`, one vehicle with `wounds` Hull Points."""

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

    @property
    def is_vehicle(self) -> bool:
        return self.armour is not None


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
