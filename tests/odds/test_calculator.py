"""Single rules, with results small enough to check by hand."""

from dataclasses import replace
from fractions import Fraction

import pytest

from armybuilder.odds.calculator.shooting import shoot
from armybuilder.odds.coverage import LoneModel, Thinning
from armybuilder.odds.dice import fails_check
from armybuilder.odds.loading import bundled_rulebook
from armybuilder.odds.profiles import Armour, FireGroup, Situation, Target, Weapon
from tests.odds.formations import Counts, Grid

DUMMY = Target("Dummy", wounds=9, toughness=4)
TANK = Target("Tank", wounds=9, armour=Armour(12, 10, 8), rules=("Vehicle",))
AUTOMATIC = 10  # this Ballistic Skill always scores a Critical Hit


def gun(*rules, **changes):
    return replace(Weapon("Gun", 24, 1, 4, None, 1, rules), **changes)


def fire(weapon, target=DUMMY, firers=1, skill=3, firer_rules=(), **situation):
    group = FireGroup(weapon, firers, skill, firer_rules, Counts((1,)), (1,) * firers)
    return shoot([group], target, Situation(**situation), bundled_rulebook(), exact=True)


@pytest.mark.parametrize(
    ("weapon", "situation", "reason"),
    [
        (gun(), {"range": 25}, 'out of range (24")'),
        (gun("Ordnance (R)"), {"range": 49}, 'out of range (48")'),
        (gun("Ordnance (R)"), {"range": 25, "stationary": False}, 'out of range (24")'),
        (gun("Template", range=None), {"range": 9}, 'out of range (8")'),
        (gun("Template (Hellstorm)", range=None), {"range": 17}, 'out of range (16")'),
        (gun("Minimum Range (20)"), {}, 'too close (from 20")'),
        (gun(minimum_range=19), {}, 'too close (from 19")'),
        (gun(), {"in_sight": False}, "needs line of sight"),
        (gun(range=None), {}, "no range"),
    ],
)
def test_a_weapon_that_cannot_fire_says_why(weapon, situation, reason):
    odds = fire(weapon, **situation)
    assert odds.silent == {"Gun": reason}
    assert not odds.salvos
    assert odds.wounds_lost[0] == 1


def test_unknown_rules_and_senseless_brackets_are_named():
    weapon = gun("Combi", "Heavy (Q)", "Blast", "Stun", "Shock (Sad)", "Limited (1)", "heavy (fp)")
    target = replace(DUMMY, rules=("Infantry", "Void Shields (2)", "Feel No Pain"))
    odds = fire(weapon, target, firer_rules=("Bulky (2)", "Marksman"))
    assert odds.not_modelled.weapons == ("Combi", "Heavy (Q)", "Blast", "Stun", "Shock (Sad)")
    assert odds.not_modelled.target == ("Void Shields (2)", "Feel No Pain")
    assert odds.not_modelled.attackers == ("Marksman",)
    assert odds.expected("hits") == 1


def test_doubling_comes_before_adding():
    assert fire(gun("Heavy (FP)", "Ordnance (FP)", firepower=3)).expected("hits") == Fraction(7, 2)


def test_one_rule_can_raise_two_characteristics():
    odds = fire(gun("Heavy (FP & AP)"), replace(DUMMY, save=6))
    assert odds.expected("unsaved") == Fraction(1, 2)


def test_a_stable_firer_keeps_its_bonus_on_the_move_but_not_under_a_status():
    moved = {"firer_rules": ("Stable",), "stationary": False}
    assert fire(gun("Heavy (FP)"), **moved).expected("hits") == 1
    assert fire(gun("Heavy (FP)"), **moved, firer_statuses=("Pinned",)).expected("hits") == 0.5


def test_spare_damage_is_lost():
    odds = fire(gun(damage=1), Target("Pair", wounds=3, models=2), firers=3, skill=AUTOMATIC)
    assert odds.wounds_lost == (0, 0, 0, 0, 0, 1, 0)


def test_a_second_fire_group_finishes_the_hurt_model_first():
    groups = [FireGroup(gun(damage=damage), 1, AUTOMATIC) for damage in (1, 5)]
    target = Target("Pair", wounds=3, models=2)
    assert shoot(groups, target, Situation(), bundled_rulebook()).casualties == (0, 1, 0)


def test_fire_from_out_of_sight_strikes_the_side():
    weapon = gun("Barrage (1)", strength=6)
    assert fire(weapon, TANK).expected("wounds") == 0
    assert fire(weapon, TANK, in_sight=False).expected("wounds") == Fraction(1, 6)
    assert fire(weapon, TANK, facing="rear").expected("wounds") == Fraction(1, 3)


def test_a_natural_one_fails_to_penetrate():
    assert fire(gun(strength=14), TANK).expected("wounds") == Fraction(5, 12)


def test_a_glancing_hit_that_repeats_a_held_status_costs_a_hull_point():
    odds = fire(gun(strength=6), replace(TANK, statuses=("Pinned",)))
    assert odds.expected_wounds_lost == Fraction(1, 12) * Fraction(1, 3)
    assert odds.status("Pinned") == 1


@pytest.mark.parametrize(
    ("value", "failures"),
    list(enumerate([36, 35, 35, 33, 30, 26, 21, 15, 10, 6, 3, 1, 1])),
)
def test_checks_follow_the_published_odds(value, failures):
    assert fails_check(value) == Fraction(failures, 36)


def test_the_default_marker_thins_out_with_distance():
    assert [next(iter(Thinning(3).touched(3, moved))) for moved in range(6)] == [3, 3, 2, 1, 0, 0]


@pytest.mark.parametrize("moved", range(7))
def test_a_grid_of_one_is_a_lone_model(moved):
    assert Grid(32, 1, 1, 1, 1, 1).touched(5, moved) == LoneModel(32).touched(5, moved)
