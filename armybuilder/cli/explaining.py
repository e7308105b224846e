"""The working behind a Report, for `check --explain`."""

from collections.abc import Iterator

from armybuilder.catalogue.numbers import show_number
from armybuilder.engine import Choice, Report, UnitView, walk_controls


def explanation(report: Report) -> Iterator[str]:
    for force in report.detachments:
        unlocked = f", unlocked by {force.unlocked_by}" if force.unlocked_by else ""
        yield ""
        yield f"{force.name}: {show_number(force.points)} points{unlocked}"
        for unit in force.units:
            yield f"  {unit.name}: {show_number(unit.points)} points"
            yield f"    Price: {' + '.join(map(str, unit.parts))}"
            yield from (f"    {line}" for line in changed_stats(unit))
            yield from (f"    Locked: {line}" for line in locked_options(report, unit))
    if spare := [unlock for unlock in report.ledger if not unlock.detachment]:
        yield ""
        yield "Unspent unlocks"
        yield from (f"  {unlock.officer}: {' or '.join(unlock.opens)}" for unlock in spare)


def changed_stats(unit: UnitView) -> list[str]:
    """ "Fire Team, BS 4: 3, +1 Legacy of the Great Crusade" """
    lines = (
        f"{model.name}, {stat.explanation}"
        for model in unit.models
        for profile in model.profiles
        for stat in profile.stats
        if stat.changed
    )
    return list(dict.fromkeys(lines))


def locked_options(report: Report, unit: UnitView) -> list[str]:
    """Options that share a reason share a line."""
    by_reason: dict[str, dict[str, None]] = {}
    for control in walk_controls(report.sheet(unit.id)):
        if isinstance(control, Choice) and control.locked and not control.hidden:
            by_reason.setdefault(control.locked, {})[control.name] = None
    return [f"{', '.join(names)}: {reason}" for reason, names in by_reason.items()]
