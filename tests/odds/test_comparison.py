from dataclasses import replace

import pytest

from armybuilder.odds.comparison import Loadout, Question, compare, shapes_in
from armybuilder.odds.loading import bundled_rulebook
from armybuilder.odds.orders import Firers, Gun
from armybuilder.odds.profiles import Situation, Weapon
from armybuilder.present.odds import wording

RULEBOOK = bundled_rulebook()
LEGIONARIES = Question(RULEBOOK.targets["legionaries"], Situation(range=6))
RIFLE = Weapon("Rifle", 24, 2, 3, None, 1)
PISTOL = Weapon("Pistol", 8, 1, 3, None, 1, ("Pistol",))
CANNON = Weapon("Cannon", 48, 1, 9, 2, 3)
FLAMER = Weapon("Flamer", None, 1, 4, None, 1, ("Template",))
MORTAR = Weapon("Mortar", 36, 1, 4, 5, 1, ('Blast (3")',))


def armed(*guns, models=3, rules=()):
    held = tuple(gun if isinstance(gun, Gun) else Gun((gun,)) for gun in guns)
    return Firers(models, 3, rules, held)


def row_of(*firers, question=LEGIONARIES, **details):
    return compare([Loadout("Unit", firers, 50, **details)], question, RULEBOOK)[0]


def fired(*firers, **details):
    return [salvo.rolls[:2] for salvo in row_of(*firers, **details).odds.salvos]


def test_the_assumed_coverage_decides_the_ranking():
    loadouts = [Loadout(weapon.name, (armed(weapon),), 80) for weapon in (FLAMER, CANNON)]

    def best(models):
        question = replace(LEGIONARIES, assumed={"Template": models})
        return compare(loadouts, question, RULEBOOK)[0].loadout.name

    assert (best(2), best(3)) == ("Cannon", "Flamer")


def test_no_more_models_are_covered_than_the_target_has():
    question = replace(LEGIONARIES, assumed={"Template": 50})
    odds = row_of(armed(FLAMER, models=1), question=question).odds
    assert odds.expected("hits") == pytest.approx(10)


def test_a_marker_on_a_lone_model_uses_its_base():
    question = Question(RULEBOOK.targets["dreadnought"])
    row = row_of(armed(MORTAR, models=1), question=question)
    assert row.odds.expected("hits") == pytest.approx(1 / 2 + 1 / 2 * 2 / 6)
    assert row.total == pytest.approx(row.odds.expected_wounds_lost)
    shapes = shapes_in(row.loadout.firers, RULEBOOK)
    assert "60 mm" in wording.assumption_line(shapes, {}, question.target, RULEBOOK)


def test_a_model_fires_its_best_weapon_and_profile():
    assert fired(armed(PISTOL, Gun((RIFLE, CANNON)))) == [("Cannon", 3)]


def test_two_pistols_fire_together_but_a_third_does_not():
    assert fired(armed(Gun((PISTOL,), 3))) == [("Pistol", 6)]


def test_a_vehicle_fires_everything():
    tank = armed(CANNON, Gun((RIFLE,), 2), models=1, rules=("Vehicle",))
    assert fired(tank) == [("Cannon", 1), ("Rifle", 2)]


def test_a_sergeant_joins_the_fire_group_of_his_troop():
    assert fired(armed(MORTAR), armed(MORTAR, models=1, rules=("Sergeant",))) == [("Mortar", 4)]


def test_the_rest_of_the_unit_fires_only_when_asked():
    others = {"others": (armed(RIFLE),)}
    assert fired(armed(CANNON), **others) == [("Cannon", 3)]
    everyone = replace(LEGIONARIES, whole_unit=True)
    assert fired(armed(CANNON), question=everyone, **others) == [("Cannon", 3), ("Rifle", 3)]


def test_a_free_unit_has_no_figure_per_point():
    assert row_of(armed(CANNON)).per_100_points == pytest.approx(2.5)
    (row,) = compare([Loadout("Free", (armed(CANNON),), 0)], LEGIONARIES, RULEBOOK)
    assert row.per_100_points is None


def test_remarks_name_all_that_the_figures_leave_out():
    weapon = replace(RIFLE, rules=("Combi", "Overload (1)"))
    row = row_of(armed(weapon, rules=("Marksman",)), unavailable="needs Gene-crafted")
    assert wording.remarks(row) == [
        "needs Gene-crafted",
        "not modelled: Combi",
        "1.00 hits on the firers",
    ]
    assert wording.unmodelled_lines([row]) == ["Attackers' rules not modelled: Marksman."]


def test_percentages_keep_the_unlikely_apart_from_the_impossible():
    shown = [wording.percent(chance) for chance in (0, 0.001, 0.5, 0.999, 1)]
    assert shown == ["0%", "<1%", "50%", ">99%", "100%"]


def test_firing_protocols_allow_the_best_few_weapons():
    robot = armed(PISTOL, RIFLE, CANNON, rules=("Firing Protocols (2)",))
    assert fired(robot) == [("Cannon", 3), ("Rifle", 3)]


def test_cavalry_takes_no_cover():
    def casualties(kind):
        target = replace(LEGIONARIES.target, rules=(kind,))
        return row_of(armed(CANNON), question=Question(target, Situation(cover=4))).total

    assert casualties("Cavalry") == pytest.approx(2 * casualties("Infantry"))
