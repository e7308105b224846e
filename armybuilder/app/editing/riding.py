"""Dropping units on another: to ride in it, or to join it."""

from typing import NamedTuple

from armybuilder.app.editing.cursor import Cursor
from armybuilder.engine import UnitView, edits
from armybuilder.present.names import unit_labels
from armybuilder.roster.model import JOINS, RIDES_IN


class Pairing(NamedTuple):
    label: str  # "Ride in Rhino #2"
    key: str
    unit_ids: tuple[int, ...]
    partner_id: int


def pairing(cursor: Cursor, partner_id: int) -> Pairing | None:
    """What the selected units could do with another. None where a drop just moves them."""
    seating, partner = cursor.report.seating, cursor.report.unit(partner_id)
    if partner is None or partner_id in cursor.ids or not seating.takes_part(partner):
        return None
    key, verb = (RIDES_IN, "Ride in") if seating.carries(partner) else (JOINS, "Join")

    def goes(unit: UnitView) -> bool:
        """A leader that is dragged with its unit stays with it."""
        host = seating.partner(unit, JOINS)
        is_led = host and host.id in cursor.ids and seating.joins_whole(unit)
        return not is_led and seating.may_try(unit, key, partner)

    ids = tuple(unit.id for unit in cursor.units if goes(unit))
    label = f"{verb} {unit_labels(cursor.report)[partner_id]}"
    return Pairing(label, key, ids, partner_id) if ids else None


def pair(cursor: Cursor, chosen: Pairing) -> None:
    roster, catalogue = cursor.report.roster, cursor.report.catalogue
    for unit_id in chosen.unit_ids:
        roster = edits.set_partner(roster, catalogue, unit_id, chosen.key, chosen.partner_id)
    cursor.document.apply(chosen.label, lambda _: roster)
