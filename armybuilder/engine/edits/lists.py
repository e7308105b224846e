"""Edits to the list as a whole, to its forces, and to anything by id."""

from dataclasses import replace

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.catalogue.numbers import Number
from armybuilder.engine.checks.availability import lock_reason
from armybuilder.engine.checks.limits import has_slot_for
from armybuilder.engine.core.defaults import least_of, offered_by
from armybuilder.engine.core.gauges import allowance
from armybuilder.engine.core.nodes import force_node
from armybuilder.engine.core.settle import untaken
from armybuilder.engine.core.values import is_out_of_sight
from armybuilder.engine.edits.automatic import MOST_UNITS_ADDED, keep_automatic_limits
from armybuilder.engine.edits.selections import add_unit
from armybuilder.engine.report import evaluate
from armybuilder.roster.model import DataRef, Force, Roster
from armybuilder.roster.tree import (
    change_force,
    change_selection,
    find_force,
    fresh_ids,
    renumbered,
    renumbered_force,
)


def next_id(roster: Roster) -> int:
    """The id that the next force or unit added to this list will have."""
    return next(fresh_ids(roster))


def empty_roster(catalogue: Catalogue, name: str, limit: Number | None = None) -> Roster:
    return set_limit(Roster(name, DataRef.of(catalogue.info)), catalogue, limit)


def new_roster(
    catalogue: Catalogue, name: str, limit: Number | None = None, faction_id: str | None = None
) -> Roster:
    """A list with its army force and settings, but no detachment: see `add_primary`."""
    roster = empty_roster(catalogue, name, limit)
    faction_id = faction_id or next(f.id for f in catalogue.factions.values() if f.playable)
    offers = evaluate(roster, catalogue).top_offers(faction_id)
    shown = [offer for offer in offers if not offer.hidden]
    # Knights and Titans are shown the common chart too, but have no Primary Detachment in it.
    first = next((offer for offer in shown if offer.starts_an_army), shown[0] if shown else None)
    return add_force(roster, catalogue, first.key, faction_id=faction_id) if first else roster


def add_primary(roster: Roster, catalogue: Catalogue, force_id: int | None = None) -> Roster:
    """Adds the detachment that a force (the first, by default) opens with under its settings."""
    tree = evaluate(roster, catalogue).tree
    for army in [tree.by_id[force_id]] if force_id else tree.forces[:1]:
        assert army.faction
        for entry in army.force_entry.forces:
            if entry.starts or entry.required:
                node = force_node(army, entry, army.faction)
                wanted = entry.starts or any(allowance(m, node) for m in entry.required)
                if wanted and not lock_reason(node):
                    return add_force(roster, catalogue, entry.id, army.id)
    return roster


def add_force(
    roster: Roster,
    catalogue: Catalogue,
    key: str,
    parent_id: int | None = None,
    faction_id: str | None = None,
) -> Roster:
    """Adds a force with the root entries that it must have. A child has its parent's faction."""
    parent = find_force(roster, parent_id) if parent_id else None
    force = Force(next_id(roster), key, faction_id or (parent.faction if parent else ""))
    roster = _with_force(roster, parent_id, force)
    node = evaluate(roster, catalogue).tree.by_id[force.id]
    for option in offered_by(node).options.values():
        # An army has each of its settings, even one that may be left empty.
        asked = node.force_entry.is_army and option.entry.setting and bool(option.entry.options)
        if not (asked or option.entry.minimums):
            continue
        root = untaken(node, option)
        wanted = min(max(asked, least_of(root, any_scope=True)), MOST_UNITS_ADDED)
        if wanted > 0 and has_slot_for(node, root.primary) and not is_out_of_sight(root):
            for _ in range(wanted):
                roster = add_unit(roster, catalogue, force.id, option.key)
    return keep_automatic_limits(roster, catalogue)


def swap_force(roster: Roster, catalogue: Catalogue, force_id: int, key: str) -> Roster:
    """Makes it another kind of detachment, with the same units."""
    swapped = change_force(roster, force_id, lambda old: [replace(old, key=key, name="")])
    return keep_automatic_limits(swapped, catalogue)


def paste_force(
    roster: Roster, catalogue: Catalogue, parent_id: int | None, force: Force
) -> Roster:
    copy = renumbered_force(force, fresh_ids(roster))
    return keep_automatic_limits(_with_force(roster, parent_id, copy), catalogue)


def remove(roster: Roster, catalogue: Catalogue, record_id: int) -> Roster:
    """Removes a force, a unit or a stack. An ally's frame goes with its last detachment."""
    if find_force(roster, record_id):
        holder = evaluate(roster, catalogue).tree.by_id[record_id].holder
        if holder.id and holder.force_entry.is_frame and len(holder.forces) == 1:
            record_id = holder.id
        roster = change_force(roster, record_id, lambda _: [])
    else:
        roster = change_selection(roster, record_id, lambda _: [])
    return keep_automatic_limits(roster, catalogue)


def duplicate(roster: Roster, catalogue: Catalogue, record_id: int) -> Roster:
    """Puts a copy of a force, a unit or a stack right after it."""
    ids = fresh_ids(roster)
    if find_force(roster, record_id):
        roster = change_force(roster, record_id, lambda old: [old, renumbered_force(old, ids)])
    else:
        roster = change_selection(roster, record_id, lambda old: [old, renumbered(old, ids)])
    return keep_automatic_limits(roster, catalogue)


def set_custom_name(roster: Roster, record_id: int, name: str) -> Roster:
    if find_force(roster, record_id):
        return change_force(roster, record_id, lambda old: [replace(old, custom_name=name)])
    return change_selection(roster, record_id, lambda old: [replace(old, custom_name=name)])


def set_note(roster: Roster, record_id: int | None, note: str) -> Roster:
    """With no id, sets the note of the list itself."""
    if record_id is None:
        return replace(roster, note=note)
    if find_force(roster, record_id):
        return change_force(roster, record_id, lambda old: [replace(old, note=note)])
    return change_selection(roster, record_id, lambda old: [replace(old, note=note)])


def set_name(roster: Roster, name: str) -> Roster:
    return replace(roster, name=name)


def set_limit(
    roster: Roster, catalogue: Catalogue, limit: Number | None, cost_type: str | None = None
) -> Roster:
    """Sets the limit on points, or on another cost type. None, or a negative one, lifts it."""
    cost_type = cost_type or catalogue.points
    kept = {limited: value for limited, value in roster.limits if limited != cost_type}
    if limit is not None and limit >= 0:
        kept[cost_type] = limit
    return keep_automatic_limits(replace(roster, limits=tuple(sorted(kept.items()))), catalogue)


def _with_force(roster: Roster, parent_id: int | None, force: Force) -> Roster:
    if parent_id is None:
        return replace(roster, forces=(*roster.forces, force))
    return change_force(roster, parent_id, lambda old: [replace(old, forces=(*old.forces, force))])
