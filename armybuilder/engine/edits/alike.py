"""Giving like units what one of them has."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from armybuilder.catalogue.numbers import Number
from armybuilder.engine.edits.counts import set_count
from armybuilder.engine.report import Report, evaluate
from armybuilder.engine.views.sheet import Choice, ChoiceGroup, Control, Path
from armybuilder.engine.views.units import UnitView
from armybuilder.roster.model import Roster


class Spread(Struct, frozen=True):
    """One way in which a unit differs from its like, and the list once they follow it."""

    option: str  # Empty where it is every option at once.
    holder: str  # The kind of model that has the option, if not the unit itself.
    count: int
    changed: int  # Units.
    roster: Roster
    price: Number
    new_problems: tuple[str, ...]


def like_units(report: Report, unit: UnitView) -> list[UnitView]:
    kind = unit.key, unit.node.faction
    return [u for u in report.units if (u.key, u.node.faction) == kind and u.id != unit.id]


def spreads(report: Report, unit_id: int, others: Sequence[int]) -> Iterator[Spread]:
    """Each option alone, then all together. Prime Advantages stay with the unit that has them."""
    own = _choices(report.sheet(unit_id))
    theirs = [_choices(report.sheet(other)) for other in others]
    differing = [
        path
        for path, (choice, _) in own.items()
        if any(path in each and _wanted(choice, each[path][0]) is not None for each in theirs)
    ]
    outcomes = []
    for paths in (*([path] for path in differing), list(own)):
        after = _followed(report, others, [own[path][0] for path in paths])
        # Taking one of a group and giving up another are the same change.
        if after.roster == report.roster or after.roster in outcomes:
            continue
        outcomes.append(after.roster)
        choice, holder = own[paths[0]] if len(paths) == 1 else (None, "")
        was = {problem.message for problem in report.problems}
        yield Spread(
            choice.name if choice else "",
            holder,
            choice.count if choice else 0,
            sum(_stacks(after, other) != _stacks(report, other) for other in others),
            after.roster,
            after.points - report.points,
            tuple(p.message for p in after.problems if p.message not in was),
        )


def _followed(report: Report, others: Sequence[int], models: Sequence[Choice]) -> Report:
    data = report.catalogue
    for other in others:
        sheet = _choices(report.sheet(other))
        for model in models:
            if model.path in sheet and (count := _wanted(model, sheet[model.path][0])) is not None:
                report = evaluate(set_count(report.roster, data, other, model.path, count), data)
                sheet = _choices(report.sheet(other))
    return report


def _wanted(model: Choice, choice: Choice) -> int | None:
    """None if it is so already, or cannot be. What every model has, every model is given."""
    count = choice.holders if model.count == model.holders > 1 else model.count
    return None if count == choice.count or (count > choice.count and choice.locked) else count


def _choices(controls: Sequence[Control], holder: str = "") -> dict[Path, tuple[Choice, str]]:
    """Those that are taken come first, and standard gear not at all: it follows from the rest."""
    found: dict[Path, tuple[Choice, str]] = {}
    for control in sorted(controls, key=lambda each: not each.count):
        if isinstance(control, ChoiceGroup):
            found |= {} if control.prime else _choices(control.controls, holder)
        elif not (control.unknown or control.advantages):
            if not control.standard:
                found[control.path] = control, holder
            if control.count:
                found |= _choices(control.controls, control.name if control.is_model else holder)
    return found


def _stacks(report: Report, unit_id: int) -> object:
    return report.tree.by_id[unit_id].selection
