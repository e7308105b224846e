"""How a list's prices have moved since it was saved, or would move on other data."""

from dataclasses import replace
from typing import TYPE_CHECKING

from armybuilder.app.data.list_data import report_for
from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.catalogue.numbers import Number
from armybuilder.engine import Report
from armybuilder.roster.model import Roster, Selection
from armybuilder.roster.tree import all_forces

if TYPE_CHECKING:
    from armybuilder.present.comparing.difference import Difference


def drift_of(report: Report, points: Number | None, verdict: str) -> "Difference | None":
    """From the prices stored in the report's own list to today's; None if they are the same."""
    stored, today = _prices(report.roster), _prices(report.stamped())
    if report.points == sum(today.values()):
        # Only units have prices, so a total that differs from theirs was not the data's doing.
        points = None
    if stored == today and points in (None, report.points):
        return None
    from armybuilder.present.comparing.difference import difference
    from armybuilder.present.comparing.snapshot import snapshot_of

    after = snapshot_of(report)
    units = (replace(u, points=u.points + stored[u.id] - today[u.id]) for u in after.units)
    if points is None:
        points = report.points + sum(stored.values()) - sum(today.values())
    return difference(replace(after, points=points, verdict=verdict, units=tuple(units)), after)


def move_to_data(report: Report, data: Catalogue) -> tuple[Report, "Difference"]:
    """The list on another set of the same game, and what that does to it."""
    from armybuilder.present.comparing.difference import difference
    from armybuilder.present.comparing.snapshot import snapshot_of

    moved = report_for(report.stamped(), data)
    return moved, difference(snapshot_of(report), snapshot_of(moved))


def _prices(roster: Roster) -> dict[int, Number]:
    roots = (root for force in all_forces(roster) for root in force.selections)
    return {root.id: _stored_price(root) for root in roots}


def _stored_price(selection: Selection) -> Number:
    held = sum(_stored_price(child) for child in selection.children)
    return selection.amount * ((selection.price or 0) + held)
