"""A list joined to its definitions, as nodes."""

from armybuilder.catalogue.catalogue import Catalogue, Faction
from armybuilder.catalogue.definitions import Container, Entry, ForceEntry, Option
from armybuilder.catalogue.queries import ANY, UNIT, UPGRADE
from armybuilder.engine.core.nodes import Index, Kind, Node, force_node, option_node
from armybuilder.roster.model import Force, Roster, Selection


class Tree(Index):
    def __init__(self, roster: Roster, catalogue: Catalogue) -> None:
        super().__init__(roster, catalogue)
        self._enter(self.top, 1)
        for force in roster.forces:
            self._add_force(self.top, force)
        self.top.last = len(self.nodes) - 1

    def _enter(self, node: Node, amount: int) -> None:
        node.amount = amount
        node.number = amount * node.parent.number if node.parent else amount
        node.first = position = len(self.nodes)
        self.nodes.append(node)
        for tag in node.tags:
            self.positions[tag].append(position)
        if node.record:
            self.by_id[node.record.id] = node

    def _add_force(self, parent: Node, force: Force) -> None:
        faction = self.catalogue.factions.get(force.faction)
        outer = parent.force_entry if parent.kind is Kind.FORCE else None
        entry = faction.force(force.key, outer) if faction else None
        faction = faction or Faction(id=force.faction, name=force.faction_name or force.faction)
        node = force_node(
            parent, entry or ForceEntry(id=force.key, name=force.name or force.key), faction
        )
        node.record = force
        node.unknown = entry is None
        self._enter(node, 1)
        self.forces.append(node)
        parent.forces.append(node)
        for selection in force.selections:
            self._add_selection(node, faction, selection)
        for child in force.forces:
            self._add_force(node, child)
        node.last = len(self.nodes) - 1

    def _add_selection(self, parent: Node, offered: Container, selection: Selection) -> None:
        option = offered.option(selection.key)
        node = option_node(parent, option or self._stand_in(selection, parent))
        node.record = selection
        node.unknown = option is None
        self._fill(node, selection.amount, selection.children)

    def _fill(self, node: Node, amount: int, stored: tuple[Selection, ...]) -> None:
        self._enter(node, amount)
        node.holder.children.append(node)
        entry = node.entry
        for child in stored:
            self._add_selection(node, entry, child)
        for swap in entry.swaps:
            replaced = sum(child.amount for child in node.children if swap in child.groups)
            if swap.standard and replaced < swap.standard_amount:
                self._fill(option_node(node, swap.standard), swap.standard_amount - replaced, ())
        for option, carried in entry.carries:
            self._fill(option_node(node, option), carried, ())
        node.last = len(self.nodes) - 1

    def _stand_in(self, selection: Selection, parent: Node) -> Option:
        """What the data no longer has keeps its last known name and price."""
        return Option(
            Entry(
                id=selection.key or ANY,
                name=selection.name or selection.key,
                type=UNIT if parent.kind is Kind.FORCE else UPGRADE,
                costs={self.catalogue.points: selection.price or 0},
            )
        )
