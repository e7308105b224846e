"""The difference between two Reports of one army, in a player's terms."""

from collections.abc import Iterator
from typing import NamedTuple

from armybuilder.engine import Choice, Report, UnitView, walk_controls


class Impact(NamedTuple):
    """Each mapping goes from a change to the names of the units that it falls on."""

    changes: dict[str, list[str]]
    opened: dict[str, list[str]]
    closed: dict[str, list[str]]
    new_problems: list[str]
    mended: list[str]


def impact_of(before: Report, after: Report) -> Impact:
    impact = Impact({}, {}, {}, [], [])
    seen = set()
    for old in before.units:
        if (new := after.unit(old.id)) is None:
            continue
        for change in _changes(old, new):
            _note(impact.changes, change, old.name)
        if old.key not in seen:
            seen.add(old.key)
            was, now = _open_options(before, old.id), _open_options(after, old.id)
            _note_difference(impact, was, now, old.name)
    _note_difference(impact, _open_units(before), _open_units(after), "a unit")
    earlier = {problem.message: None for problem in before.problems}
    later = {problem.message: None for problem in after.problems}
    impact.new_problems.extend(message for message in later if message not in earlier)
    impact.mended.extend(message for message in earlier if message not in later)
    return impact


def _changes(old: UnitView, new: UnitView) -> Iterator[str]:
    for was, now in zip(old.models, new.models, strict=False):
        stats = now.stats
        steps = [
            _step(name, value, stats[name])
            for name, value in was.stats.items()
            if stats.get(name, value) != value
        ]
        if steps:
            yield ", ".join(steps)
    had, has = ({rule.title for rule in unit.all_rules} for unit in (old, new))
    yield from (f"Gain {title}" for title in sorted(has - had))
    yield from (f"Lose {title}" for title in sorted(had - has))


def _step(name: str, was: str, now: str) -> str:
    if was.isdecimal() and now.isdecimal():
        return f"{int(now) - int(was):+} {name}".replace("-", "−", 1)
    return f"{name} {was} to {now}"


def _open_options(report: Report, unit_id: int) -> set[str]:
    controls = walk_controls(report.sheet(unit_id))
    return {c.name for c in controls if isinstance(c, Choice) and not (c.standard or c.locked)}


def _open_units(report: Report) -> set[str]:
    force_id = next((force.id for force in report.detachments), None)
    offers = report.unit_offers(force_id) if force_id else ()
    return {offer.name for offer in offers if not offer.locked}


def _note_difference(impact: Impact, was: set[str], now: set[str], holder: str) -> None:
    for name in sorted(now - was):
        _note(impact.opened, name, holder)
    for name in sorted(was - now):
        _note(impact.closed, name, holder)


def _note(table: dict[str, list[str]], change: str, name: str) -> None:
    names = table.setdefault(change, [])
    if name not in names:
        names.append(name)
