from dataclasses import replace

import pytest

from armybuilder.engine import Breach, Verdict, edits
from armybuilder.roster.model import Attachment
from armybuilder.roster.tree import change_selection
from tests.sources.community.invented import (
    change,
    counting,
    entry,
    link,
    upgrade,
)


def party(army, **association):
    joins = {"id": "leads", "name": "Leads", "scope": "force", "childId": "scout", "max": 1}
    inspires = change("append", "name", "(led)", affects="group.scout")
    by_party = counting("bow", "self", traverseAssociationGroup=True, value=1, repeats=1)
    captain = entry(
        "captain",
        associationLinks=[link("leads", "leads", "association")],
        modifiers=[inspires, change("increment", "pts", 1, repeats=[by_party])],
    )
    scout = entry("scout", selectionEntries=[upgrade("bow", defaultAmount=3)])
    shared = [{**joins, "action": "group", **association}]
    built = army(captain, scout, entry("guide"), sharedAssociations=shared)
    return built, *map(built.add, ("captain", "scout", "scout", "guide"))


def attach(built, source, *targets):
    made = tuple(Attachment("leads", target) for target in targets)
    built.roster = change_selection(built.roster, source, lambda s: [replace(s, attachments=made)])


def names(built):
    return [unit.name for unit in built.report.units]


def test_effects_and_queries_reach_across_a_joined_group(army):
    built, captain, _, second, _ = party(army)
    assert built.report.points == 0
    attach(built, captain, second)
    assert names(built) == ["Captain", "Scout", "Scout (led)", "Guide"]
    assert (built.report.points, built.messages) == (3, [])


def test_a_required_association_takes_the_first_candidate(army):
    built, *_ = party(army, min=1)
    assert (names(built)[1:3], built.messages) == (["Scout (led)", "Scout"], [])


def test_one_that_is_left_to_the_player_is_an_error_until_made(army):
    built, captain, first, *_ = party(army, min=1, defaultSelectionEntryId="none")
    assert built.messages == ["Captain: it needs 1 attachment (Leads), but has 0."]
    attach(built, captain, first)
    assert built.report.verdict is Verdict.LEGAL


def test_too_many_and_the_wrong_kind_are_errors(army):
    built, captain, first, _, guide = party(army)
    attach(built, captain, first, guide)
    assert built.messages == [
        "Captain: it cannot be attached to Guide (Leads).",
        "Captain: it may have 1 attachment at most (Leads), but has 2.",
    ]
    assert {problem.rule for problem in built.report.problems} == {Breach.ATTACHMENT}


def test_a_copied_force_is_attached_within_itself(army):
    built, captain, _, second, _ = party(army)
    attach(built, captain, second)
    built.edit(edits.duplicate, built.force)
    assert names(built) == ["Captain", "Scout", "Scout (led)", "Guide"] * 2
    assert not built.messages


def partners(built, source):
    (view,) = built.report.attachments(source)
    return [(partner.name, partner.attached) for partner in view.partners]


def test_a_new_partner_takes_the_place_of_the_only_one_allowed(army):
    built, captain, first, second, _ = party(army, min=1)
    assert partners(built, captain) == [("Scout (led)", True), ("Scout", False)]
    built.edit(edits.set_attached, captain, "leads", second, True)
    assert partners(built, captain) == [("Scout", False), ("Scout (led)", True)]
    assert built.report.attachments(first) == ()


def test_partners_are_added_and_dropped_one_by_one(army):
    built, captain, first, second, _ = party(army, max=2)
    for partner, attached in ((first, True), (second, True), (first, False)):
        built.edit(edits.set_attached, captain, "leads", partner, attached)
    assert partners(built, captain) == [("Scout", False), ("Scout (led)", True)]


def test_a_new_unit_does_not_inherit_the_attachment_of_a_removed_one(army):
    built, captain, *_ = party(army)
    last = built.add("scout")
    built.edit(edits.set_attached, captain, "leads", last, True)
    built.edit(edits.remove, last)
    assert built.add("scout") == last
    assert "Scout (led)" not in names(built)


def test_lists_that_differ_only_in_who_is_attached_are_not_equal(army):
    built, captain, first, second, _ = party(army)
    one, other, same = (
        edits.set_attached(built.roster, built.data, captain, "leads", partner, True)
        for partner in (first, second, first)
    )
    assert one == same != other


@pytest.mark.parametrize(
    ("association", "attached", "expected"),
    [
        ({"max": 1}, 2, ("error", 2, 1)),
        ({"min": 2, "max": 2, "defaultSelectionEntryId": "none"}, 1, ("error", 1, 2)),
        ({"min": 3, "max": 3}, 0, ("warning", 2, 3)),
    ],
)
def test_a_wrong_number_is_an_error_unless_the_list_may_simply_not_record_it(
    army, association, attached, expected
):
    built, captain, *scouts, _ = party(army, **association)
    attach(built, captain, *scouts[:attached])
    (problem,) = built.report.problems
    assert problem.rule is Breach.ATTACHMENT
    assert (problem.severity, problem.found, problem.allowed) == expected


@pytest.mark.parametrize(("name", "how"), [("Guards", " (Guards)"), ("Hound", ""), ("", "")])
def test_an_options_attachment_names_the_option_once(army, name, how):
    guards = {"id": "guards", "name": name, "min": 1, **counting("lord", "force")}
    hound = upgrade("hound", associations=[guards], defaultAmount=1)
    built = army(entry("scout", selectionEntries=[hound]), entry("lord"))
    built.add("scout")
    assert built.messages == [f"Scout: Hound needs 1 attachment{how}, but has 0."]
