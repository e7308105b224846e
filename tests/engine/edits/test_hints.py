from armybuilder.engine import Severity, Verdict, edits, evaluate
from tests.armies import Army


def hints(army):
    found = edits.hints_for(army.report)
    assert all(hint.severity is Severity.INFO for hint in found)
    return [hint.message for hint in found]


def test_free_things_left_unused_are_hinted_at_and_the_list_stays_legal():
    army = Army()
    troop = army.add("Infantry Troop")
    provenance, prime = hints(army)
    assert provenance == "Provenance: the army may take one, at no cost."
    assert prime.startswith("Infantry Troop: it may take a Prime Advantage")
    assert (army.report.verdict, army.report.problems) == (Verdict.LEGAL, ())
    army.choose("Provenance", "Warrior Elite")
    army.take(troop, "Combat Veterans")
    army.add("Levy Troop")
    assert hints(army) == []
    army.add("Force Commander")
    assert hints(army) == ["Provenance: the army may take another, at no cost."]


def test_a_unit_with_no_slot_is_offered_one_from_a_prime_advantage():
    army = Army("Warrior Elite")
    army.add("Infantry Troop")
    army.add("Sentinel Patrol", army.primary)
    advice = "Logistical Benefit on Infantry Troop would add a slot for it, at no cost."
    assert f"Sentinel Patrol: {advice}" in hints(army)
    (primary,) = army.report.detachments
    room = edits.room_for(army.report, primary, "War-engine")
    assert evaluate(room.roster, army.catalogue).units[0].prime == "Logistical Benefit (War-engine)"
    assert edits.room_for(army.report, primary, "Lord of War") is None


def test_a_zone_mortalis_list_starts_on_its_own_chart_and_can_leave_it():
    army = Army(mode="Zone Mortalis")
    army.add("Infantry Troop")
    assert [each.name for each in army.report.detachments] == ["Zone Mortalis Strike Force"]
    swaps = [offer.name for offer in army.report.detachment_offers if offer.replaces]
    assert len(swaps) == 3 and "Crusade Primary Detachment" in swaps
    army.choose("Mode")
    fix = edits.suggest_fix(army.report, army.report.problems[0])
    assert fix.label == "Make it a Crusade Primary Detachment"
    after = evaluate(fix.roster, army.catalogue)
    assert (after.verdict, after.points) == (Verdict.LEGAL, 90)
