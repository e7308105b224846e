"""Why a unit's stats differ from those in the book, in a few words."""

from collections.abc import Iterable
from itertools import groupby

from armybuilder.engine import ProfileView

_LONGEST_FIGURE = 10


def changes_by_source(profiles: Iterable[ProfileView]) -> dict[str, list[str]]:
    """{"Kinfolk Helots": ["M −1", "T +1"]}. A source that the data does not name is ""."""
    changes: dict[str, dict[str, dict[str, None]]] = {}
    for stat in (stat for profile in profiles for stat in profile.stats):
        if not stat.changed or max(len(stat.value), len(stat.base)) > _LONGEST_FIGURE:
            continue
        before = stat.base
        for source, steps in groupby(stat.steps, lambda step: step.source):
            if (after := list(steps)[-1].result) != before:
                found = changes.setdefault(source, {}).setdefault(stat.name, {})
                found[_change(before, after)] = None
            before = after
    return {
        source: [f"{name} {' or '.join(found)}" for name, found in stats.items()]
        for source, stats in changes.items()
    }


def _change(before: str, after: str) -> str:
    """Says where a save came from, since a later change or another model may end elsewhere."""
    if before.isdecimal() and after.isdecimal():
        return f"{int(after) - int(before):+}".replace("-", "−")
    return f"{before.strip(' -') or 'none'} → {after}"
