"""The order in which New Recruit shows things, which the cases expect."""

from collections.abc import Iterable

from armybuilder.engine.core.nodes import Kind, Node
from armybuilder.sources.community.entries import name_order


def display_order(siblings: Iterable[Node]) -> list[Node]:
    """Selections of one holder, or forces of one parent, as New Recruit shows them."""
    return sorted(siblings, key=_place)


def _place(node: Node) -> tuple[object, ...]:
    holder, name = node.holder, name_order(node.definition.name)
    if node.kind is Kind.FORCE:
        assert node.faction
        at_top = holder.kind is Kind.ROSTER
        written = [entry.id for entry in (node.faction if at_top else holder.force_entry).forces]
        position = written.index(node.key) if node.key in written else len(written)
        return (name, position) if at_top else (position,)
    offered = node.faction if node.root is node else holder.entry
    keys = list(offered.options) if offered else []
    position = keys.index(node.key) if node.key in keys else len(keys)
    if node.root is not node:
        return (position,)
    slots = ["", *holder.force_entry.slots]
    return slots.index(node.primary) if node.primary in slots else len(slots), name, position
