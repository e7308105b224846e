"""Why something is closed, where the data has only conditions to say it with."""

import pytest

from tests.engine.checks.test_limits import band, with_bows, with_scouts
from tests.engine.checks.test_sentences import either
from tests.sources.community.invented import (
    SYSTEM,
    Army,
    catalogue,
    category,
    change,
    counting,
    entry,
    has,
    limit,
    named,
    upgrade,
    write_set,
)

TREES = [upgrade(name) for name in ("ash", "elm", "fir")]
IN_A_WOOD = has("ash", type="instanceOf", scope="parent")


def every(*conditions, **more):
    return {"conditions": list(conditions), **more}


def nested(type, *groups):
    return {"conditionGroups": [{"type": type, "conditionGroups": list(groups)}]}


@pytest.mark.parametrize(
    ("gate", "reason"),
    [
        (every(has("ash", 3, "equalTo")), "needs 3 or more Ash"),
        (every(has("any", 3, field="gold")), "needs 3 or more Gold spent"),
        (
            every(has("ash"), has("scout", 0, "atMost")),
            "needs Ash, and is not available with Scout",
        ),
        (
            every(IN_A_WOOD, has("elm"), has("scout", 0, "atMost")),
            "is only for Ash, and needs Elm",
        ),
        (either(has("ash"), has("scout", 0, "atMost")), "needs Ash"),
        (either(has("nameless"), has("unnamed")), "is not available here"),
        (nested("or", every(has("ash"), has("elm")), every(has("fir"))), "needs Fir"),
        (
            nested("or", every(has("ash"), has("elm")), every(has("fir"), has("elm"))),
            "needs Ash and Elm",
        ),
        (
            every(has("ash"), conditionGroups=[every(has("elm", 0, "atMost"), type="not")]),
            "needs Ash and Elm",
        ),
        (every(has("ash"), **either(has("elm"), has("nameless"))), "needs Ash and Elm"),
    ],
)
def test_a_hidden_unit_names_the_nearest_way_to_reveal_it(army, gate, reason):
    scout = entry("scout", hidden=True, modifiers=[{**change("set", "hidden", False), **gate}])
    system = {"costTypes": SYSTEM["costTypes"] + named("gold")}
    built = with_scouts(army(scout, *TREES, system=system), 1)
    assert built.messages == [f"Scout: it {reason}; remove it."]


def test_any_one_of_several_rules_may_reveal_a_unit(army):
    rules = [change("set", "hidden", False, has(name)) for name in ("ash", "elm")]
    built = with_scouts(army(entry("scout", hidden=True, modifiers=rules), *TREES), 1)
    assert built.messages == ["Scout: it needs Elm or Ash; remove it."]


@pytest.mark.parametrize(
    ("shown_if", "reason"),
    [
        (has("model", 0, "equalTo"), "is not available with 1 or more models"),
        (has("model", 2, "equalTo"), "is not available with 3 or more models"),
        (has("model", 3, "notEqualTo"), "is not available with 3 or more models"),
        (has("archer", 1, "equalTo"), "is not available with 2 or more Archer"),
        (has("any", 0, "equalTo", field="pts"), "is not available with 1 or more points spent"),
        (has("nameless", 9, field="pts"), "is not available here"),
    ],
)
def test_a_reason_gives_the_count_at_which_an_option_closes(army, shown_if, reason):
    bow = upgrade("bow", hidden=True, modifiers=[change("set", "hidden", False, shown_if)])
    archer = entry("archer", 1, "model", defaultAmount=3)
    built = with_bows(army(entry("scout", selectionEntries=[archer, bow])), 1)
    assert built.messages == [f"Scout: Bow {reason}; remove it."]


def one_more_for_each(name):
    return change("increment", "max", 1, repeats=[counting(name)])


@pytest.mark.parametrize(
    ("most", "moved", "reason"),
    [
        (0, [one_more_for_each("ash"), one_more_for_each("elm")], "needs Ash or Elm"),
        (0, [change("multiply", "max", 2, has("elm")), one_more_for_each("ash")], "needs Ash"),
        (
            0,
            [change("set", "max", 2, has("guide")), change("set", "max", 0, has("scout"))],
            "is not available with Scout",
        ),
        (
            2,
            [change("decrement", "max", 1, has(name)) for name in ("scout", "guide")],
            "is not available with Scout or Guide",
        ),
    ],
)
def test_a_unit_with_no_room_names_all_that_holds_it_at_none(army, most, moved, reason):
    scout = entry("scout", constraints=[limit("max", most)], modifiers=moved)
    built = army(scout, entry("guide"), *TREES)
    built.add("guide")
    assert with_scouts(built, 1).messages == [f"Scout: it {reason}; remove it."]


def test_a_unit_with_some_room_is_told_how_much(army):
    scout = entry("scout", constraints=[limit("max", 1)], modifiers=[one_more_for_each("ash")])
    assert with_scouts(army(scout, *TREES), 2).messages == [
        "Scout: only 1 may be taken in Band, but there are 2; remove 1."
    ]


def test_a_detachment_of_several_factions_names_each(tmp_path):
    names = ("wardens", "reavers")
    theirs = either(*(has(name, type="instanceOf", scope="primary-catalogue") for name in names))
    host = {"id": "host", "name": "Host", "hidden": True}
    host["modifiers"] = [{**change("set", "hidden", False), **theirs}]
    write_set(tmp_path, [catalogue(), *map(catalogue, names)], band(forceEntries=[host]))
    built = Army(tmp_path)
    built.detach("host")
    assert built.errors == ["Host: it is only for Wardens or Reavers; remove it."]


@pytest.mark.parametrize(
    ("roles", "locked", "errors"),
    [
        ("[]", "needs Ash", ["Scout: it needs Ash; remove it."]),
        (
            '["Line"]',
            "needs a slot for Line",
            ["Scout: Band has no Line - Scouts only slot; move it to a detachment with one."],
        ),
    ],
)
def test_a_hidden_slot_is_a_missing_one_if_it_is_for_a_role(army_under, roles, locked, errors):
    line = category("line", hidden=True, modifiers=[change("set", "hidden", False, has("ash"))])
    system = band(categoryLinks=[line])
    system["categoryEntries"] = [{"id": "line", "name": "Line - Scouts only"}]
    scout = entry("scout", categoryLinks=[category("line", True)])
    built = army_under(f"roles = {roles}", scout, *TREES, system=system)
    offers = {offer.key: offer for offer in built.report.unit_offers(built.force)}
    assert offers["scout"].locked == locked
    assert with_scouts(built, 1).errors == errors
    built.add("ash")
    assert built.errors == []


def test_a_unit_that_a_rule_takes_out_of_its_role_has_no_slot(army):
    system = {"categoryEntries": named("line"), **band(categoryLinks=[category("line")])}
    scout = entry("scout", categoryLinks=[category("line", True)])
    scout["modifiers"] = [change("unset-primary", "category", "line")]
    assert with_scouts(army(scout, system=system), 1).errors == [
        "Scout: Band has no such slot; move it to a detachment with one."
    ]
