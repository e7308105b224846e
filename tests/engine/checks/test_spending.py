"""What a player is told of a limit on a cost."""

import pytest

from armybuilder.engine import edits
from tests.engine.checks.test_limits import band, share_of_what_is_spent, with_bows, with_scouts
from tests.sources.community.invented import (
    SYSTEM,
    change,
    counting,
    entry,
    has,
    limit,
    named,
    upgrade,
)

COSTS = {"costTypes": SYSTEM["costTypes"] + named("gold")}


def for_each(type, child, field="pts", by=1, every=1):
    return change(type, "max", by, repeats=[counting(child, field=field, value=every)])


def test_another_cost_goes_by_its_name(army):
    bow = upgrade("bow", costs=[{"typeId": "gold", "value": 3}])
    bow["constraints"] = [limit("max", 2, "roster", field="gold")]
    built = with_bows(army(entry("scout", selectionEntries=[bow]), system=COSTS), 1)
    built.edit(edits.set_limit, 1, "gold")
    assert built.messages == [
        "Army: it costs 3 Gold, which is 2 over the limit of 1; "
        "remove something or raise the limit.",
        "Scout: 3 Gold are spent on Bow in the army, but the most allowed is 2; cut 1.",
    ]


def test_too_small_a_share_of_what_is_spent_gives_no_figure_to_add(army):
    assert share_of_what_is_spent(army, "min", 1).messages == [
        "Scout: 1 points are spent on it, but the least allowed is 2 (50% of what is spent); "
        "spend more on it."
    ]


def test_an_allowance_of_nothing_says_what_would_raise_it(army):
    opened = [change("set", "max", 50, has("oath"))]
    scout = entry("scout", 5, constraints=[limit("max", 0, field="pts")], modifiers=opened)
    assert with_scouts(army(scout, upgrade("oath")), 1).messages == [
        "Scout: 5 points are spent on it, but none are allowed yet: it needs Oath."
    ]


@pytest.mark.parametrize(
    ("most", "moved", "said"),
    [
        (30, [for_each("decrement", "lord")], "50 points are spent on it and Lord|30; cut 20"),
        (
            40,
            [for_each("decrement", "lord"), for_each("decrement", "guide")],
            "60 points are spent on it and Lord and Guide|40; cut 20",
        ),
        (
            30,
            [for_each("decrement", "lord", by=2, every=4)],
            "30 points are spent on it|20; cut 10",
        ),
        (21, [for_each("decrement", "lord", "selections")], "30 points are spent on it|20; cut 10"),
        (80, [for_each("decrement", "any")], "30 points are spent on it|20; cut 10"),
        (0, [for_each("increment", "lord")], "30 points are spent on it|20; cut 10"),
        (17, [for_each("increment", "any", "selections")], "30 points are spent on it|20; cut 10"),
        (
            0,
            [for_each("increment", "any", "limit::pts", by=2, every=10)],
            "30 points are spent on it|20 (20% of the limit); cut 10",
        ),
        (
            0,
            [for_each("increment", "any", every=4)],
            "30 points are spent on it|15 (25% of what is spent); cut it, or spend more elsewhere",
        ),
    ],
)
def test_a_cap_that_the_data_moves_is_told_as_the_book_puts_it(army, most, moved, said):
    scout = entry("scout", 30, constraints=[limit("max", most, field="pts")], modifiers=moved)
    built = army(scout, entry("lord", 20), entry("guide", 10), limit=100)
    for key in ("scout", "lord", "guide"):
        built.add(key)
    assert built.messages == [f"Scout: {said.replace('|', ', but the most allowed is ')}."]


def test_a_cap_that_others_have_used_up_exactly_still_gives_its_figures(army):
    scout = entry("scout", 30, constraints=[limit("max", 20, field="pts")])
    scout["modifiers"] = [for_each("decrement", "lord")]
    built = army(scout, entry("lord", 20))
    built.add("lord")
    assert with_scouts(built, 1).messages == [
        "Scout: 50 points are spent on it and Lord, but the most allowed is 20; cut 30."
    ]


def test_a_charts_limit_on_points_is_no_pool_of_unlocks(army):
    wing = {"id": "wing", "name": "Wing", "costs": [{"typeId": "pts", "value": 5}]}
    cap = limit("max", 4, "self", field="pts", includeChildForces=True)
    built = army(system=band(forceEntries=[wing], constraints=[cap]))
    built.detach("wing")
    assert built.messages == ["Band: 5 points are spent on it, but the most allowed is 4; cut 1."]
    assert built.report.budgets == ()
