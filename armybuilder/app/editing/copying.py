"""Copying a unit or a detachment, and pasting it into any open list."""

from typing import NamedTuple

from armybuilder.app.editing.arranging import Placement, place, place_each, place_where_it_fits
from armybuilder.app.editing.cursor import Cursor
from armybuilder.engine import DetachmentView, Report, UnitView, edits
from armybuilder.files.errors import InputError
from armybuilder.present.wording import points, title_of
from armybuilder.roster.model import Force, Roster, Selection
from armybuilder.roster.tree import factions_in, find_force, find_selection


class Copied(NamedTuple):
    text: str  # For the clipboard.
    name: str
    faction_id: str
    faction: str
    record: Selection | Force
    parent_key: str | None
    several: tuple["Copied", ...] = ()  # Each of them, where several units were copied.


def copy(cursor: Cursor) -> Copied | None:
    if not (cursor.movable and cursor.record):
        return None
    if len(cursor.ids) == 1:
        return _copied(cursor.report, cursor.record)
    several = tuple(_copied(cursor.report, unit) for unit in cursor.units)
    text = "\n".join(each.text for each in several)
    return several[0]._replace(text=text, name=cursor.title, several=several)


def _copied(report: Report, view: UnitView | DetachmentView) -> Copied:
    roster = report.roster
    force = report.force(view.force_id or 0) if isinstance(view, UnitView) else view
    assert view.id and force
    record = find_force(roster, view.id) or find_selection(roster, view.id)
    assert record
    parent_id = view.parent_id if isinstance(view, DetachmentView) else None
    parent = find_force(roster, parent_id) if parent_id else None
    name, parent_key = title_of(view), parent.key if parent else None
    text = f"{name} [{points(view.points)}]"
    return Copied(text, name, force.faction_id, force.faction, record, parent_key)


def paste(cursor: Cursor, copied: Copied) -> Placement | None:
    """Gives back a unit for which no slot is free. Raises InputError for another faction's."""
    report, record, force = cursor.report, copied.record, cursor.force
    if copied.several:
        place_each(cursor, [_placement(report, each) for each in copied.several])
        return None
    is_top = isinstance(record, Force) and copied.parent_key is None
    factions = report.catalogue.factions if is_top else factions_in(report.roster)
    if copied.faction_id not in factions:
        raise InputError(f"It belongs to {copied.faction}, and this list has no such detachment.")
    if isinstance(record, Force):
        same = (each for each in report.forces if each.faction_id == copied.faction_id)
        parent_id = next((each.id for each in same if each.key == copied.parent_key), None)
        pasted = edits.paste_force(report.roster, report.catalogue, parent_id, record)
        cursor.commit(f"Paste {copied.name}", pasted, edits.next_id(report.roster))
        return None
    placement = _placement(report, copied)
    aimed = force and force.id == cursor.id and force.faction_id == copied.faction_id
    if aimed and force and force.id and not (force.is_army or force.is_frame):
        place(cursor, placement, force.id)
        return None
    return None if place_where_it_fits(cursor, placement) else placement


def _placement(report: Report, copied: Copied) -> Placement:
    def put(roster: Roster, force_id: int) -> tuple[Roster, int]:
        unit = copied.record
        assert isinstance(unit, Selection)
        return edits.paste_unit(roster, report.catalogue, force_id, unit), edits.next_id(roster)

    return Placement("Paste", copied.name, copied.record.key, copied.faction_id, put)
