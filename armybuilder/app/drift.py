"""How a list's prices have moved since it was saved."""

from dataclasses import dataclass

from armybuilder.app.list_data import report_for
from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.catalogue.numbers import Number, show_number
from armybuilder.engine import Report
from armybuilder.roster.model import Selection
from armybuilder.roster.tree import all_forces

_MOST_NAMED = 8


@dataclass(frozen=True, slots=True)
class UnitDrift:
    name: str
    before: Number
    after: Number

    def __str__(self) -> str:
        return f"{self.name} {show_number(self.before)} to {show_number(self.after)}"


@dataclass(frozen=True, slots=True)
class Drift:
    before: Number
    after: Number
    units: tuple[UnitDrift, ...]

    def __bool__(self) -> bool:
        return self.before != self.after or bool(self.units)

    def __str__(self) -> str:
        """ "2,987 to 2,999 points: Command Troop 75 to 80, Levy Troop 80 to 87" """
        total = f"{show_number(self.before)} to {show_number(self.after)} points"
        if self.before == self.after:
            total = f"still {show_number(self.after)} points"
        named = [str(unit) for unit in self.units[:_MOST_NAMED]]
        if more := len(self.units) - len(named):
            named.append(f"and {more} more")
        return f"{total}: {', '.join(named)}" if named else total


def drift_of(report: Report, before: Number | None) -> Drift:
    """Sets the prices stored in the report's own list against those of today."""
    stored = {
        root.id: _stored_price(root)
        for force in all_forces(report.roster)
        for root in force.selections
    }
    today = {
        root.id: (root.custom_name or root.name, _stored_price(root))
        for force in all_forces(report.stamped())
        for root in force.selections
    }
    units = tuple(
        UnitDrift(name, stored[unit_id], price)
        for unit_id, (name, price) in today.items()
        if price != stored[unit_id]
    )
    if before is None:
        before = report.points + sum(unit.before - unit.after for unit in units)
    return Drift(before, report.points, units)


def move_to_data(report: Report, data: Catalogue) -> tuple[Report, Drift]:
    """The list on another set of the same game, and what that does to its prices."""
    moved = report_for(report.stamped(), data)
    return moved, drift_of(moved, report.points)


def _stored_price(selection: Selection) -> Number:
    held = sum(_stored_price(child) for child in selection.children)
    return selection.amount * ((selection.price or 0) + held)
