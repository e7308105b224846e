"""Data that loops, multiplies or asks for what cannot be run."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from armybuilder.engine import Breach, Verdict, walk_controls
from tests.sources.community.invented import (
    Army,
    catalogue,
    change,
    counting,
    entry,
    group,
    has,
    limit,
    link,
    upgrade,
    write_set,
)

GROUP = "selectionEntryGroup"


def test_a_group_that_contains_itself_is_offered_once(army):
    arms = group("arms", upgrade("bow"), entryLinks=[link("again", "arms", GROUP)])
    scout = entry("scout", entryLinks=[link("l", "arms", GROUP)])
    built = army(scout, sharedSelectionEntryGroups=[arms])
    assert list(built.node(built.add("scout")).entry.options) == ["l/bow"]
    assert "leads back to itself" in built.data.warnings[0]


def test_an_entry_that_requires_itself_stops_and_is_in_error(army):
    again = link("again", "doll", constraints=[limit("min", 1)], collective=True)
    dolls = [entry("doll", 1, entryLinks=[again])]
    built = army(sharedSelectionEntries=dolls, entryLinks=[link("l", "doll")])
    built.give(built.add("l"), "again")
    assert built.report.points < 10
    assert built.report.verdict is Verdict.ILLEGAL


@pytest.mark.parametrize(("depth", "width"), [(40, 2), (300, 1)])
def test_groups_that_multiply_or_nest_without_end_leave_the_unit_unchecked(army, depth, width):
    groups = [
        group(f"g{n}", entryLinks=[link(f"l{n}-{k}", f"g{n + 1}", GROUP) for k in range(width)])
        for n in range(depth)
    ]
    scout = entry("scout", entryLinks=[link("l", "g0", GROUP)])
    built = army(scout, sharedSelectionEntryGroups=groups)
    built.add("scout")
    assert built.report.verdict is Verdict.UNCHECKED
    assert "nests too deep or holds too much" in built.messages[0]


def test_info_groups_forces_and_added_rules_may_loop(army):
    to_lore = [link("i", "lore", "infoGroup")]
    echo = {"id": "echo", "name": "Echo", "modifiers": [change("add", "add-info", "echo")]}
    lore = {"id": "lore", "rules": [echo], "infoLinks": to_lore}
    band = {"id": "band", "name": "Band", "forceEntryLinks": [link("f", "band", "forceEntry")]}
    scout = entry("scout", infoLinks=to_lore)
    built = army(scout, sharedInfoGroups=[lore], system={"forceEntries": [band]})
    unit = built.add("scout", built.detach("f"))
    assert [rule.name for rule in built.report.unit(unit).rules] == ["Echo"]


@pytest.mark.parametrize("levels", [1, 3])
def test_costs_that_never_settle_keep_their_written_values(army, levels):
    repeats = [counting("any", field="pts", value=1, repeats=1)]
    modifiers = {"modifiers": [change("increment", "pts", 1, repeats=repeats)]}
    for _ in range(levels - 1):
        modifiers = {"modifierGroups": [{"repeats": repeats, **modifiers}]}
    built = army(entry("scout", 10, **modifiers))
    built.add("scout")
    assert built.report.points == 10
    assert [problem.rule for problem in built.report.problems] == [Breach.UNSETTLED]


@pytest.mark.parametrize(
    ("written", "construct"),
    [
        ({"modifiers": [change("shuffle", "pts", 1)]}, 'the modifier "shuffle"'),
        ({"modifiers": [change("set", "pts", 1, has("any", type="near"))]}, 'condition "near"'),
        ({"modifierGroups": [{"conditionGroups": [{"type": "xor"}]}]}, 'condition group "xor"'),
        ({"constraints": [limit("about", 1)]}, 'the constraint "about"'),
        ({"constraints": [limit("max", 1, "sibling")]}, 'the scope "sibling"'),
        ({"selectionEntryGroups": [group("arms", constraints=[limit("about", 1)])]}, '"about"'),
    ],
)
def test_what_cannot_be_run_is_named_and_makes_the_verdict_unchecked(army, written, construct):
    built = army(entry("scout", **written), entry("guide"))
    built.add("guide")
    assert built.report.verdict is Verdict.LEGAL
    built.add("scout")
    assert built.report.verdict is Verdict.UNCHECKED
    assert construct in built.messages[0]


SOUND = catalogue(
    selectionEntries=[
        entry(
            "scout",
            10,
            selectionEntryGroups=[group("arms", upgrade("bow", 2), constraints=[limit("min", 1)])],
            modifiers=[change("increment", "pts", 1, has("bow"), repeats=[counting("bow")])],
            profiles=[{"id": "p", "name": "P", "characteristics": [{"name": "M", "$text": 6}]}],
            associations=[{"id": "a", "min": 1, "scope": "force"}],
        )
    ]
)


def places(tree):
    for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
        yield tree, key
        if isinstance(value, dict | list):
            yield from places(value)


@given(st.integers(0), st.sampled_from([None, "", -1, 1e300, True, [], [1], {}, "scout", "{x}"]))
def test_any_one_wrong_value_still_gives_a_report(tmp_path_factory, at, wrong):
    data = json.loads(json.dumps(SOUND))
    spots = list(places(data["selectionEntries"]))
    holder, key = spots[at % len(spots)]
    holder[key] = wrong
    built = Army(write_set(tmp_path_factory.mktemp("data"), [data]))
    for offer in built.report.unit_offers(built.force):
        unit = built.add(offer.key)
        assert built.report.unit(unit).all_rules is not None
        assert all(isinstance(c.name, str) for c in walk_controls(built.report.sheet(unit)))
    assert all(message.endswith(".") for message in built.messages)


def test_entries_that_each_require_several_more_are_cut_short(army):
    def needs(n):
        required = [limit("min", 1, automatic=True)]
        return [link(f"l{n}{side}", f"e{n + 1}", constraints=required) for side in "abcd"]

    shared = [entry(f"e{n}", entryLinks=needs(n)) for n in range(30)]
    built = army(sharedSelectionEntries=shared, entryLinks=[link("l", "e0")])
    built.add("l")
    assert len(built.report.tree.nodes) < 2000
    assert built.report.verdict is Verdict.ILLEGAL
