from fractions import Fraction

import pytest

from armybuilder.odds.loading import bundled_rulebook
from armybuilder.odds.scatter import (
    MarkerShot,
    Procedure,
    classic_pinning,
    heresy_pinning,
    landing,
)


@pytest.mark.parametrize("procedure", Procedure)
@pytest.mark.parametrize("dice", [0, 1, 3])
def test_every_shot_lands_or_is_lost(procedure, dice):
    lands = landing(MarkerShot(procedure, 5, 32, dice, to_hit=5), bundled_rulebook())
    assert sum(lands.distances.values()) + lands.lost == 1
    assert lands.lost == (Fraction(2, 3) if procedure is Procedure.CLASSIC else 0)


def test_a_partly_covered_vehicle_is_always_hit_under_the_classic_rules():
    model, vehicle = (
        landing(MarkerShot(Procedure.CLASSIC, 5, 100, vehicle=vehicle), bundled_rulebook())
        for vehicle in (False, True)
    )
    assert (model.hit_at[4], vehicle.hit_at[4], vehicle.hit_at[5]) == (Fraction(1, 2), 1, 0)


def test_each_game_takes_its_own_test_against_pinning():
    assert classic_pinning(8, bundled_rulebook()) == heresy_pinning(8, 1) == Fraction(5, 12)
    assert (classic_pinning(2, bundled_rulebook()), heresy_pinning(2, 1)) == (1, Fraction(35, 36))
