"""Each melee rule on small invented units, with figures that can be worked by hand."""

from dataclasses import replace
from fractions import Fraction as F

import pytest

from armybuilder.odds.calculator.charge import charge
from armybuilder.odds.calculator.combat import fight
from armybuilder.odds.calculator.shooting import shoot
from armybuilder.odds.calculator.strike import strike
from armybuilder.odds.calculator.strikers import to_hit
from armybuilder.odds.dice import fails_check
from armybuilder.odds.loading import bundled_rulebook
from armybuilder.odds.orders import ready
from armybuilder.odds.profiles import (
    Armour,
    FireGroup,
    MeleeWeapon,
    Side,
    Situation,
    Target,
    Weapon,
)

RULEBOOK = bundled_rulebook()
MAN = Target("Man", rules=("Infantry",))
TANK = Target("Tank", 9, armour=Armour(14, 14, 10), rules=("Vehicle",))
KRAK = MeleeWeapon("Krak", "-3", "1", "6", 4, 2, ("Detonation",))
LANCE = MeleeWeapon("Lance", "+2", "0", "+3", 3, 2, ("Impact (AM)",))
HARMLESS = replace(MAN, attacks=0)


def armed(*rules, unit=MAN, **columns):
    return replace(unit, melee_weapons=(MeleeWeapon("Blade", rules=rules, **columns),))


def having(unit, *rules):
    return replace(unit, rules=(*unit.rules, *rules))


def mixed(*kinds):
    return replace(kinds[0], models=sum(kind.models for kind in kinds), kinds=kinds)


def struck(unit, target=MAN, **side):
    return strike(Side(unit, **side), target, RULEBOOK, exact=True)


def fought(first, second, **side):
    return fight(Side(first, **side), Side(second), RULEBOOK, exact=True)


@pytest.mark.parametrize(
    ("skill", "row"), [(1, "4666666666"), (4, "2234555666"), (7, "2223334555"), (10, "2222233334")]
)
def test_the_weapon_skill_table(skill, row):
    assert "".join(str(to_hit(skill, other, RULEBOOK)) for other in range(1, 11)) == row


@pytest.mark.parametrize(
    ("side", "statuses", "attacks"),
    [
        ({"charged": True}, (), 2),
        ({}, (), 1),
        ({"charged": True, "disordered": True}, (), 1),
        ({"charged": True}, ("Stunned",), 1),
    ],
)
def test_impact_needs_a_charge_in_good_order(side, statuses, attacks):
    unit = replace(having(MAN, "Impact (A)"), statuses=statuses)
    assert struck(unit, **side).expected("hits") == F(attacks, 2)


def test_a_models_impact_is_lost_under_a_bare_number():
    unit = armed(unit=having(MAN, "Impact (A)"), attacks="1")
    assert struck(unit, charged=True).expected("hits") == F(1, 2)


def test_any_status_sets_the_step_to_one_which_is_before_a_power_fist():
    fist = armed(initiative="-4", strength="+4")
    assert fought(replace(MAN, statuses=("Pinned",)), fist).second.inflicts["hits"] == F(3, 8)


@pytest.mark.parametrize(
    ("rule", "toughness", "wounding"),
    [
        ("Hatred (Infantry)", 4, 4),
        ("Hatred (Infantry)", 2, 5),
        ("Hatred (Infantry)", 8, 0),
        ("Hatred (Cavalry)", 4, 3),
        ("Hatred (all but Automata)", 4, 4),
        ("Hatred (all but Infantry)", 4, 3),
        ("Hatred (Psykers)", 4, 4),
        ("Poisoned (3+)", 9, 4),
    ],
)
def test_rules_that_change_the_wound_roll(rule, toughness, wounding):
    target = replace(MAN, toughness=toughness, traits=("Psyker",))
    assert struck(armed(rule), target).expected("wounds") == F(wounding, 12)


@pytest.mark.parametrize(("bulk", "enemies", "attacks"), [(1, 1, 1), (1, 2, 3), (2, 2, 1)])
def test_reaping_blow_counts_bulky_models(bulk, enemies, attacks):
    unit = armed("Reaping Blow (2)", unit=having(MAN, f"Bulky ({bulk})"))
    assert struck(unit, replace(MAN, models=enemies)).expected("hits") == F(attacks, 2)


def test_force_doubles_on_a_passed_check_and_names_its_risk():
    odds = struck(armed("Force (D)"), replace(MAN, wounds=3))
    assert odds.expected_wounds_lost == F(1, 4) * (2 - fails_check(7))
    assert odds.not_modelled.weapons == ("Perils of the Warp",)


def test_a_random_number_of_attacks():
    assert struck(armed(attacks="6+D3")).expected("hits") == 4


def test_feel_no_pain_works_but_shrouded_and_shooting_checks_do_not():
    assert struck(MAN, having(MAN, "Feel No Pain (4+)")).expected("unsaved") == F(1, 8)
    odds = struck(armed("Pinning (2)"), having(replace(MAN, wounds=2), "Shrouded (2+)"))
    assert (odds.expected("unsaved"), odds.any_status) == (F(1, 4), 0)


