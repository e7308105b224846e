"""What there is to cross off on a unit's card, or to count down on a phone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from armybuilder.present.units import PlayedUnit, stats_of

# How catalogues head the column that damage is taken from.
_HULL_HEADINGS = ("hp", "hull points")
_WOUND_HEADINGS = ("w", "wounds", "health")
_HULL_POINTS, _WOUNDS, _CASUALTIES = "Hull Points", "Wounds", "Casualties"
_MOST_COUNTED_APART = 12


class Track(NamedTuple):
    label: str
    models: int
    each: int  # Wounds or Hull Points.


class Tally(NamedTuple):
    label: str
    most: int
    per_model: int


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
        label = _HULL_POINTS if hull else _WOUNDS if each > 1 else _CASUALTIES
        tracks.append(Track(name if name and len(counts) > 1 else label, models, each))
    return tracks


def _damage_taken(stats: dict[str, str]) -> tuple[bool, int]:
    for heading, value in stats.items():
        if heading.casefold() in (*_HULL_HEADINGS, *_WOUND_HEADINGS) and value.isdecimal():
            return heading.casefold() in _HULL_HEADINGS, max(1, int(value))
    return False, 1


def tallies(tracks: Sequence[Track]) -> Iterator[Tally]:
    """The same to count down on a screen. Damage does not carry from one model to the next."""
    for label, models, each in tracks:
        if label == _CASUALTIES:
            yield Tally("Other models" if tracks[1:] else "Models", models, 1)
        elif models == 1 or models > _MOST_COUNTED_APART:
            yield Tally(label, models * each, each)
        else:
            name = "Model" if label in (_HULL_POINTS, _WOUNDS) else label
            yield from (Tally(f"{name} {n}", each, each) for n in range(1, models + 1))
