"""Why a unit's stats differ from those in the book, in a few words."""

from collections.abc import Iterable

from armybuilder.engine import ProfileView

_LONGEST_FIGURE = 10


def changes_by_source(profiles: Iterable[ProfileView]) -> dict[str, list[str]]:
    """{"Kinfolk Helots": ["M −1", "T +1"]}. A source that the data does not name is ""."""
    changes: dict[str, dict[str, None]] = {}
    for stat in (stat for profile in profiles for stat in profile.stats):
        if not stat.changed or max(len(stat.value), len(stat.base)) > _LONGEST_FIGURE:
            continue
        before = stat.base
        for step in stat.steps:
            changes.setdefault(step.source, {})[f"{stat.name} {_change(before, step.result)}"] = (
                None
            )
            before = step.result
    return {source: list(found) for source, found in changes.items()}


def _change(before: str, after: str) -> str:
    if before.isdecimal() and after.isdecimal():
        return f"{int(after) - int(before):+}".replace("-", "−")
    return f"now {after}"
