from itertools import islice

import pytest

from armybuilder.engine import Verdict, edits, evaluate
from tests.armies import Army
from tests.lists import case_report


def with_gap(report, gap):
    roster = edits.set_limit(report.roster, report.catalogue, report.points + gap)
    return evaluate(roster, report.catalogue)


@pytest.mark.parametrize("gap", [1, 15, 140, -3, -67])
def test_every_suggestion_is_legal_and_on_or_just_under_the_limit(gap):
    report = with_gap(case_report("army-1000-cult-rising"), gap)
    found = list(islice(edits.tunings(report), 3))
    assert found
    for tuning in found:
        after = evaluate(tuning.roster, report.catalogue)
        assert after.verdict is Verdict.LEGAL
        assert report.limit - 5 <= after.points == tuning.points <= report.limit
        assert report.points + sum(points for _, points in tuning.tweaks) == after.points


def test_one_change_that_lands_exactly_comes_first():
    army = Army()
    army.take(army.add("Infantry Troop"), "Krak grenades")
    first = next(edits.tunings(with_gap(army.report, -10)))
    ((tweak, points),) = first.tweaks
    assert (tweak.option, tweak.before, tweak.after, points) == ("Krak grenades", 1, 0, -10)


def test_a_detachment_goes_with_its_last_unit():
    army = Army()
    army.add("Command Troop")
    army.add("Militia Leman Russ Tank", "Armoured Support")
    first = next(edits.tunings(with_gap(army.report, -130)))
    assert len(evaluate(first.roster, army.catalogue).detachments) == 1


@pytest.mark.parametrize("gap", [0, -40])
def test_nothing_is_offered_when_nothing_would_do(gap):
    army = Army()
    army.add("Command Troop")
    assert list(edits.tunings(with_gap(army.report, gap))) == []