def test_vehicles_are_hit_in_the_rear_and_flyers_not_at_all():
    bane = armed("Armourbane", "Armour-breaker (4+)", strength="6")
    assert struck(bane, TANK).expected_wounds_lost == F(5, 6) * F(1, 2) * F(3, 2)
    assert struck(bane, having(TANK, "Flare Shield")).expected("glancing") == F(5, 36)
    assert struck(bane, having(TANK, "Flyer")).silent == {"Blade": "cannot be attacked in melee"}


def test_a_weapon_rule_on_the_model_works_with_its_weapon():
    odds = struck(armed(unit=having(MAN, "Heavy", "Armour-breaker (4+)"), strength="9"), TANK)
    assert odds.expected_wounds_lost == F(5, 6) * F(5, 6) * F(3, 2)
    assert odds.not_modelled == ((), (), ())


def test_a_vehicle_strikes_no_blow_and_is_never_routed():
    combat = fought(replace(MAN, models=2, melee_weapons=(KRAK,)), TANK)
    assert (combat.first.expected_casualties, combat.first.wins, combat.second.routed) == (0, 1, 0)


@pytest.mark.parametrize(
    ("target", "charged", "weapon"),
    [(TANK, False, "Krak"), (MAN, True, "Lance"), (MAN, False, "Basic close combat weapon")],
)
def test_a_model_takes_its_best_usable_weapon_or_else_the_basic_one(target, charged, weapon):
    side = ready(Side(replace(MAN, melee_weapons=(KRAK, LANCE)), charged), target, RULEBOOK)
    assert strike(side, target, RULEBOOK).salvos[0].rolls.weapon == weapon


def test_only_the_engaged_strike_and_the_leader_is_among_them():
    unit = mixed(replace(MAN, models=9), armed(unit=having(MAN, "Sergeant"), initiative="-3"))
    assert [salvo.rolls[:2] for salvo in struck(unit, engaged=3).salvos] == [
        ("Basic close combat weapon", 2),
        ("Blade", 1),
    ]


def test_a_leader_takes_wounds_last_unless_he_is_picked_out():
    unit = mixed(replace(MAN, models=2), replace(having(MAN, "Sergeant"), save=2))
    assert struck(MAN, unit).expected_casualties == F(1, 4)
    assert struck(armed("Precision (4+)"), unit).expected_casualties == F(1, 24)


def test_shots_reach_a_leaders_better_save_once_his_troops_are_gone():
    unit = mixed(MAN, replace(having(MAN, "Sergeant"), save=4))
    group = FireGroup(Weapon("Gun", 24, 2, 4, None, 1), 1, 3)
    odds = shoot([group], unit, Situation(), RULEBOOK, exact=True)
    assert odds.destroyed == F(1, 4) * F(1, 8)


def test_shots_strike_a_crewed_gun_and_blows_its_crew():
    crew = having(MAN, "Rapier Crew")
    unit = mixed(crew, replace(crew, name="Gun", toughness=6, wounds=2))
    group = FireGroup(Weapon("Gun", 24, 1, 4, None, 1), 1, 3)
    assert shoot([group], unit, Situation(), RULEBOOK, exact=True).wounds_lost[1] == F(1, 12)
    assert struck(MAN, unit).destroyed == F(1, 4)


@pytest.mark.parametrize(
    ("rules", "statuses", "check"),
    [
        (("Vexilla",), (), 6),
        (("Legion standard",), (), 5),
        (("Vexilla", "Fear (2)"), (), 4),
        (("Imperialis Provosts", "Irregulars"), ("Pinned",), 5),
        (("Imperialis Provosts", "Irregulars"), (), None),
        (("Imperialis Provosts", "Irregulars", "Expendable (1)"), ("Pinned",), None),
        (("Militia Vexilla", "Bulky (3)"), (), None),
    ],
)
def test_what_scores_and_what_the_loser_checks_on(rules, statuses, check):
    combat = fought(having(HARMLESS, *rules), replace(HARMLESS, statuses=statuses))
    assert combat.second.routed == (fails_check(check) if check else 0)


def test_a_walker_counts_as_its_wounds_and_automata_are_never_routed():
    walker = replace(HARMLESS, wounds=3, rules=("Walker",))
    combat = fought(walker, replace(HARMLESS, models=2, rules=("Automata",)))
    assert (combat.first.wins, combat.second.routed) == (1, 0)


def test_the_unmourned_score_nothing():
    levy = having(replace(HARMLESS, models=3), "Rite of Pure Thought")
    assert fought(MAN, levy).second.wins == 1


def test_both_being_wiped_out_is_a_tie():
    combat = fought(MAN, MAN)
    assert (combat.first.wins, combat.tie) == (F(3, 16), F(10, 16))


@pytest.mark.parametrize(
    ("changes", "distance", "in_36"),
    [
        ({}, 4, 36),
        ({}, 6.5, 27),
        ({}, 9, 11),
        ({}, 10, 0),
        ({"rules": ("Heavy",)}, 7, 11),
        ({"rules": ("Fast (2)",)}, 11, 11),
        ({"statuses": ("Stunned",)}, 6, 11),
        ({"statuses": ("Pinned",)}, 1, 0),
        ({"movement": 16, "rules": ("Fast (2)",)}, 13, 0),
    ],
)
def test_the_chance_of_a_charge(changes, distance, in_36):
    assert charge(Side(replace(MAN, **changes)), distance, RULEBOOK).chance == F(in_36, 36)
