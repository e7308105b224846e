"""Where one blast marker lands, under the Heresy's rules or the classic ordnance rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from armybuilder.odds.coverage import base_radius
from armybuilder.odds.dice import CERTAIN, Chance, dice_total, fails_check, merged, passes
from armybuilder.odds.rulebook import Rulebook


class Procedure(StrEnum):
    DIRECT = "direct"  # Heresy: a failed hit roll always moves the marker
    INDIRECT = "indirect"  # Heresy: no hit roll, and the scatter die decides
    CLASSIC = "classic"  # a failed hit roll, if one is made, loses the shot; then the scatter die


@dataclass(frozen=True, slots=True)
class MarkerShot:
    """One attack with the marker centred on a lone round base."""

    procedure: Procedure
    marker: float  # inches across
    base_mm: float
    distance_dice: int = 1
    to_hit: int | None = None  # None where no hit roll is made
    vehicle: bool = False


@dataclass(frozen=True, slots=True)
class Landing:
    distances: Mapping[int, Chance]  # inches moved; what is missing from 1 is `lost`
    hit_at: Mapping[int, Chance]  # the chance that the model is hit, once the marker lies there
    lost: Chance
    aim_point_covered: Chance

    @property
    def model_hit(self) -> Chance:
        return sum(chance * self.hit_at[moved] for moved, chance in self.distances.items())


def direct_scatter(dice: int = 1) -> Mapping[int, Chance]:
    """Inches moved after a miss: a HIT face only lends its small arrow."""
    return dice_total(dice)


def indirect_scatter(dice: int, rulebook: Rulebook) -> dict[int, Chance]:
    return _stays_or_moves(Fraction(rulebook.dice.scatter_hit_faces, 6), dice_total(dice))


def landing(shot: MarkerShot, rulebook: Rulebook) -> Landing:
    on_target = CERTAIN if shot.to_hit is None else passes(shot.to_hit)
    lost = Fraction(0)
    if shot.procedure is Procedure.DIRECT:
        distances = _stays_or_moves(on_target, direct_scatter(shot.distance_dice))
    else:
        distances = indirect_scatter(shot.distance_dice, rulebook)
    if shot.procedure is Procedure.CLASSIC:
        distances = merged((moved, on_target * chance) for moved, chance in distances.items())
        lost = 1 - on_target
    return Landing(
        distances=distances,
        hit_at={moved: _hit_at(shot, moved, rulebook) for moved in distances},
        lost=lost,
        aim_point_covered=sum(p for moved, p in distances.items() if 2 * moved <= shot.marker),
    )


def classic_pinning(leadership: int, rulebook: Rulebook) -> Chance:
    """The chance that a unit which lost a model to an ordnance barrage is pinned.

    That game's test is a plain 2D6 at or under the value, without the Heresy's doubles.
    """
    value = leadership - rulebook.classic.pinning_modifier
    return sum(chance for total, chance in dice_total(2).items() if total > value)


def heresy_pinning(cool: int, penalty: int) -> Chance:
    """The chance that a unit which was wounded by a Pinning (X) weapon is Pinned."""
    return fails_check(cool - penalty)


def _stays_or_moves(stays: Fraction, distances: Mapping[int, Chance]) -> dict[int, Chance]:
    moves = ((moved, (1 - stays) * chance) for moved, chance in distances.items())
    return merged([(0, stays), *moves])


def _hit_at(shot: MarkerShot, moved: int, rulebook: Rulebook) -> Fraction:
    marker, base = Fraction(shot.marker) / 2, base_radius(shot.base_mm)
    if moved > marker + base:
        return Fraction(0)
    if shot.procedure is Procedure.CLASSIC and not shot.vehicle and moved + base > marker:
        return passes(rulebook.classic.partly_covered_hit_on)
    return CERTAIN
