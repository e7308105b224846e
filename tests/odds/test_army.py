"""The calculator on real units."""

import subprocess
import sys

import pytest

from armybuilder.engine import Choice, edits, evaluate, walk_controls
from armybuilder.files.errors import InputError
from armybuilder.odds.army.choices import weapon_choices
from armybuilder.odds.army.loadouts import armed_with, as_armed, as_target, loadouts_of
from armybuilder.odds.army.units import fielded, units_of
from armybuilder.odds.comparison import Question, compare, needs_whole_unit, shared_range
from armybuilder.odds.loading import bundled_rulebook
from armybuilder.odds.profiles import Armour, Situation
from tests.lists import bundled
from tests.odds.units import group_named, unit_named

RULEBOOK = bundled_rulebook()
LEGIONARIES = Question(RULEBOOK.targets["legionaries"], Situation(range=6))


def options(report, unit, heading):
    found = loadouts_of(report, unit.id, group_named(report, unit.id, heading), RULEBOOK)
    return {loadout.name: loadout for loadout in found}


def after_taking(report, unit, loadout):
    roster = armed_with(report.roster, report.catalogue, unit.id, loadout.arming)
    report = evaluate(roster, report.catalogue)
    return report, report.unit(unit.id)


def fired(loadout, question=LEGIONARIES):
    (row,) = compare([loadout], question, RULEBOOK)
    return {salvo.rolls.weapon: salvo.rolls.attackers for salvo in row.odds.salvos}


@pytest.mark.parametrize(
    ("name", "points", "per_100"),
    [
        ("Heavy flamer", 80, 5 / 2),
        ("Mortar", 80, 5 / 4),
        ("Missile launcher - Krak", 95, 25 / 19),
        ("Autocannon", 110, 35 / 22),
        ("Lascannon", 125, 1),
    ],
)
def test_the_fire_support_troop_matches_the_worked_comparison(name, points, per_100):
    loadout = options(*unit_named("Fire Support Troop"), "Heavy weapon")[name]
    (row,) = compare([loadout], LEGIONARIES, RULEBOOK)
    assert (loadout.points, row.per_100_points) == (points, pytest.approx(per_100))


def test_locked_weapons_are_compared_with_their_reason():
    found = options(*unit_named("Fire Support Troop", models=10), "Heavy weapon")
    assert "Gene-crafted" in found["Needle cannon"].unavailable
    assert {loadout.arming.count for loadout in found.values()} == {10}
    assert not needs_whole_unit(found.values())
    assert shared_range(found.values(), RULEBOOK) == 8


def test_final_characteristics_are_used():
    report, unit = unit_named("Fire Support Troop")
    setting, legacy = next(
        (setting, control)
        for setting in report.settings
        for control in walk_controls(report.sheet(setting.id))
        if isinstance(control, Choice) and control.name == "Legacy of the Great Crusade"
    )
    roster = edits.set_choices(report.roster, bundled(), setting.id, [legacy.path])
    skills = [
        options(each, each.unit(unit.id), "Heavy weapon")["Lascannon"].firers[0].ballistic_skill
        for each in (report, evaluate(roster, bundled()))
    ]
    assert skills == [3, 4]


def test_taking_an_option_gives_the_points_that_were_shown():
    report, unit = unit_named("Fire Support Troop", models=4)
    for name in ("Lascannon", "Mortar"):
        loadout = options(report, unit, "Heavy weapon")[name]
        report, unit = after_taking(report, unit, loadout)
        assert unit.points == loadout.points
        assert fired(as_armed(report, unit, RULEBOOK)) == {name: 4}
        assert [n for n, o in options(report, unit, "Heavy weapon").items() if o.taken] == [name]


def test_a_special_weapon_displaces_the_one_that_used_up_the_allowance():
    report, unit = unit_named("Infantry Troop")
    groups = weapon_choices(report.sheet(unit.id))
    heading = next(name for name, group in groups if "Flamer" in [c.name for c in group.choices])
    assert needs_whole_unit(options(report, unit, heading).values())
    report, unit = after_taking(report, unit, options(report, unit, heading)["Flamer"])
    meltagun = options(report, unit, heading)["Meltagun"]
    assert fired(meltagun) == {"Meltagun": 1}
    everyone = Question(LEGIONARIES.target, LEGIONARIES.situation, whole_unit=True)
    assert fired(meltagun, everyone) == {"Meltagun": 1, "Militia rifle": 19}


def test_a_hull_weapon_is_told_from_sponsons_of_the_same_kind():
    report, unit = unit_named("Militia Malcador Heavy Tank")
    hull = options(report, unit, "heavy bolter")["Hull (Front) Mounted multi-laser"]
    assert fired(hull) == {"Multi-laser": 1}
    everything = Question(LEGIONARIES.target, whole_unit=True)
    assert fired(hull, everything) == {"Multi-laser": 3, "Battlecannon": 1}


def test_units_become_targets():
    teams = as_target(*unit_named("Fire Support Troop"), RULEBOOK)
    assert (teams.models, teams.toughness, teams.wounds, teams.save) == (3, 3, 2, 5)
    assert "Heavy" in teams.rules
    tank = as_target(*unit_named("Militia Leman Russ Tank"), RULEBOOK)
    assert (tank.armour, tank.wounds) == (Armour(14, 13, 10), 6)
    assert "Third-Line" in tank.rules


def test_every_unit_can_shoot_and_be_shot_with_few_weapon_rules_left_out():
    left_out = set()
    for faction_id in bundled().factions:
        for listed in units_of(bundled(), faction_id):
            report, unit = fielded(bundled(), listed)
            loadouts = [as_armed(report, unit, RULEBOOK)]
            for _, group in list(weapon_choices(report.sheet(unit.id)))[-1:]:
                loadouts += loadouts_of(report, unit.id, group, RULEBOOK)
            question = Question(as_target(report, unit, RULEBOOK), Situation(range=6))
            for row in compare(loadouts, question, RULEBOOK):
                assert sum(row.distribution) == pytest.approx(1)
                named = (*row.odds.not_modelled.weapons, *row.loadout.unreadable)
                left_out.update(name.partition(" (")[0] for name in named)
    with_random_shots = {"Cursed Whispers", "Void Darts"}
    assert left_out <= {"Combi", "Force", "Perils of the Warp", *with_random_shots}


def test_a_crew_grows_a_whole_crew_at_a_time():
    assert unit_named("Rapier Troop", models=6)[1].model_count == 6
    with pytest.raises(InputError, match="cannot have 11 models"):
        unit_named("Fire Support Troop", models=11)


def test_asking_whether_to_offer_a_comparison_does_not_import_pydantic():
    code = "import sys, armybuilder.odds.army.choices; sys.exit('pydantic' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_classic_entries_are_labelled_and_never_linked():
    classic = [rule for rule in bundled().glossary.rules if rule.kind == "classic"]
    assert len(classic) == 3
    assert all("Warhammer 40,000" in rule.summary and not rule.linked for rule in classic)


@pytest.mark.parametrize("name", ["Force Commander", "Command Troop", "Ogryn Brute Troop"])
def test_no_option_of_a_weapon_choice_is_left_out(name):
    report, unit = unit_named(name)
    for _, group in weapon_choices(report.sheet(unit.id)):
        shown = {each.arming.path for each in loadouts_of(report, unit.id, group, RULEBOOK)}
        assert shown == {choice.path for choice in group.choices if not choice.hidden}
