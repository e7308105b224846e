from dataclasses import replace

import pytest

from armybuilder.engine import edits, evaluate
from armybuilder.files.errors import InputError
from armybuilder.formats.bridge.lists import convert
from armybuilder.sources.community.loading import load_community
from tests.formats.bridge.shapes import converted, militia, shape
from tests.formats.invented import write_heresy, write_skirmish


@pytest.fixture(scope="module")
def theirs(tmp_path_factory):
    return load_community(write_heresy(tmp_path_factory.mktemp("heresy")))


def crossed(army, theirs):
    """The list there, once it is known to lose nothing either way."""
    there, losses = converted(army.roster, army.catalogue, theirs)
    back, losses_back = converted(there, theirs, army.catalogue)
    assert (losses, losses_back, shape(back)) == ((), (), shape(army.roster))
    report = evaluate(there, theirs)
    assert report.points == army.report.points
    # These lists fill only the detachment that a test is about.
    assert all("needs at least one unit" in problem.message for problem in report.problems)
    return report


def held(report):
    return {node.key: node.number for node in report.tree.nodes if node.root}


def fire_support(army, weapon="Autocannon"):
    unit = army.add("Fire Support Troop", "Tactical Support")
    army.take(unit, weapon, count=3)
    return unit


def test_settings_detachments_names_and_notes_carry_over(theirs):
    army = militia("Feral Warriors", side="Traitor", limit=750)
    unit = fire_support(army)
    army.roster = edits.set_custom_name(army.roster, unit, "The Thumpers")
    for record in (None, unit, army.primary):
        army.roster = edits.set_note(army.roster, record, f"Note {record}")
    report = crossed(army, theirs)
    assert [force.key for force in report.tree.forces] == ["chart", "primary", "tactical"]
    assert (report.limit, report.roster.note) == (750, "Note None")
    assert held(report).keys() >= {"sides/sides-1", "origins/origins-0"}


def test_fixed_wargear_is_stored_there_and_not_here(theirs):
    army = militia()
    fire_support(army)
    assert held(crossed(army, theirs))["team-pistol"] == 3


def test_a_rifle_and_its_bayonet_are_one_choice_there(theirs):
    army = militia()
    army.take(army.add("Infantry Troop"), "Militia Infantry", "Bayonet", count=7)
    there = held(crossed(army, theirs))
    assert (there["mm/mm-0"], there["mm/mm-1"]) == (12, 7)


def test_a_prime_advantage_is_wrapped_there(theirs):
    army = militia()
    unit = army.add("Infantry Troop")
    army.take(unit, "Logistical Benefit")
    army.take(unit, "Logistical Benefit", "Support")
    paths = [node.path for node in crossed(army, theirs).tree.nodes]
    assert ("infantry-prime", "benefit", "lb") in paths


def test_a_gun_finds_its_mount_whether_on_the_model_or_the_unit(theirs):
    army = militia()
    tank = army.add("Militia Malcador Heavy Tank", "Armoured Phalanx")
    army.take(tank, "Hull (Front) Mounted heavy flamer")
    army.take(tank, "Two Sponson Mounted heavy bolters")
    army.take(tank, "Hull (Front) Mounted vanquisher cannon")
    there = held(crossed(army, theirs))
    assert there.keys() >= {"hull/hull-2", "sponsons/sponsons-0", "turret/turret-1"}


@pytest.mark.parametrize(
    ("detachment", "choice"), [("Armoured Phalanx", "unlock-1"), ("Tactical Support", "unlock-0")]
)
def test_a_commander_says_which_detachment_he_unlocks(theirs, detachment, choice):
    army = militia()
    army.add("Force Commander")
    army.detachment(detachment)
    assert f"unlock/{choice}" in held(crossed(army, theirs))


def test_a_lord_of_war_detachment_stands_beside_the_chart(theirs):
    army = militia()
    army.detachment("Lord of War Detachment")
    assert [force.key for force in crossed(army, theirs).roster.forces] == ["chart", "lords"]


def test_whatever_does_not_carry_over_is_listed(tmp_path):
    army = militia(mode="Zone Mortalis")
    army.add("Levy Troop")
    army.take(army.add("Infantry Troop"), "Militia vox")
    army.add("Grenadier Troop", "Storm Cadre")
    fire_support(army, "Lascannon")
    dearer = load_community(write_heresy(tmp_path, lascannon_points=30))
    assert convert(army.roster, army.catalogue, dearer).losses == (
        "This data has no chart for Zone Mortalis games.",
        "Storm Cadre (Imperialis Militia), with Grenadier Troop, has no counterpart "
        "and is left out.",
        "Levy Troop has no counterpart and is left out.",
        "Infantry Troop: Militia vox has no counterpart and is left out.",
        "Infantry Troop costs 90 points there, not 100.",
        "Fire Support Troop costs 140 points there, not 125.",
        "The list comes to 230 points there, not 390.",
    )


def test_the_favoured_model_is_named_as_lost(theirs):
    army = militia()
    unit = army.add("Infantry Troop")
    army.edit(edits.favour, army.report.tree.by_id[unit].children[0].id)
    (loss,) = convert(army.roster, army.catalogue, theirs).losses
    assert "choice of model" in loss


def test_allies_stay_as_they_are(theirs):
    army = militia()
    army.add("Infantry Troop")
    there = convert(army.roster, army.catalogue, theirs).roster
    allies = edits.next_id(there)
    there = edits.add_force(there, theirs, "allies", faction_id="marsh")
    there = edits.add_unit(there, theirs, allies, "knight")
    back, losses = converted(there, theirs, army.catalogue)
    assert (losses, back.forces[1:]) == ((), there.forces[1:])
    assert shape(replace(back, forces=back.forces[:1])) == shape(army.roster)


def test_another_game_is_refused(tmp_path):
    ours, skirmish = militia(), load_community(write_skirmish(tmp_path))
    with pytest.raises(InputError, match="only be converted between"):
        convert(ours.roster, ours.catalogue, skirmish)


def test_the_bench_crosses_and_stays_a_bench(theirs):
    army = militia()
    fire_support(army)
    unit = army.add("Infantry Troop")
    army.take(unit, "Militia Infantry", "Bayonet", count=7)
    price = army.report.unit(unit).points
    army.roster = edits.bench_unit(army.roster, army.catalogue, unit)
    there = crossed(army, theirs)
    assert [each.points for each in edits.as_if_fielded(there).values()] == [price]
