from dataclasses import replace

from armybuilder.engine import edits
from armybuilder.present.editor.army import Mark, Summaries, army_rows, listed_units
from armybuilder.roster.tree import change_selection

FULL, EMPTY = Mark(True, False, False), Mark(False, False, False)
SPENT, UNSPENT, EXTRA = Mark(True, True, False), Mark(False, True, False), Mark(True, False, True)


def rows(army, summaries=None):
    found = army_rows(army.report, summaries or Summaries(), takes_allies=True)
    return {row.key if isinstance(row.key, int) else row.text: row for row in reversed(found)}


def test_a_unit_has_its_number_size_options_and_points(army):
    row = rows(army)[army.first]
    assert (row.text, row.detail, row.kind) == ("Infantry Troop #1", "20 models · flamer", "unit")
    assert (row.cells[0].text, row.force_id, row.icon) == ("95", army.primary, "")
    assert (row.role, row.tally) == ("Troops", "2 of 4")
    assert row.spoken.startswith("Troops · 2 of 4 · Infantry Troop #1, 20 models · flamer, 95")
    assert (rows(army)[army.second].text, rows(army)[army.second].role) == ("Infantry Troop #2", "")


def test_a_named_unit_still_says_what_it_is_and_shows_its_note(army):
    army.roster = edits.set_custom_name(army.roster, army.second, "Diggers")
    army.roster = edits.set_note(army.roster, army.second, "Left flank")
    row = rows(army)[army.second]
    assert (row.text, row.detail, row.has_note) == ("Diggers", "Infantry Troop · 20 models", True)
    assert row.tooltip == "Diggers\nInfantry Troop · 20 models\nLeft flank"
    assert not rows(army)[army.first].has_note


def test_a_star_is_filled_only_once_its_advantage_is_taken(army):
    assert rows(army)[army.first].marks == (UNSPENT, FULL, FULL, EMPTY)
    army.add("Levy Troop"), army.add("Levy Troop")
    assert rows(army)[army.first].marks == (UNSPENT, FULL, FULL, FULL)
    assert not rows(army)[army.first].prime
    army.take(army.first, "Combat Veterans")
    row = rows(army)[army.first]
    assert row.marks == (SPENT, FULL, FULL, FULL) and row.prime
    assert row.detail.startswith("Combat Veterans · ")


def test_only_the_unit_past_the_last_slot_is_flagged(army):
    *within, over = [army.add("Levy Troop") for _ in range(3)]
    shown = rows(army)
    assert (shown[army.first].tally, shown[army.first].marks[-1]) == ("5 of 4", EXTRA)
    assert [shown[unit].icon for unit in (*within, over)] == ["", "", "error"]
    assert shown[over].icon_tone == "danger" and "Troops" in shown[over].tooltip


def test_a_unit_at_fault_carries_the_message(army):
    psyker = army.add("Rogue Psyker")
    row = rows(army)[psyker]
    assert (row.icon, row.icon_tone) == ("error", "danger") and "Traitor" in row.tooltip


def test_free_slots_and_spare_unlocks_are_offered(army):
    shown = rows(army)
    assert (shown["Add Troops"].detail, shown["Add Troops"].kind) == ("2 free", "slot")
    assert shown["Add Troops"].force_id == army.primary
    assert shown["Add a detachment"].detail == "2 Auxiliary to use"
    assert "Add allies" in shown
    assert army_rows(army.report, Summaries(), takes_allies=False)[-1].text == "Add a detachment"


def test_a_detachment_says_who_unlocked_it(army):
    row = rows(army)[army.unit(army.guns).force_id]
    assert (row.text, row.kind, row.cells[0].text) == ("Tactical Support", "detachment", "110")
    assert row.detail == "Auxiliary · unlocked by Command Troop"
    assert rows(army)[army.primary].detail == ""


def test_a_kept_summary_gives_way_to_an_edit_that_costs_nothing(army):
    kept = Summaries()
    assert rows(army, kept)[army.second].detail == "20 models"
    army.take(army.second, "Militia Infantry", "Militia shotgun", count=2)
    assert rows(army, kept)[army.second].detail == "20 models · 2x shotgun"


def test_units_are_listed_by_role_whenever_they_were_added(army):
    commander = army.add("Force Commander")
    listed = [unit.id for unit in listed_units(army.report)]
    assert listed == [commander, army.command, army.first, army.second, army.guns]


def test_a_row_says_whom_its_unit_is_with(convoy):
    assert rows(convoy)[convoy.troop].detail == "In Militia Utility Hauler · 20 models"
    assert rows(convoy)[convoy.hauler].detail == "22 of 22 places"


def test_a_named_detachment_still_says_what_it_is_and_shows_its_note(army):
    army.roster = edits.set_custom_name(army.roster, army.primary, "Vanguard")
    army.roster = edits.set_note(army.roster, army.primary, "First in")
    row = rows(army)[army.primary]
    assert (row.text, row.detail) == ("Vanguard", "Crusade Primary Detachment")
    assert (row.has_note, row.force_id) == (True, army.primary)
    assert row.tooltip == "Vanguard · Crusade Primary Detachment · First in"


def test_the_army_itself_has_no_row_and_an_empty_detachment_has_its_slots(army):
    wing = army.detachment("Cavalry Wing")
    found = army_rows(army.report, Summaries(), takes_allies=False)
    assert (found[0].key, len({row.key for row in found})) == (army.primary, len(found))
    slot = rows(army)["Add Recon"]
    assert (rows(army)[wing].cells[0].text, slot.tally) == ("0", "0 of 8")
    assert slot.marks == (UNSPENT, *[EMPTY] * 7) and "Cavalry Troop" in slot.spoken
    assert slot.category == army.report.force(wing).slots[0].category


def test_a_prime_unit_leaves_the_plain_slots_to_the_others(army):
    army.take(army.first, "Combat Veterans")
    assert rows(army)[army.first].marks == (SPENT, FULL, EMPTY, EMPTY)


def test_the_last_spare_unlock_is_still_offered(army):
    army.detachment("Armoured Support")
    assert rows(army)["Add a detachment"].detail == "1 Auxiliary to use"
    army.detachment("Armoured Support")
    assert rows(army)["Add a detachment"].detail == ""


def test_a_unit_that_the_data_lacks_says_so(army):
    army.roster = change_selection(army.roster, army.second, lambda s: [replace(s, key="gone")])
    assert rows(army)[army.second].detail.endswith("Not in this data")
