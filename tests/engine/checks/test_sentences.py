"""What a player is told of each kind of broken limit, and of why an option is closed."""

import pytest

from armybuilder.engine import edits
from tests.engine.checks import test_limits as kinds
from tests.engine.checks.test_limits import band, with_bows, with_scouts
from tests.lists import case_text, report_of
from tests.sources.community.invented import (
    category,
    change,
    counting,
    entry,
    group,
    has,
    limit,
    named,
    upgrade,
)

SPENT = "points are spent on it, but the"


@pytest.mark.parametrize(
    ("kind", "bound", "count", "message"),
    [
        (kinds.option, "max", 3, "Scout: may have at most 2 Bow, but has 3; remove 1."),
        (kinds.option, "min", 0, "Scout: needs at least 2 Bow, but has 0; add 2."),
        (kinds.option_group, "min", 1, 'Scout: needs at least 2 from "Kit", but has 1; add 1.'),
        (kinds.option_group, "min", 0, 'Scout: choose 2 from "Kit".'),
        (
            kinds.copies("force"),
            "max",
            3,
            "Scout: only 2 may be taken in Band, but there are 3; remove 1.",
        ),
        (
            kinds.copies("roster"),
            "min",
            1,
            "Scout: at least 2 must be taken in the army, but there is 1.",
        ),
        (kinds.copies("roster"), "min", 0, "Army: needs at least 2 Scout, but has 0; add 2."),
        (
            kinds.slot,
            "max",
            3,
            "Band: 3 Line units, but it has only 2 slots for them; move or remove 1.",
        ),
        (kinds.slot, "min", 1, "Band: needs at least 2 Line, but has 1; add 1."),
        (
            kinds.keyword,
            "max",
            3,
            "Band: may have at most 2 Rare in the army, but has 3; remove 1.",
        ),
        (kinds.detachments, "min", 0, "Band: needs at least 2 Wing, but has 0; add 2."),
        (
            kinds.units_of_a_detachment,
            "max",
            3,
            "Band: may have at most 2 units, but has 3; remove 1.",
        ),
        (kinds.spending, "max", 3, f"Scout: 3 {SPENT} most allowed is 2; cut 1."),
        (
            kinds.spending,
            "min",
            0,
            "Army: 0 points are spent on Scout, but the least allowed is 2; add 2.",
        ),
        (
            kinds.share_of_the_limit,
            "max",
            3,
            f"Scout: 3 {SPENT} most allowed is 2 (25% of the limit); cut 1.",
        ),
        (
            kinds.share_of_what_is_spent,
            "max",
            3,
            f"Scout: 3 {SPENT} most allowed is 2 (50% of what is spent); "
            "cut it, or spend more elsewhere.",
        ),
    ],
)
def test_a_broken_limit_says_what_was_found_and_the_way_out(army, kind, bound, count, message):
    assert kind(army, bound, count).messages == [message]


@pytest.mark.parametrize(("models", "whose"), [(1, "the"), (2, "each")])
def test_a_models_own_limit_names_the_model(army, models, whose):
    bow = upgrade("bow", constraints=[limit("max", 1)], defaultAmount=2)
    archer = entry("archer", type="model", selectionEntries=[bow], defaultAmount=models)
    assert with_scouts(army(entry("scout", selectionEntries=[archer])), 1).messages == [
        f"Scout: may have at most 1 Bow for {whose} Archer, but has 2; remove 1."
    ]


@pytest.mark.parametrize(
    ("counts", "what"),
    [
        ({"childId": "scout"}, "Scout"),
        ({"childId": "any", "includeChildSelections": True}, "selections"),
        ({"childId": "any", "field": "forces"}, "detachments"),
    ],
)
def test_a_detachments_limit_names_what_it_counts(army, counts, what):
    built = army(entry("scout"), system=band(constraints=[limit("min", 2, "self", **counts)]))
    assert built.messages == [f"Band: needs at least 2 {what}, but has 0; add 2."]


def test_a_list_over_its_limit_says_by_how_much(army):
    assert with_scouts(army(entry("scout", 7), limit=5), 1).messages == [
        "Army: it costs 7 points, which is 2 over the limit of 5; "
        "remove something or raise the limit."
    ]


def test_a_slot_with_no_room_at_all(army):
    line = category("line", constraints=[limit("max", 0)])
    system = {"categoryEntries": named("line"), **band(categoryLinks=[line])}
    built = army(entry("scout", categoryLinks=[category("line", True)]), system=system)
    assert with_scouts(built, 1).messages == [
        "Band: 1 Line unit, but it has no slot for it; move or remove 1."
    ]


def test_a_group_named_after_its_unit_is_called_its_options(army):
    kit = {**group("kit", upgrade("bow"), constraints=[limit("max", 1)]), "name": "Scouts:"}
    built = with_bows(army(entry("scout", selectionEntryGroups=[kit])), 2, ("kit/bow",))
    assert built.messages == ["Scout: may have at most 1 option, but has 2; remove 1."]


