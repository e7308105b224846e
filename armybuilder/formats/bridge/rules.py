"""Rules that a unit has on one side of a conversion and not on the other."""

from collections.abc import Iterator

from armybuilder.catalogue.english import folded, listed
from armybuilder.catalogue.info import SPECIAL_RULE
from armybuilder.engine import Report, UnitView
from armybuilder.formats.bridge.table import names_of


def rules_left_behind(old: Report, new: Report) -> Iterator[str]:
    """A unit is paired with the next of its name, as conversion keeps their order."""
    waiting = list(new.units)
    lines: dict[str, None] = {}
    for unit in old.units:
        alike = (each for each in waiting if names_of(unit.node.entry) & names_of(each.node.entry))
        if twin := next(alike, None):
            waiting.remove(twin)
            there = {folded(name) for name in _rules(twin, any_kind=True)}
            if lost := [name for name in _rules(unit) if folded(name) not in there]:
                lines[f"{unit.name} does not have {listed(lost)} there."] = None
    yield from lines


def _rules(unit: UnitView, any_kind: bool = False) -> dict[str, None]:
    rules = (*unit.rules, *(rule for model in unit.models for rule in model.rules))
    return {rule.name: None for rule in rules if any_kind or rule.kind == SPECIAL_RULE}
