"""How many models a blast marker touches, where it is placed and after it has moved."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Protocol

from armybuilder.odds.dice import CERTAIN, Chance

MM_PER_INCH = Fraction(254, 10)


class Coverage(Protocol):
    def touched(self, marker: float, moved: int) -> Mapping[int, Chance]:
        """Models under a marker so many inches across that moved so far in a random direction."""


@dataclass(frozen=True, slots=True)
class Thinning:
    """So many models where placed and an inch away, thinning evenly to none past its width."""

    on_target: int

    def touched(self, marker: float, moved: int) -> Mapping[int, Chance]:
        share = min(1, max(0, (marker + 1 - moved) / marker))
        return {math.floor(self.on_target * share + 0.5): CERTAIN}


@dataclass(frozen=True, slots=True)
class LoneModel:
    """The marker starts centred on one round base."""

    base_mm: float

    def touched(self, marker: float, moved: int) -> Mapping[int, Chance]:
        return {int(moved <= Fraction(marker) / 2 + base_radius(self.base_mm)): CERTAIN}


def base_radius(base_mm: float) -> Fraction:
    """In inches."""
    return Fraction(base_mm) / MM_PER_INCH / 2
