"""An endless, seeded run of edits that keeps a list near its size."""

import random
from collections.abc import Callable
from functools import partial

from armybuilder.engine import Choice, Report, edits, walk_controls
from armybuilder.roster.model import Roster

_random = random.Random(1)


def some_edit(report: Report) -> Callable[[], Roster]:
    """One more or one fewer of any model or option that the player could change."""
    while True:
        unit = _random.choice(report.units)
        controls = [c for c in walk_controls(report.sheet(unit.id)) if isinstance(c, Choice)]
        _random.shuffle(controls)
        for choice in controls:
            if choice.hidden or choice.locked or choice.fixed or choice.standard:
                continue
            count = choice.count + (-1 if choice.count > choice.least else 1)
            where = report.roster, report.catalogue, unit.id, choice.path
            return partial(edits.set_count, *where, count)
