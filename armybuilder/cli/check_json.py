"""The objects of `check --json`. Scripts read them: keys may be added, but never changed."""

from typing import Any

from armybuilder.app.batch.checking import CheckedList
from armybuilder.catalogue.numbers import Number, tidy
from armybuilder.cli.explaining import changed_stats, locked_options
from armybuilder.engine import DetachmentView, Report, UnitView
from armybuilder.present.basis import basis_of
from armybuilder.present.comparing.snapshot import snapshot_of


def as_object(result: CheckedList, explain: bool) -> dict[str, Any]:
    report = result.report
    costs = report.costs if report else {}
    return {
        "file": str(result.file),
        "name": result.name,
        "faction": result.faction,
        "verdict": result.verdict,
        "points": json_number(result.points),
        "limit": json_number(result.limit),
        "claimed": json_number(result.claimed),
        "costs": {name.strip(): json_number(total) for name, total in costs.items()},
        "problems": [
            {
                "severity": problem.severity,
                "where": problem.where,
                "message": problem.message,
                "source": problem.source.value,
            }
            for problem in (*result.problems, *result.hints)
        ],
        "notes": list(result.notes),
        "data": _data(report) if report else None,
        "units": _units(report, explain) if report else [],
        "allegiance": result.allegiance,
        "mode": result.mode,
        "player": result.player,
        "event": result.event or None,
        "fingerprint": snapshot_of(report).fingerprint if report else None,
    }


def _data(report: Report) -> dict[str, Any]:
    basis = basis_of(report)
    own, *others = (
        {
            "name": info.name,
            "version": info.version,
            "hash": info.hash,
            "date": info.date.isoformat() if info.date else None,
        }
        for info in basis.data
    )
    return {**own, "house_rules": list(basis.house_rules), "other_sets": others}


def _units(report: Report, explain: bool) -> list[dict[str, Any]]:
    return [
        _unit(unit, force) | ({"explanation": _explanation(report, unit, force)} if explain else {})
        for force in report.forces
        for unit in force.units
    ]


def _unit(unit: UnitView, force: DetachmentView) -> dict[str, Any]:
    return {
        "name": unit.name,
        "detachment": force.name,
        "points": json_number(unit.points),
        "models": [
            {"name": model.base_name, "count": model.count, "stats": model.stats}
            for model in unit.models
        ],
    }


def _explanation(report: Report, unit: UnitView, force: DetachmentView) -> dict[str, Any]:
    return {
        "unlocked_by": force.unlocked_by or None,
        "price": [
            {"name": part.name, "count": part.count, "each": json_number(part.each)}
            for part in unit.parts
        ],
        "stats": changed_stats(unit),
        "locked": locked_options(report, unit),
    }


def json_number(number: Number | None) -> int | float | None:
    if number is None:
        return None
    return exact if isinstance(exact := tidy(number), int) else float(exact)
