"""An evaluated list in the terms of a roster file: the ids of its entries and forces."""

from typing import NamedTuple

from armybuilder.catalogue.definitions import Definition, ForceEntry, Option
from armybuilder.engine.queries import Node

SEPARATOR = "::"


class OptionIds(NamedTuple):
    entry_id: str
    group_id: str  # Empty outside groups.
    prefix: tuple[str, ...]  # The links passed on the way down, to hand on to its children.


def option_ids(prefix: tuple[str, ...], holder: Definition, option: Option) -> OptionIds:
    ids = ["", ""]
    for member in (*option.groups, option.entry):
        # A link's id is left out for what is written on the link itself.
        if member.origin.on_link and len(holder.ids) > 1:
            prefix = prefix[:-1]
        if len(member.ids) > 1:
            prefix = (*prefix, member.id)
        ids = [ids[1], SEPARATOR.join((*prefix, member.target_id or member.id))]
        holder = member
    return OptionIds(ids[1], ids[0], prefix)


def node_ids(node: Node) -> OptionIds:
    prefix = () if node.root is node else node_ids(node.holder).prefix
    return option_ids(prefix, node.holder.definition, Option(node.entry, node.groups))


def force_entry_id(entry: ForceEntry) -> str:
    return SEPARATOR.join((entry.id, entry.target_id)) if len(entry.ids) > 1 else entry.id
