from dataclasses import replace

import pytest

from armybuilder.app.events.rules import rules_of
from armybuilder.engine import Breach, evaluate


@pytest.fixture
def under():
    """The list under an event of 1,000 points with one limit, written as an inline table."""

    def held(report, limit, more=""):
        text = f'name = "Muster"\npoints = 1000\n{more}\nlimits = [{limit and f"{{{limit}}}"}]'
        event = rules_of(text, report.catalogue).event
        assert not event.mistakes
        roster = replace(report.roster, event=event, limits=((report.catalogue.points, 1000),))
        return evaluate(roster, report.catalogue)

    return held


@pytest.fixture
def faults(under):
    return lambda *given: [p for p in under(*given).problems if p.rule is Breach.EVENT]
