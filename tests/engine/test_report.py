from dataclasses import replace

from armybuilder.engine import Verdict, edits, evaluate
from armybuilder.roster.tree import change_selection
from tests.armies import Army


def test_a_price_shows_its_parts():
    army = Army("Alchem-jackers")
    troop = army.add("Levy Troop")
    army.take(troop, "Levy", count=24)
    army.take(troop, "Frenzon")
    parts = [str(part) for part in army.unit(troop).parts]
    assert parts == ["80 Levy Troop", "4 × 5 Levy", "24 × 1 Frenzon"]


def test_buying_expendable_forfeits_the_legacy_bonus():
    army = Army("Legacy of the Great Crusade", "Unending Horde")
    troop = army.add("Infantry Troop")
    assert army.stat(troop, "BS") == "4"
    army.take(troop, "Expendable")
    assert army.stat(troop, "BS") == "3"


def test_voidjumpers_lose_infiltrate_and_provenances_work_on_their_new_movement():
    army = Army("Voidbourne", "Kinfolk Helots")
    troop = army.add("Command Troop")
    assert "Infiltrate (18)" in army.rules(troop)
    army.take(troop, "Voidjumpers")
    assert "Infiltrate (18)" not in army.rules(troop)
    assert army.stat(troop, "M") == "9"


def test_gene_crafted_models_turn_light_or_stop_being_heavy():
    army = Army("Gene-crafted")
    assert army.models(army.add("Fire Support Troop"))[0].type_line == "Infantry"
    assert army.models(army.add("Levy Troop"))[0].type_line == "Infantry (Light)"


def test_a_shield_changes_only_its_bearers_save():
    army = Army()
    troop = army.add("Command Troop")
    army.take(troop, "Bodyguard", "Assault Shield")
    assert {(m.count, m.stats["INV"]) for m in army.models(troop, "Bodyguard")} == {
        (3, "-"),
        (1, "6+"),
    }


def test_what_the_data_lacks_is_kept_at_its_last_price_and_never_passes_as_legal():
    army = Army()
    troop = army.add("Infantry Troop")
    saved = change_selection(army.report.stamped(), troop, lambda s: [replace(s, key="gone")])
    report = evaluate(saved, army.catalogue)
    assert (report.verdict, report.points) == (Verdict.UNCHECKED, 90)
    assert report.problems[0].message.startswith("Infantry Troop: it is not in this data")
    assert report.stamped() == saved


def test_a_moved_or_duplicated_unit_keeps_its_options():
    army = Army()
    army.add("Command Troop")
    troop = army.add("Infantry Troop")
    army.take(troop, "Flamer")
    army.edit(edits.duplicate, troop)
    support = army.detachment("Tactical Support")
    army.edit(edits.move_unit, troop, support)
    assert [[u.points for u in d.units] for d in army.report.detachments] == [[70, 95], [95]]


def test_a_shared_cap_bounds_the_control():
    army = Army()
    troop = army.add("Infantry Troop")
    army.take(troop, "Flamer")
    meltagun = army.choice(troop, "Meltagun")
    assert (meltagun.most, meltagun.full) == (0, "is limited to 1 model in the unit")
    assert army.choice(troop, "Militia Infantry", "Militia shotgun").most == 19


def test_the_second_provenance_says_what_it_needs():
    army = Army()
    assert [(s.places, s.why_no_more) for s in army.report.settings] == [
        (1, ""),
        (2, "needs a Force Commander"),
        (1, ""),
    ]
    army.add("Force Commander")
    assert army.report.settings[1].why_no_more == ""


def test_another_prime_advantage_is_open_to_the_unit_that_has_one():
    army = Army()
    first, second = army.add("Infantry Troop"), army.add("Infantry Troop")
    army.take(first, "Combat Veterans")
    assert not army.choice(first, "Master Sergeant").full
    assert "no more" in army.choice(second, "Master Sergeant").full


def test_a_problem_names_what_was_counted():
    army = Army()
    troop = army.add("Infantry Troop")
    army.take(troop, "Flamer")
    army.take(troop, "Meltagun")
    army.add("Militia Leman Russ Tank")
    slot, cap = army.errors
    assert "1 Armour unit (Militia Leman Russ Tank) but 0 Armour slots" in slot
    assert "but 2 do (Meltagun and Flamer)" in cap
