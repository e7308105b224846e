"""A fault is only unchecked where something that the data has lost might have mended it."""

from dataclasses import replace

import pytest

from armybuilder.engine import edits
from armybuilder.roster.model import Selection
from armybuilder.roster.tree import change_selection
from tests.engine.checks.test_availability import lose_a_unit
from tests.engine.checks.test_limits import band, slot, with_bows, with_scouts
from tests.sources.community.invented import change, entry, has, limit, upgrade


def lose_an_option(built, unit):
    lost = Selection(99, "gone")
    built.roster = change_selection(
        built.roster, unit, lambda old: [replace(old, children=(*old.children, lost))]
    )


@pytest.mark.parametrize(
    ("revealed_by", "verdict"),
    [(has("captain"), "unchecked"), (has("band", 2, field="forces"), "illegal")],
)
def test_a_lost_officer_may_be_what_reveals_an_option(army, revealed_by, verdict):
    bow = upgrade("bow", hidden=True, modifiers=[change("set", "hidden", False, revealed_by)])
    built = with_bows(army(entry("captain"), entry("scout", selectionEntries=[bow])), 1)
    assert built.report.verdict == "illegal"
    lose_a_unit(built)
    assert built.report.verdict == verdict


@pytest.mark.parametrize(("most", "verdict"), [(1, "illegal"), (2, "unchecked"), (-1, "unchecked")])
def test_a_lost_officer_excuses_a_maximum_only_if_he_would_set_it_higher(army, most, verdict):
    moved = [change("set", "max", most, has("captain"))]
    built = army(entry("captain"), entry("scout", constraints=[limit("max", 1)], modifiers=moved))
    lose_a_unit(with_scouts(built, 2))
    assert built.report.verdict == verdict


def test_a_lost_unit_may_be_what_a_slot_lacks(army):
    built = slot(army, "min", 1)
    lose_a_unit(built)
    assert built.report.verdict == "unchecked"


@pytest.mark.parametrize(("lost", "verdict"), [("option", "unchecked"), ("unit", "illegal")])
def test_a_unit_that_holds_too_little_is_excused_only_by_what_it_lost(army, lost, verdict):
    built = army(entry("scout", constraints=[limit("min", 2, "self", childId="any")]))
    for unit in built.report.units:
        built.edit(edits.remove, unit.id)
    scout = built.add("scout")
    if lost == "unit":
        lose_a_unit(built)
    else:
        lose_an_option(built, scout)
    assert built.report.verdict == verdict


@pytest.mark.parametrize("scope", ["parent", "force", "roster"])
@pytest.mark.parametrize("kept", [0, 1])
def test_a_lost_unit_may_be_the_one_that_is_required(army, scope, kept):
    built = army(entry("scout", constraints=[limit("min", 2, scope)]))
    for unit in built.report.units[kept:]:
        built.edit(edits.remove, unit.id)
    assert built.report.verdict == "illegal"
    lose_a_unit(built)
    assert built.report.verdict == "unchecked"


def test_a_lost_option_does_not_stand_in_for_a_required_unit(army):
    built = army(entry("scout", constraints=[limit("min", 2)]))
    first, second = built.report.units
    built.edit(edits.remove, second.id)
    lose_an_option(built, first.id)
    assert built.report.verdict == "illegal"


def test_a_lost_unit_excuses_no_other_detachment(army):
    wing = {"id": "wing", "name": "Wing", "constraints": [limit("min", 1, "self", childId="any")]}
    built = army(system=band(forceEntries=[wing]))
    built.detach("wing")
    lose_a_unit(built)
    assert built.errors == ["Wing: needs at least 1 unit, but has 0; add 1."]


def test_what_follows_a_lost_unit_is_still_checked(army):
    built = army(entry("scout", hidden=True), entry("guide", constraints=[limit("max", 0)]))
    lose_a_unit(built)
    built.add("scout")
    built.add("guide")
    assert built.errors == [
        "Scout: it is not available here; remove it.",
        "Guide: it may not be taken in Band as things stand; remove it.",
    ]
