from dataclasses import replace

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
    (error,) = army.errors
    assert error.startswith("Oversight Delegation: the army has 1 Auxiliary Detachment, but")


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
    assert "only Cavalry Troop" in error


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


def test_an_unlock_is_moved_to_make_room_for_a_later_detachment():
    army = Army(side="Traitor")
    army.add("Force Commander")
    army.add("Rogue Psyker")
    army.add("Levy Troop", "Tactical Support")
    assert army.offer("Daemonic Manifestation").locked == ""
    army.add("Ruinstorm Daemon Brutes", "Daemonic Manifestation")
    assert ledger(army) == [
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
