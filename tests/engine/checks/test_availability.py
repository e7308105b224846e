"""What the data hides or lacks never passes as legal."""

from dataclasses import replace

import pytest

from armybuilder.app.data.missing import missing_from
from armybuilder.engine import Verdict, edits
from armybuilder.roster.model import Attachment, Selection
from armybuilder.roster.tree import change_force, change_selection
from tests.sources.community.invented import (
    Army,
    catalogue,
    change,
    counting,
    entry,
    has,
    limit,
    link,
    upgrade,
    write_set,
)


def band(*children, **more):
    return {"forceEntries": [{"id": "band", "name": "Band", "forceEntries": [*children], **more}]}


def lose_a_unit(built):
    lost = Selection(edits.next_id(built.roster), "gone", name="Captain")
    built.roster = change_force(
        built.roster, built.force, lambda old: [replace(old, selections=(*old.selections, lost))]
    )


def test_another_factions_detachment_is_an_error_that_names_its_owner(tmp_path):
    theirs = has("wardens", type="instanceOf", scope="primary-catalogue")
    host = {"id": "host", "name": "Host", "hidden": True}
    host["modifiers"] = [change("set", "hidden", False, theirs)]
    write_set(tmp_path, [catalogue(), catalogue("wardens")], band(host))
    rangers, wardens = Army(tmp_path), Army(tmp_path, faction="wardens")
    rangers.detach("host")
    wardens.detach("host")
    assert (rangers.errors, wardens.errors) == (["Host: it is only for Wardens; remove it."], [])


def test_a_lost_officer_may_be_what_reveals_a_detachment(army):
    host = {"id": "host", "name": "Host", "hidden": True}
    host["modifiers"] = [change("set", "hidden", False, has("captain"))]
    built = army(entry("captain"), system=band(host))
    built.detach("host")
    assert built.errors == ["Host: it needs Captain; remove it."]
    lose_a_unit(built)
    assert built.report.verdict is Verdict.UNCHECKED


@pytest.mark.parametrize(
    ("type", "verdict"), [("increment", Verdict.UNCHECKED), ("decrement", Verdict.ILLEGAL)]
)
def test_a_lost_officer_excuses_only_a_limit_that_he_could_raise(army, type, verdict):
    moved = [change(type, "max", 1, repeats=[counting("captain")])]
    built = army(entry("captain"), entry("scout", constraints=[limit("max", 0)], modifiers=moved))
    built.add("scout")
    assert built.report.verdict is Verdict.ILLEGAL
    lose_a_unit(built)
    assert built.report.verdict is verdict


@pytest.mark.parametrize(("roots", "verdict"), [(True, Verdict.UNCHECKED), (False, Verdict.LEGAL)])
def test_a_missing_library_is_always_a_problem(army, tmp_path, roots, verdict):
    built = army(catalogueLinks=[link("to", "armoury", importRootEntries=roots)])
    assert built.report.verdict is verdict
    for (said,) in (built.messages, built.report.missing, missing_from(tmp_path)):
        assert 'lacks "Armoury"' in said and "Rangers" in said


def test_a_limit_beside_a_rule_that_cannot_be_run_is_unchecked(army):
    odd = [change("shuffle", "max", 1)]
    built = army(entry("scout", constraints=[limit("max", 0)], modifiers=odd))
    built.add("scout")
    assert [problem.severity for problem in built.report.problems] == ["unchecked"] * 2


@pytest.mark.parametrize(("in_unit", "verdict"), [(True, "unchecked"), (False, "illegal")])
def test_only_a_lost_option_of_the_unit_itself_excuses_what_it_lacks(army, in_unit, verdict):
    built = army(entry("scout", selectionEntries=[upgrade("bow", constraints=[limit("min", 1)])]))
    unit = built.add("scout")
    lost = (Selection(99, "gone"),) * in_unit
    built.roster = change_selection(built.roster, unit, lambda old: [replace(old, children=lost)])
    lose_a_unit(built)
    assert built.report.verdict == verdict


def test_what_lies_in_a_hidden_unit_is_not_blamed_again(army):
    built = army(entry("scout", hidden=True, selectionEntries=[upgrade("bow", hidden=True)]))
    built.give(built.add("scout"), "bow")
    assert built.messages == ["Scout: it is not available here; remove it."]


def test_a_member_of_a_hidden_group_is_an_error(army):
    kit = {"id": "kit", "name": "Kit", "hidden": True, "selectionEntries": [upgrade("bow")]}
    built = army(entry("scout", selectionEntryGroups=[kit]))
    built.give(built.add("scout"), "kit/bow")
    assert built.errors == ["Scout: Bow is not available here; remove it."]


@pytest.mark.parametrize(("most", "errors"), [(0, 1), (1, 0), (-1, 0)])
def test_an_attachment_under_and_over_its_maximum(army, most, errors):
    leads = {"id": "leads", "name": "Leads", "max": most, **counting("scout", "force")}
    built = army(entry("lord", associations=[leads]), entry("scout"))
    lord, scout = built.add("lord"), built.add("scout")
    led = (Attachment("leads", scout),)
    built.roster = change_selection(built.roster, lord, lambda old: [replace(old, attachments=led)])
    assert built.errors == ["Lord: it may have 0 attachments at most (Leads), but has 1."] * errors
