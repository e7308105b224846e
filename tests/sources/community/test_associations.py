from dataclasses import replace

from armybuilder.engine import Verdict, edits
from armybuilder.roster import Attachment, change_selection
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
    assert built.messages == ["Captain: Captain (Leads) must be attached to 1, but is to 0."]
    attach(built, captain, first)
    assert built.report.verdict is Verdict.LEGAL


def test_too_many_and_the_wrong_kind_are_errors(army):
    built, captain, first, _, guide = party(army)
    attach(built, captain, first, guide)
    assert built.messages == [
        "Captain: Captain (Leads) cannot be attached to Guide.",
        "Captain: Captain (Leads) may be attached to 1 at most, not 2.",
    ]


def test_a_copied_force_is_attached_within_itself(army):
    built, captain, _, second, _ = party(army)
    attach(built, captain, second)
    built.edit(edits.duplicate, built.force)
    assert names(built) == ["Captain", "Scout", "Scout (led)", "Guide"] * 2
    assert not built.messages
