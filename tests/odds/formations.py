"""Models under a marker as the worked cases state them: by count, or by their places in ranks."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from armybuilder.odds.coverage import base_radius
from armybuilder.odds.dice import CERTAIN, Chance, merged


@dataclass(frozen=True, slots=True)
class Counts:
    """Stated numbers: entry d is the models touched after d inches, and none beyond the last."""

    by_distance: tuple[int, ...]

    def touched(self, marker: float, moved: int) -> Mapping[int, Chance]:
        return {self.by_distance[moved] if moved < len(self.by_distance) else 0: CERTAIN}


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


def _grazing_directions(centre: tuple[float, float], moved: int, reach: float) -> list[float]:
    distance = math.hypot(*centre)
    if not distance or not moved:
        return []
    cosine = (distance**2 + moved**2 - reach**2) / (2 * distance * moved)
    if abs(cosine) > 1:
        return []
    bearing = math.atan2(centre[1], centre[0])
    return [(bearing + side * math.acos(cosine)) % math.tau for side in (-1, 1)]
