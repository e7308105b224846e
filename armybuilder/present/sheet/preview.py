"""What an edit would do, found by running the engine on the list that it would make."""

from msgspec import Struct

from armybuilder.catalogue.numbers import show_number, signed
from armybuilder.engine import Problem, Report, Severity, UnitView
from armybuilder.present.wording import points


class Preview(Struct, frozen=True):
    points: str
    changes: tuple[str, ...]  # "M 6 → 12, W 3 → 4", "Gains Outflank"
    caused: tuple[Problem, ...]
    mended: tuple[Problem, ...]


def preview_of(report: Report, after: Report, unit_id: int) -> Preview:
    was, becomes = report.unit(unit_id), after.unit(unit_id)
    assert was and becomes
    total = show_number(after.points)
    if after.limit is not None:
        total += f" / {show_number(after.limit)}"
    cost = "no change in points"
    if change := after.points - report.points:
        cost = f"{points(change, signed)}, unit {show_number(becomes.points)}, army {total}"
    return Preview(cost, _changes(was, becomes), _only_in(after, report), _only_in(report, after))


def _only_in(report: Report, other: Report) -> tuple[Problem, ...]:
    known = {problem.identity for problem in other.problems}
    return tuple(
        problem
        for problem in report.problems
        if problem.severity is not Severity.INFO and problem.identity not in known
    )


def _changes(was: UnitView, becomes: UnitView) -> tuple[str, ...]:
    had, has = ([r.name for m in unit.models for r in m.rules] for unit in (was, becomes))
    lists = {
        "": _stat_changes(was, becomes),
        "Gains ": dict.fromkeys(name for name in has if name not in had),
        "Loses ": dict.fromkeys(name for name in had if name not in has),
    }
    return tuple(verb + ", ".join(names) for verb, names in lists.items() if names)


def _stat_changes(was: UnitView, becomes: UnitView) -> tuple[str, ...]:
    lines = {
        model.path: [m.stats for m in was.models if m.path == model.path] for model in was.models
    }
    changes = (
        f"{name} {old} → {value}"
        for model in becomes.models
        if model.path in lines and model.stats not in lines[model.path]
        for name, value in model.stats.items()
        if (old := lines[model.path][-1].get(name, value)) != value
    )
    return tuple(dict.fromkeys(changes))
