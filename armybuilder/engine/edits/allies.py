"""Adds a detachment of any faction, making the frame that holds an ally's as it is needed."""

from collections.abc import Iterator
from dataclasses import replace

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.catalogue.definitions import ForceEntry
from armybuilder.engine.checks.unlocks import Matching
from armybuilder.engine.core.nodes import Node, force_node
from armybuilder.engine.core.values import is_hidden
from armybuilder.engine.edits.lists import add_force, next_id
from armybuilder.engine.report import evaluate
from armybuilder.engine.views.offers import DetachmentOffer
from armybuilder.roster.model import Force, Roster
from armybuilder.roster.tree import change_force


def detachments_for(
    roster: Roster, catalogue: Catalogue, faction_id: str
) -> tuple[ForceEntry, ...]:
    """All that a faction could add, as the army's own or as an ally. Hidden ones come last."""
    nodes = sorted(_places(roster, catalogue, faction_id), key=is_hidden)
    return tuple(node.force_entry for node in nodes)


def offers_to_join(roster: Roster, catalogue: Catalogue, faction_id: str) -> list[DetachmentOffer]:
    """The detachments with which a faction could join the army, if it has units for them."""
    tree = evaluate(roster, catalogue).tree
    roles = {option.entry.primary for option in catalogue.factions[faction_id].options.values()}
    offers: dict[str, DetachmentOffer] = {}
    for node in _places(roster, catalogue, faction_id):
        if node.force_entry.joins and not is_hidden(node):
            offer = DetachmentOffer(node, Matching(tree))
            if any(slot.category in roles for slot in offer.slots):
                offers.setdefault(offer.name, offer)
    return list(offers.values())


def add_detachment(roster: Roster, catalogue: Catalogue, key: str, faction_id: str) -> Roster:
    """`key` is the id of one of `detachments_for`. The new detachment has the `next_id`."""
    node = next(node for node in _places(roster, catalogue, faction_id) if node.key == key)
    holder = node.holder
    if holder.in_list:
        return add_force(roster, catalogue, key, holder.id, faction_id)
    new_id = next_id(roster)
    roster = add_force(roster, catalogue, holder.key, None, faction_id)
    inner_id = next_id(roster)
    roster = add_force(roster, catalogue, key, new_id, faction_id)

    def swapped(frame: Force) -> list[Force]:
        return [replace(frame, id=inner_id, forces=(replace(frame.forces[0], id=new_id),))]

    return change_force(roster, new_id, swapped)


def _places(roster: Roster, catalogue: Catalogue, faction_id: str) -> Iterator[Node]:
    """Each detachment under the force that would hold it, which may itself not be in the list."""
    top, faction = evaluate(roster, catalogue).tree.top, catalogue.factions[faction_id]
    own = [force for force in top.forces if force.faction is faction]
    for army in own:
        if not army.force_entry.is_frame:
            yield from (force_node(army, entry, faction) for entry in army.force_entry.forces)
    for frame in (entry for entry in faction.forces if entry.is_frame):
        for entry in frame.forces:
            standing = [force for force in reversed(own) if force.force_entry is frame]
            if entry.required:
                # A frame that is built round one such detachment has no room for a second.
                standing = [f for f in standing if all(c.key != entry.id for c in f.forces)]
            holder = standing[0] if standing else force_node(top, frame, faction)
            yield force_node(holder, entry, faction)
    for entry in faction.forces:
        if not (entry.is_frame or entry.is_army):
            yield force_node(top, entry, faction)