@pytest.mark.parametrize(
    ("most", "moved", "said"),
    [
        (0, [], "may not have any Bow; remove 1"),
        (0, [change("set", "max", 1, has("oath"))], "Bow needs Oath; remove it"),
        (0, [change("set", "max", -1, has("oath"))], "Bow needs Oath; remove it"),
        (1, [change("set", "max", 0, has("scout"))], "Bow is not available with Scout; remove it"),
        (
            0,
            [change("increment", "max", 1, repeats=[counting("model", "unit", value=5)])],
            "Bow needs 5 or more models; remove it",
        ),
        (
            0,
            [change("increment", "max", 1, repeats=[counting("oath", value=5, roundUp=True)])],
            "Bow needs Oath; remove it",
        ),
    ],
)
def test_an_option_with_no_room_says_what_would_make_some(army, most, moved, said):
    bow = upgrade("bow", constraints=[limit("max", most)], modifiers=moved)
    built = with_bows(army(entry("scout", selectionEntries=[bow]), upgrade("oath")), 1)
    assert built.messages == [f"Scout: {said}."]


def either(*conditions):
    return {"conditionGroups": [{"type": "or", "conditions": list(conditions)}]}


@pytest.mark.parametrize(
    ("hidden", "gate", "reason"),
    [
        (True, {"conditions": [has("ash"), has("elm")]}, "needs Ash and Elm"),
        (True, either(has("ash"), has("elm")), "needs Ash or Elm"),
        (True, either(*map(has, ("ash", "elm", "fir"))), "needs Ash, Elm or Fir"),
        (True, either(*map(has, ("ash", "elm", "fir", "oak"))), "needs Ash, Elm, Fir or others"),
        (True, {"conditions": [has("ash", 1, "greaterThan")]}, "needs 2 or more Ash"),
        (True, {"conditions": [has("any", 50, field="pts")]}, "needs 50 or more points spent"),
        (True, {"conditions": [has("ash", 9, field="pts")]}, "needs 9 or more points spent on Ash"),
        (True, {"conditions": [has("nameless")]}, "is not available here"),
        (False, {"conditions": [has("ash", 0, "equalTo")]}, "needs Ash"),
        (False, {"conditions": [has("ash", 2, "atMost")]}, "needs 3 or more Ash"),
        (
            False,
            {"conditions": [has("ash", 0, "equalTo"), has("elm", 0, "equalTo")]},
            "needs Ash or Elm",
        ),
    ],
)
def test_a_hidden_unit_says_what_would_reveal_it(army, hidden, gate, reason):
    turning = {**change("set", "hidden", not hidden), **gate}
    trees = map(upgrade, ("ash", "elm", "fir", "oak"))
    built = with_scouts(army(entry("scout", hidden=hidden, modifiers=[turning]), *trees), 1)
    assert built.messages == [f"Scout: it {reason}; remove it."]


@pytest.mark.parametrize(
    ("officers", "wings", "room"),
    [(0, 1, "none is"), (1, 1, None), (1, 2, None), (1, 3, "only 2 are"), (2, 4, None)],
)
def test_a_pool_of_unlocks_under_at_and_over(army, officers, wings, room):
    raised = change("increment", "max", 1, repeats=[counting("captain", "force", repeats=2)])
    wing = {"id": "wing", "name": "Wing", "costs": [{"typeId": "wings", "value": 1}]}
    pool = limit("max", 0, "self", field="wings", includeChildForces=True)
    system = band(forceEntries=[wing], constraints=[pool], modifiers=[raised])
    system["costTypes"] = [{"id": "pts", "name": "pts"}, {"id": "wings", "name": "Wing(s)"}]
    built = army(entry("captain"), system=system)
    for _ in range(officers):
        built.add("captain")
    for _ in range(wings):
        built.detach("wing")
    (offer,) = built.report.detachment_offers
    assert bool(offer.locked) == (wings >= 2 * officers)
    assert [bool(unlock.detachment) for unlock in built.report.ledger] == [
        place < wings for place in range(2 * officers)
    ]
    assert [f"but {room} unlocked" in error for error in built.errors] == [True] * bool(room)
    for problem in built.report.problems:
        built.roster = edits.suggest_fix(built.report, problem).roster
        assert built.errors == []


@pytest.mark.parametrize(
    ("setting", "sides", "least", "said"),
    [
        (True, "ash elm", 1, "Ash or Elm"),
        (True, "ash elm fir", 1, "Ash, Elm or Fir"),
        (True, "ash elm fir oak", 1, '1 from "Side"'),
        (True, "ash elm", 2, '2 from "Side"'),
        (False, "ash elm", 1, '1 from "Side"'),
    ],
)
def test_an_unmade_setting_names_its_choices_if_they_are_few(
    army_under, setting, sides, least, said
):
    members = [*map(upgrade, sides.split()), upgrade("yew", hidden=True)]
    side = group("side", *members, constraints=[limit("min", least)])
    side |= {"name": "Side:", "defaultSelectionEntryId": "none"}
    oath = entry("oath", selectionEntries=[upgrade("flag")], selectionEntryGroups=[side])
    built = army_under('settings = ["oath"]' * setting, oath)
    built.add("oath")
    assert built.messages == [f"Oath: choose {said}."]


@pytest.mark.parametrize(("points", "cut"), [(2156, "1 point"), (2152, "2 points")])
def test_the_datasheets_cap_says_how_many_points_to_cut(points, cut):
    report = report_of(case_text("bad-lord-of-war-cap").replace("2000", str(points)))
    assert report.problems[0].message.endswith(f"; cut {cut} from them or raise the limit.")
