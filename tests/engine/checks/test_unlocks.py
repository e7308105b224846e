from dataclasses import replace
from itertools import permutations

import pytest

from armybuilder.engine import edits
from armybuilder.roster.tree import change_selection
from tests.armies import Army


def ledger(army):
    return [(unlock.officer, unlock.detachment) for unlock in army.report.ledger]


def test_high_command_is_kept_for_the_apex_that_needs_it():
    army = Army()
    army.add("Force Commander")
    army.add("Discipline Master Cadre")
    army.add("Levy Troop", "Tactical Support")
    army.add("Levy Troop", "Infantry Cohort")
    assert army.errors == []
    assert ledger(army) == [
        ("Force Commander", "Infantry Cohort"),
        ("Discipline Master Cadre", "Tactical Support"),
    ]


def test_officer_of_the_line_turns_one_unlock_into_three():
    army = Army()
    cadre = army.add("Discipline Master Cadre")
    army.take(cadre, "Discipline Master", count=3)
    assert len(ledger(army)) == 1
    army.take(cadre, "Officer of the Line")
    assert [(b.name, b.used, b.allowed) for b in army.report.budgets] == [("Auxiliary", 0, 3)]


def test_a_detachment_cannot_unlock_itself():
    army = Army()
    army.add("Levy Troop")
    army.add("Command Troop", "Oversight Delegation")
    assert army.errors == [
        "Oversight Delegation: the army has 1 Auxiliary Detachment, but its officers unlock 0; "
        "add a High Command or Command unit or remove a detachment."
    ]


def test_a_detachment_is_not_handed_to_its_own_officer_to_free_the_one_who_opened_it():
    army = Army()
    army.add("Force Commander")
    army.add("Command Troop", "Oversight Delegation")
    assert army.offer("Infantry Cohort").locked
    army.add("Levy Troop", "Infantry Cohort")
    assert set(ledger(army)) == {("Force Commander", "Oversight Delegation"), ("Command Troop", "")}
    assert [problem.where for problem in army.report.problems] == ["Infantry Cohort"]


def test_a_lone_unlock_goes_to_the_detachment_that_brings_more_officers():
    army = Army()
    army.add("Force Commander")
    lesser, greater = army.detachment("Officer Cadre"), army.detachment("Officer Cadre")
    for cadre in (lesser, greater, greater):
        army.add("Command Troop", cadre)
    assert [problem.at for problem in army.report.problems] == [lesser]


def test_officers_unlock_from_wherever_they_sit():
    army = Army()
    army.add("Force Commander")
    army.add("Discipline Master Cadre", "Oversight Delegation")
    army.add("Discipline Master Cadre", "Officer Cadre")
    army.add("Levy Troop", "Tactical Support")
    assert army.errors == []
    assert army.offer("Armoured Support").locked


def test_special_assignment_fills_a_prime_command_slot_and_unlocks_nothing():
    army = Army()
    army.add("Force Commander")
    second = army.add("Force Commander")
    assert len(army.errors) == 1
    army.take(second, "Special Assignment")
    assert army.errors == []
    assert (army.unit(second).role, len(ledger(army))) == ("Command", 1)
    army.take(army.add("Command Troop"), "Combat Veterans")
    (error,) = army.errors
    assert "Prime Command" in error


def test_a_restricted_slot_refuses_other_units():
    army = Army()
    army.add("Force Commander")
    army.add("Reconnaissance Troop", "Cavalry Wing")
    (error,) = army.errors
    assert error.endswith("which take only Cavalry Troop; move it to another detachment.")


def test_zone_mortalis_opens_its_primaries_and_bars_vehicles():
    assert Army().offer("Zone Mortalis Bulwark").locked
    army = Army(mode="Zone Mortalis")
    army.add("Levy Troop")
    army.edit(edits.swap_force, army.primary, army.offer("Crusade Primary Detachment").key)
    army.add("Militia Utility Hauler")
    (error,) = army.errors
    assert "barred from Zone Mortalis" in error


def test_cohorts_vagus_can_be_the_whole_army_with_one_shared_advantage():
    army = Army(mode="Cohorts Vagus", limit=1500)
    first, second = army.add("Vorax Attack Maniple"), army.add("Domitar Battle Maniple")
    army.take(first, "Malign Influence")
    assert "must take a Prime Advantage" in army.errors[0]
    army.take(second, "Battlefield Orphans")
    assert "the same Prime Advantage" in army.errors[0]
    army.take(second, "Malign Influence")
    assert army.errors == []
    assert "1,500" in Army(mode="Cohorts Vagus", limit=1501).errors[0]


@pytest.mark.parametrize("officers", [*permutations(["Force Commander", "Rogue Psyker"])])
def test_an_unlock_is_moved_to_make_room_for_a_later_detachment(officers):
    army = Army(side="Traitor")
    for officer in officers:
        army.add(officer)
    army.add("Levy Troop", "Tactical Support")
    assert army.offer("Daemonic Manifestation").locked == ""
    army.add("Ruinstorm Daemon Brutes", "Daemonic Manifestation")
    assert sorted(ledger(army)) == [
        ("Force Commander", "Tactical Support"),
        ("Rogue Psyker", "Daemonic Manifestation"),
    ]


def test_too_many_detachments_are_counted_beside_their_rivals_and_excused_by_a_lost_officer():
    army = Army()
    commander = army.add("Force Commander")
    army.add("Levy Troop", "Infantry Cohort")
    army.add("Levy Troop", "Tactical Support")
    (problem,) = army.report.problems
    assert (problem.found, problem.allowed) == (1, 0)
    assert " besides Infantry Cohort (Apex)" in problem.message
    army.roster = change_selection(army.roster, commander, lambda old: [replace(old, key="gone")])
    assert army.report.verdict == "unchecked"


def test_every_rival_for_an_unlock_is_named():
    army = Army(side="Traitor")
    army.add("Force Commander")
    army.add("Rogue Psyker")
    army.add("Levy Troop", "Infantry Cohort")
    army.add("Ruinstorm Daemon Brutes", "Daemonic Manifestation")
    army.add("Levy Troop", "Tactical Support")
    rivals = "Infantry Cohort (Apex) and Daemonic Manifestation (Special Auxiliary)"
    assert f"its officers unlock 0 besides {rivals};" in army.errors[-1]
