"""Adding, moving and removing units and detachments, each as one undo step."""

from collections.abc import Callable
from typing import NamedTuple

from armybuilder.app.editing.cursor import Cursor
from armybuilder.engine import DetachmentOffer, Report, UnitOffer, UnitView, edits
from armybuilder.present.editor.army import listed_units
from armybuilder.present.editor.homes import Home, free_homes
from armybuilder.present.editor.wording import title_of
from armybuilder.roster.model import Roster


class Placement(NamedTuple):
    """A unit that needs a home."""

    verb: str
    name: str
    key: str
    faction_id: str
    # Puts it in the force with the given id, and says which id the unit then has.
    put: Callable[[Roster, int], tuple[Roster, int]]

    @property
    def label(self) -> str:
        return f"{self.verb} {self.name}"


def new_unit(cursor: Cursor, offer: UnitOffer) -> Placement:
    def put(roster: Roster, force_id: int) -> tuple[Roster, int]:
        added = edits.add_unit(roster, cursor.report.catalogue, force_id, offer.key)
        return added, edits.next_id(roster)

    return Placement("Add", offer.name, offer.key, cursor.faction_id, put)


def moved_unit(cursor: Cursor, unit: UnitView, before: int | None = None) -> Placement:
    def put(roster: Roster, force_id: int) -> tuple[Roster, int]:
        return edits.move_unit(roster, cursor.report.catalogue, unit.id, force_id, before), unit.id

    return Placement("Move", title_of(unit), unit.key, cursor.faction_id, put)


def place(cursor: Cursor, placement: Placement, home: Home) -> None:
    roster = cursor.report.roster
    if isinstance(home, DetachmentOffer):
        roster, home = _with_force(cursor.report, home), edits.next_id(roster)
    elif isinstance(home, edits.Room):
        roster, home = home.roster, home.force_id
    cursor.commit(placement.label, *placement.put(roster, home))


def place_where_it_fits(cursor: Cursor, placement: Placement) -> bool:
    """In the selected detachment, or else the first with a free slot. False if none has one."""
    homes = free_homes(cursor.report, placement.key, placement.faction_id)
    home = cursor.force if cursor.force in homes else next(iter(homes), None)
    if home and home.id:
        place(cursor, placement, home.id)
    return home is not None


def drop(cursor: Cursor, force_id: int, before: int | None) -> None:
    """The selected unit stays with its own faction."""
    unit, target = cursor.unit, cursor.report.force(force_id)
    if unit and target and not target.is_frame and target.faction_id == cursor.faction_id:
        place(cursor, moved_unit(cursor, unit, before), force_id)


def add_detachment(cursor: Cursor, offer: DetachmentOffer) -> None:
    report = cursor.report
    if offer.replaces and (held := offer.replaces.id):
        swapped = edits.swap_force(report.roster, report.catalogue, held, offer.key)
        cursor.commit(f"Change to {offer.name}", swapped, held)
        return
    force_id = edits.next_id(report.roster)
    roster = edits.add_primary(_with_force(report, offer), report.catalogue, force_id)
    cursor.commit(f"Add {offer.name}", roster, force_id)


def duplicate(cursor: Cursor) -> None:
    report, record = cursor.report, cursor.record
    if cursor.movable and record and record.id:
        doubled = edits.duplicate(report.roster, report.catalogue, record.id)
        cursor.commit(f"Duplicate {title_of(record)}", doubled, edits.next_id(report.roster))


def remove(cursor: Cursor, verb: str = "Remove") -> None:
    """The next unit is then selected, never a heading: a second Del must not take a detachment."""
    report, record = cursor.report, cursor.record
    if not (cursor.movable and record and record.id):
        return
    units, heir = [unit.id for unit in listed_units(report)], None
    if record.id in units:
        at = units.index(record.id)
        heir = next(iter(units[at + 1 :] + units[:at][::-1]), None)
    roster = edits.remove(report.roster, report.catalogue, record.id)
    cursor.commit(f"{verb} {title_of(record)}", roster, heir)


def shift(cursor: Cursor, places: int) -> None:
    """Moves the unit up (-1) or down (1) among those of its role."""
    unit, force = cursor.unit, cursor.force
    if not (cursor.movable and unit and force and force.id):
        return
    peers: list[int | None] = [peer.id for peer in force.units if peer.role == unit.role]
    target = peers.index(unit.id) + places
    if 0 <= target < len(peers):
        peers.remove(unit.id)
        place(cursor, moved_unit(cursor, unit, [*peers, None][target]), force.id)


def _with_force(report: Report, offer: DetachmentOffer) -> Roster:
    roster, catalogue = report.roster, report.catalogue
    if offer.joins:
        return edits.add_detachment(roster, catalogue, offer.key, offer.faction_id)
    return edits.add_force(roster, catalogue, offer.key, offer.parent_id, offer.faction_id)
