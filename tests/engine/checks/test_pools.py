"""Unlocks that community data keeps as a cost, and the officers that they are traced to."""

import pytest

from armybuilder.engine import edits
from tests.engine.checks.test_limits import band
from tests.sources.community.invented import SYSTEM, change, counting, entry, has, limit, upgrade


def pooled(army, *raised, most=0):
    """A Wing takes an unlock, and a Camp takes none."""
    wing = {"id": "wing", "name": "Wing", "costs": [{"typeId": "wings", "value": 1}]}
    system = band(
        forceEntries=[{"id": "camp", "name": "Camp"}, wing],
        constraints=[limit("max", most, "self", field="wings", includeChildForces=True)],
        modifiers=list(raised),
    )
    system["costTypes"] = [*SYSTEM["costTypes"], {"id": "wings", "name": "Wing(s)"}]
    return army(entry("captain", 1, selectionEntries=[upgrade("flag")]), system=system)


def for_each(child, *conditions, by=1, **more):
    return change("increment", "max", by, *conditions, repeats=[counting(child, **more)])


def ledger(built):
    return [(unlock.officer, unlock.detachment) for unlock in built.report.ledger]


@pytest.mark.parametrize(
    ("most", "said"), [(0, "1 Wing, but none is"), (1, "2 Wings, but only 1 is")]
)
def test_one_detachment_too_many_says_how_many_are_unlocked(army, most, said):
    built = pooled(army, most=most)
    for _ in range(most + 1):
        built.detach("wing")
    assert built.messages == [
        f"Band: {said} unlocked; add an officer who unlocks more, or remove 1."
    ]


def test_a_free_detachment_takes_no_unlock_and_is_offered_when_there_is_none(army):
    built = pooled(army, for_each("captain"))
    built.add("captain")
    for key in ("camp", "wing", "wing"):
        built.detach(key)
    assert ledger(built) == [("Captain", "Wing")]
    assert [offer.name for offer in built.report.detachment_offers if not offer.locked] == ["Camp"]


@pytest.mark.parametrize(
    ("raised", "unlocks"),
    [
        (for_each("flag"), 2),
        (for_each("captain", by=3), 3),
        (for_each("captain", has("flag", 3)), 0),
        (for_each("captain", field="pts"), 0),
        (change("increment", "max", 1, has("captain")), 0),
        (change("set", "max", 1, repeats=[counting("captain")]), 0),
    ],
)
def test_an_officer_is_credited_with_the_unlocks_that_count_him_or_his_gear(army, raised, unlocks):
    built = pooled(army, raised)
    built.edit(edits.set_count, built.add("captain"), ("flag",), 2)
    assert ledger(built) == [("Captain", "")] * unlocks
