"""What there is to cross off on a unit's card."""

from collections import Counter
from typing import NamedTuple

from armybuilder.present.units import PlayedUnit, stats_of

# How catalogues head the column that damage is taken from.
_HULL_HEADINGS = ("hp", "hull points")
_WOUND_HEADINGS = ("w", "wounds", "health")


class Track(NamedTuple):
    label: str
    models: int
    each: int  # Wounds or Hull Points.


def tracks_of(unit: PlayedUnit) -> list[Track]:
    """Models of one Wound share a track; each tougher kind has its own."""
    counts: Counter[tuple[str, bool, int]] = Counter()
    for model in unit.view.models:
        hull, each = _damage_taken(stats_of(unit.view, model))
        counts[model.name if hull or each > 1 else "", hull, each] += model.count
    if not counts and (stats := stats_of(unit.view, None)):
        counts["", *_damage_taken(stats)] = 1
    tracks = []
    for (name, hull, each), models in counts.items():
        label = "Hull Points" if hull else "Wounds" if each > 1 else "Casualties"
        tracks.append(Track(name if name and len(counts) > 1 else label, models, each))
    return tracks


def _damage_taken(stats: dict[str, str]) -> tuple[bool, int]:
    for heading, value in stats.items():
        if heading.casefold() in (*_HULL_HEADINGS, *_WOUND_HEADINGS) and value.isdecimal():
            return heading.casefold() in _HULL_HEADINGS, max(1, int(value))
    return False, 1
