"""A list that cannot be checked says which part, and that the data is the cause."""

from dataclasses import replace

import pytest

from armybuilder.engine import Source, Verdict
from armybuilder.roster.model import UNREAD
from armybuilder.roster.tree import change_selection
from tests.engine.checks.test_limits import band, with_scouts
from tests.sources.community.invented import category, change, entry, group, has, link, named


def causes(built):
    assert built.report.verdict is Verdict.UNCHECKED
    assert {problem.source for problem in built.report.problems} == {Source.DATA}
    return built.messages


@pytest.mark.parametrize(
    ("on", "whose"),
    [
        ("unit", "Scout"),
        ("group", "Scout"),
        ("keyword", "Scout"),
        ("detachment", "Band"),
        ("slot", "Band"),
    ],
)
def test_a_rule_that_cannot_be_run_is_named_wherever_it_is_written(army, on, whose):
    def rules(place):
        return {"modifiers": [change("shuffle", "name", 1)] * (place == on)}

    scout = entry("scout", categoryLinks=[category("rare")], **rules("unit"))
    scout["selectionEntryGroups"] = [group("kit", **rules("group"))]
    system = band(categoryLinks=[category("line", **rules("slot"))], **rules("detachment"))
    system["categoryEntries"] = [*named("line"), {"id": "rare", **rules("keyword")}]
    assert causes(with_scouts(army(scout, system=system), 1)) == [
        f'{whose}: it has a rule that cannot be run (the modifier "shuffle"), so check it by hand.'
    ]


@pytest.mark.parametrize(
    ("key", "said"),
    [
        ("gone", "is not in this data, so it was kept as last saved and not checked"),
        (
            f"{UNREAD}Scuot",
            "was not understood in the text, so it is not checked; replace or remove it",
        ),
    ],
)
def test_a_lost_entry_is_told_from_a_line_that_was_not_understood(army, key, said):
    built = army(entry("scout"))
    unit = built.add("scout")
    built.roster = change_selection(
        built.roster, unit, lambda old: [replace(old, key=key, name="Scuot")]
    )
    assert causes(built) == [f"Scuot: it {said}."]


def test_every_missing_library_is_named(army):
    links = [link(name, name, importRootEntries=True) for name in ("armoury", "stables")]
    assert causes(army(catalogueLinks=links)) == [
        'Army: this data lacks "Armoury" and "Stables", so some of the units, options and rules '
        "of Rangers are missing; install a complete set."
    ]


def test_prices_that_never_settle_fall_back_on_the_written_ones(army):
    free_if_dear = change("set", "pts", 0, has("any", 5, field="pts"))
    built = with_scouts(army(entry("scout", 5, modifiers=[free_if_dear])), 1)
    assert built.report.points == 5
    assert built.report.problems[0].source is Source.DATA
    assert built.errors == [
        "Army: the data's rules depend on each other and never settle; written costs are used."
    ]
