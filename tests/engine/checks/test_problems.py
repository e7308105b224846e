"""Where a problem is filed, what it points at, and when two are one."""

import pytest

from armybuilder.engine import Breach, Source, edits
from tests.armies import Army
from tests.engine.checks.test_limits import band, broken, with_bows, with_scouts
from tests.sources.community.invented import (
    category,
    change,
    entry,
    group,
    limit,
    link,
    named,
    upgrade,
)


def test_a_problem_is_placed_by_the_names_that_the_player_gave():
    army = Army(limit=1)
    army.add("Command Troop")
    support = army.detachment("Tactical Support")
    troop = army.add("Infantry Troop", support)
    army.take(troop, "Flamer")
    army.take(troop, "Meltagun")
    army.roster = edits.set_custom_name(army.roster, troop, "Rats")
    over, guns = army.report.problems
    assert (over.where, guns.where) == ("Army", 'Tactical Support > Infantry Troop "Rats"')
    assert guns.message.startswith('Infantry Troop "Rats": ')
    assert over.source is guns.source is Source.RULEBOOK


def test_a_problem_stays_the_same_one_while_only_its_figures_change(army):
    kit = [upgrade(name, hidden=True) for name in ("axe", "net")]
    kit.append(upgrade("bow", constraints=[limit("max", 1), limit("max", 2, id="more")]))
    built = army(entry("scout", selectionEntries=kit))
    unit, seen = built.add("scout"), []
    for key, count in (("bow", 2), ("bow", 3), ("bow", 4), ("axe", 1), ("net", 1)):
        built.edit(edits.set_count, unit, (key,), count)
        seen += {problem.identity for problem in built.report.problems}.difference(seen)
        assert len(seen) == len(built.report.problems)
    assert len(seen) == 4


def test_what_the_army_lacks_points_at_no_units_control(army):
    flag = upgrade("flag", constraints=[limit("min", 1, "roster", includeChildSelections=True)])
    built = army(entry("scout", selectionEntries=[flag]))
    built.edit(edits.set_count, built.add("scout"), ("flag",), 0)
    (problem,) = built.report.problems
    assert problem.message == "Army: needs at least 1 Flag, but has 0; add 1."
    assert (problem.at, problem.path) == (None, ())


def test_what_a_model_lacks_is_filed_under_its_unit(army):
    bow = upgrade("bow", constraints=[limit("min", 1)])
    archer = entry("archer", type="model", selectionEntries=[bow], defaultAmount=1)
    built = with_bows(army(entry("scout", selectionEntries=[archer])), 0, ("archer", "bow"))
    (problem,) = built.report.problems
    assert problem.message == "Scout: needs at least 1 Bow for the Archer, but has 0; add 1."
    assert (problem.at, problem.path) == (built.report.units[0].id, ("archer", "bow"))


def test_a_limit_that_a_groups_members_share_is_one_problem(army):
    bow = upgrade("bow", constraints=[limit("max", 1, "kit")])
    kit = group("kit", entryLinks=[link("left", "bow"), link("right", "bow")])
    built = army(entry("scout", selectionEntryGroups=[kit]), sharedSelectionEntries=[bow])
    unit = built.add("scout")
    built.give(unit, "kit/left")
    built.give(unit, "kit/right")
    assert built.messages == ["Scout: may have at most 1 Bow, but has 2; remove 1."]


def test_a_slots_limit_is_one_problem_however_many_units_break_it(army):
    scout = entry("scout", categoryLinks=[category("line", True)])
    scout["constraints"] = [limit("max", 1, "line")]
    system = {"categoryEntries": named("line"), **band(categoryLinks=[category("line")])}
    assert broken(with_scouts(army(scout, system=system), 3)) == [(Breach.MAX, 3, 1)]


def test_two_limits_with_one_id_are_two_problems(army):
    limits = [limit("max", 1), limit("max", 5, field="pts")]
    built = with_scouts(army(entry("scout", 5, constraints=limits)), 2)
    assert broken(built) == [(Breach.MAX, 2, 1), (Breach.MAX, 10, 5)]


@pytest.mark.parametrize("text", ["Too slow.", "Too slow!", "Too slow?"])
def test_a_message_keeps_its_own_last_stop(army, text):
    built = with_scouts(army(entry("scout", modifiers=[change("add", "error", text)])), 1)
    assert built.errors == [f"Scout: {text}"]


def test_a_message_that_a_detachment_sends_to_its_units_is_shown_on_each(army):
    sent = change("add", "warning", "{this} is tired", affects="entries")
    built = with_scouts(army(entry("scout"), system=band(modifiers=[sent])), 2)
    assert [(p.rule, p.at, p.message) for p in built.report.problems] == [
        (Breach.MESSAGE, unit.id, "Scout: Scout is tired.") for unit in built.report.units
    ]


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("{primary-catalogue} take one", "Rangers take one"),
        ("one {this} for {scope}", "one Scout for Band"),
        ("one for each {unit}", "one for each Scout"),
        ("one for each {moon}", "one for each {moon}"),
    ],
)
def test_the_blanks_of_a_message_are_filled_where_they_can_be(army, written, said):
    scout = entry("scout", constraints=[limit("max", 1, message=written)])
    assert with_scouts(army(scout), 2).messages == [f"Scout: {said}."]


def test_a_corrected_limit_keeps_the_datas_message_and_adds_whose_it_is(army_under, tmp_path):
    (tmp_path / "errata.toml").write_text(
        '[[errata]]\nid = "one"\nsystem = "system"\nentry = "kit"\nrule = "One each"\n'
        'tighten = [{ id = "max", value = 1 }]'
    )
    kit = group("kit", upgrade("bow"), constraints=[limit("max", 2, message="Too much {this}.")])
    built = army_under("", entry("scout", selectionEntryGroups=[{**kit, "name": "Kit:"}]))
    assert with_bows(built, 2, ("kit/bow",)).messages == [
        "Scout: Too much Kit (Army Builder's correction to the community data)."
    ]


def test_a_slots_problem_names_the_units_that_hold_what_it_counts():
    army = Army()
    for name in ("Infantry Troop", "Levy Troop"):
        army.take(army.add(name), "Combat Veterans")
    assert army.errors == [
        "Crusade Primary Detachment: it has 2 Prime Advantages (on Infantry Troop and Levy Troop) "
        "but 1 Prime Troops slot; remove 1."
    ]
