"""Adding, moving and removing units and detachments, each as one undo step."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from armybuilder.app.editing.cursor import Cursor
from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.engine import DetachmentOffer, Report, UnitOffer, edits, evaluate
from armybuilder.files.errors import InputError
from armybuilder.present.editor.army import listed_units
from armybuilder.present.editor.homes import Home, free_homes
from armybuilder.present.wording import brief, counted, title_of
from armybuilder.roster.model import Roster
from armybuilder.roster.tree import find_force, find_selection


class Placement(NamedTuple):
    """A unit that needs a home."""

    verb: str
    name: str
    key: str
    faction_id: str
    # Puts it in the force with the given id, and says which id the unit then has.
    put: Callable[[Roster, int], tuple[Roster, int]]
    others: tuple[int, ...] = ()  # Units that go with it, and stay selected.

    @property
    def label(self) -> str:
        return f"{self.verb} {self.name}"


def new_unit(cursor: Cursor, offer: UnitOffer) -> Placement:
    def put(roster: Roster, force_id: int) -> tuple[Roster, int]:
        added = edits.add_unit(roster, cursor.report.catalogue, force_id, offer.key)
        return added, edits.next_id(roster)

    return Placement("Add", offer.name, offer.key, cursor.faction_id, put)


def moved_units(cursor: Cursor, before: int | None = None) -> Placement:
    """Those selected that are of one faction with the unit on the sheet."""
    report, shown = cursor.report, cursor.unit
    assert shown
    forces = {force.id for force in report.forces if force.faction_id == cursor.faction_id}
    ids = tuple(unit.id for unit in cursor.units if unit.force_id in forces)

    def put(roster: Roster, force_id: int) -> tuple[Roster, int]:
        for unit_id in ids:
            roster = edits.move_unit(roster, report.catalogue, unit_id, force_id, before)
        return roster, shown.id

    name = counted(len(ids), "unit") if len(ids) > 1 else brief(title_of(shown))
    return Placement("Move", name, shown.key, cursor.faction_id, put, ids)


def place(cursor: Cursor, placement: Placement, home: Home) -> None:
    roster = cursor.report.roster
    if isinstance(home, DetachmentOffer):
        roster, home = _with_force(cursor.report, home), edits.next_id(roster)
    elif isinstance(home, edits.Room):
        roster, home = home.roster, home.force_id
    cursor.commit(placement.label, *placement.put(roster, home), placement.others)


def place_where_it_fits(cursor: Cursor, placement: Placement) -> bool:
    """In the selected detachment, or else the first with a free slot. False if none has one."""
    if home := _free_home(cursor, placement):
        place(cursor, placement, home)
    return home is not None


def with_unit_added(cursor: Cursor, offer: UnitOffer) -> Report | None:
    """What `add_where_it_fits` would give."""
    placement = new_unit(cursor, offer)
    if (home := _free_home(cursor, placement)) is None:
        return None
    return cursor.document.foresee((offer.key, home), lambda roster: placement.put(roster, home)[0])


def add_where_it_fits(cursor: Cursor, offer: UnitOffer) -> bool:
    """As `place_where_it_fits`, but without working out again what has been foreseen."""
    if report := with_unit_added(cursor, offer):
        label = new_unit(cursor, offer).label
        cursor.commit(label, report.roster, edits.next_id(cursor.report.roster))
    return report is not None


def place_each(cursor: Cursor, placements: Sequence[Placement]) -> None:
    """As one step, each in a free slot if there is one. Raises InputError if one has no home."""
    report, placed = cursor.report, []
    for each in placements:
        homes = free_homes(report, each.key, each.faction_id)
        homes.sort(key=lambda home: not (cursor.force and home.id == cursor.force.id))
        homes += (force for force in report.detachments if force.faction_id == each.faction_id)
        if not (homes and homes[0].id):
            raise InputError(f"This list has no detachment of the faction of {each.name}.")
        roster, unit_id = each.put(report.roster, homes[0].id)
        report = evaluate(roster, report.catalogue)
        placed.append(unit_id)
    label = f"{placements[0].verb} {counted(len(placed), 'unit')}"
    cursor.commit(label, report.roster, placed[0], placed)


def drop(cursor: Cursor, force_id: int, before: int | None) -> None:
    """Units stay with their own faction."""
    unit, target = cursor.unit, cursor.report.force(force_id)
    if unit and target and not target.is_frame and target.faction_id == cursor.faction_id:
        place(cursor, moved_units(cursor, before), force_id)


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
    roster, copies = cursor.report.roster, []
    for record_id in _selected_ids(cursor):
        copies.append(edits.next_id(roster))
        roster = edits.duplicate(roster, cursor.report.catalogue, record_id)
    if copies:
        cursor.commit(f"Duplicate {cursor.title}", roster, copies[0], copies[1:])


def remove(
    cursor: Cursor,
    verb: str = "Remove",
    edit: Callable[[Roster, Catalogue, int], Roster] = edits.remove,
) -> None:
    """The next unit is then selected, never a heading: a second Del must not take a detachment."""
    report, leaving = cursor.report, _selected_ids(cursor)
    if not leaving:
        return
    units, roster, heir = [unit.id for unit in listed_units(report)], report.roster, None
    if leaving[0] in units:
        at = units.index(leaving[0])
        heir = next((each for each in units[at:] + units[:at][::-1] if each not in leaving), None)
    for record_id in leaving:
        # The data may have one unit take another with it.
        if find_selection(roster, record_id) or find_force(roster, record_id):
            roster = edit(roster, report.catalogue, record_id)
    cursor.commit(f"{verb} {cursor.title}", roster, heir)


def shift(cursor: Cursor, places: int) -> None:
    """Moves each selected unit up (-1) or down (1) among those of its role."""
    report, roster = cursor.report, cursor.report.roster
    for force in report.forces:
        for slot in force.slots:
            order = [unit.id for unit in slot.units]
            for unit_id in [each for each in order[::-places] if each in cursor.ids]:
                at = order.index(unit_id)
                if 0 <= at + places < len(order) and order[at + places] not in cursor.ids:
                    first = min(at, at + places)
                    upper, lower = order[first : first + 2]
                    order[first : first + 2] = lower, upper
                    assert force.id
                    roster = edits.move_unit(roster, report.catalogue, lower, force.id, upper)
    cursor.commit(f"Move {cursor.title}", roster, cursor.id, cursor.ids)


def _free_home(cursor: Cursor, placement: Placement) -> int | None:
    homes = free_homes(cursor.report, placement.key, placement.faction_id)
    home = cursor.force if cursor.force in homes else next(iter(homes), None)
    return home.id if home else None


def _selected_ids(cursor: Cursor) -> list[int]:
    if not (cursor.movable and cursor.id):
        return []
    return [unit.id for unit in cursor.units] or [cursor.id]


def _with_force(report: Report, offer: DetachmentOffer) -> Roster:
    roster, catalogue = report.roster, report.catalogue
    if offer.joins:
        return edits.add_detachment(roster, catalogue, offer.key, offer.faction_id)
    return edits.add_force(roster, catalogue, offer.key, offer.parent_id, offer.faction_id)
