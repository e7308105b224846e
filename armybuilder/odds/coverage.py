"""How many models a blast marker touches, where it is placed and after it has moved."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Protocol

from armybuilder.odds.dice import CERTAIN, Chance, merged

MM_PER_INCH = Fraction(254, 10)


class Coverage(Protocol):
    def touched(self, marker: float, moved: int) -> Mapping[int, Chance]:
        """Models under a marker so many inches across that moved so far in a random direction."""


@dataclass(frozen=True, slots=True)
class Counts:
    """Stated numbers: entry d is the models touched after d inches, and none beyond the last."""

    by_distance: tuple[int, ...]

    def touched(self, marker: float, moved: int) -> Mapping[int, Chance]:
        return {self.by_distance[moved] if moved < len(self.by_distance) else 0: CERTAIN}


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


@dataclass(frozen=True, slots=True)
class Grid:
    """Round bases in ranks, `gap` inches apart; the marker starts on one of them (from 1)."""

    base_mm: float
    gap: float
    rows: int
    columns: int
    aim_row: int
    aim_column: int

    def touched(self, marker: float, moved: int) -> Mapping[int, Chance]:
        radius = float(base_radius(self.base_mm))
        reach = marker / 2 + radius
        pitch = 2 * radius + self.gap
        centres = [
            ((column - self.aim_column) * pitch, (row - self.aim_row) * pitch)
            for row in range(1, self.rows + 1)
            for column in range(1, self.columns + 1)
        ]

        def count(direction: float) -> int:
            landing = (moved * math.cos(direction), moved * math.sin(direction))
            return sum(math.dist(landing, centre) <= reach for centre in centres)

        # The count changes only in a direction where the marker's edge meets a base's edge.
        turns = {0, math.tau}
        for centre in centres:
            turns.update(_grazing_directions(centre, moved, reach))
        return merged(
            (count((start + end) / 2), (end - start) / math.tau)
            for start, end in pairwise(sorted(turns))
        )


def base_radius(base_mm: float) -> Fraction:
    """In inches."""
    return Fraction(base_mm) / MM_PER_INCH / 2


def _grazing_directions(centre: tuple[float, float], moved: int, reach: float) -> list[float]:
    distance = math.hypot(*centre)
    if not distance or not moved:
        return []
    cosine = (distance**2 + moved**2 - reach**2) / (2 * distance * moved)
    if abs(cosine) > 1:
        return []
    bearing = math.atan2(centre[1], centre[0])
    return [(bearing + side * math.acos(cosine)) % math.tau for side in (-1, 1)]
