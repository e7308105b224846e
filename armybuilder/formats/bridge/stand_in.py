"""A roster's own names and prices as data, so that its Militia convert with nothing installed."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from msgspec import structs

from armybuilder.catalogue.catalogue import Catalogue, CostType, DataInfo, Faction
from armybuilder.catalogue.definitions import Entry, ForceEntry
from armybuilder.catalogue.english import folded
from armybuilder.catalogue.glossary import Glossary
from armybuilder.engine import Report, evaluate
from armybuilder.formats.battlescribe.ids import ID_SEPARATOR
from armybuilder.formats.battlescribe.matching import match_roster
from armybuilder.formats.battlescribe.saved import RosterFile, SavedForce, SavedSelection
from armybuilder.formats.bridge.table import table
from armybuilder.roster.model import DataRef, Force, Selection
from armybuilder.roster.tree import fresh_ids
from armybuilder.sources.linking.table import alliance


def has_militia_army(file: RosterFile) -> bool:
    return file.system_id == alliance().system and any(map(_is_militia, file.forces[:1]))


def as_written(file: RosterFile) -> Report:
    """Each Militia selection is an entry of its own. Allies are kept, as data that is missing."""
    roots: list[Entry] = []
    entries: list[ForceEntry] = []
    faction = Faction(
        id=alliance().militia,
        name=table().faction,
        has_roster_ids=True,
        make_members=lambda: roots,
        make_forces=lambda: entries,
    )
    points = alliance().points
    catalogue = Catalogue(
        info=DataInfo(file.system_id, file.system_name, ""),
        cost_types={points: CostType(points, "Points")},
        points=points,
        factions={faction.id: faction},
        name_of=lambda _: "",
        make_glossary=partial(Glossary, (), ()),
    )
    allies = tuple(_unlinked(force) for force in file.forces if not _is_militia(force))
    no_factions = structs.replace(catalogue, factions={})
    roster = match_roster(replace(file, forces=allies), no_factions).roster
    ids = fresh_ids(roster)

    def force_of(saved: SavedForce) -> Force:
        number = next(ids)
        entries.append(ForceEntry(id=str(number), name=saved.name.strip()))
        units = tuple(_selection(root, roots, ids) for root in saved.selections)
        inner = tuple(map(force_of, saved.forces))
        written = Force(
            number, str(number), faction.id, units, inner, saved.custom_name, saved.note
        )
        if not _is_militia(saved):
            return replace(written, faction=saved.catalogue_id, faction_name=saved.catalogue_name)
        return replace(written, slot_notes=saved.slot_notes)

    militia = tuple(force_of(force) for force in file.forces if _is_militia(force))
    other_data = (DataRef(file.system_id, file.system_name),)
    roster = replace(roster, forces=(*militia, *roster.forces), other_data=other_data)
    return evaluate(roster, catalogue)


def _is_militia(force: SavedForce) -> bool:
    return folded(force.catalogue_name) == folded(table().faction)


def _unlinked(force: SavedForce) -> SavedForce:
    """Under the id that its data will know it by."""
    own_id = force.entry_id.rpartition(ID_SEPARATOR)[2]
    return replace(force, entry_id=own_id, forces=tuple(map(_unlinked, force.forces)))


def _selection(saved: SavedSelection, offered: list[Entry], ids: Iterator[int]) -> Selection:
    number = next(ids)
    members: list[Entry] = []
    children = tuple(_selection(child, members, ids) for child in saved.children)
    offered.append(
        Entry(
            id=str(number),
            name=saved.name.strip(),
            type=saved.type,
            heading=saved.group_name or saved.group_id,
            costs=saved.costs,
            make_members=lambda: members,
        )
    )
    written = (saved.custom_name, saved.note)
    return Selection(number, str(number), saved.amount, children, *written, name=saved.name)
