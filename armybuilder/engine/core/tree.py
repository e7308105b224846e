"""A list joined to its definitions, with an index from each tag to the nodes that have it."""

from bisect import bisect_left, insort
from collections import defaultdict
from itertools import accumulate

from armybuilder.catalogue.catalogue import Catalogue, Faction
from armybuilder.catalogue.definitions import Container, Definition, Entry, ForceEntry, Option, Slot
from armybuilder.catalogue.numbers import Number, tidy
from armybuilder.catalogue.queries import ANY, UNIT, UPGRADE, Query
from armybuilder.engine.core.nodes import Kind, Node, force_node, option_node
from armybuilder.roster.model import Force, Roster, Selection

NO_CATEGORY = "(No Category)"


class Tree:
    """Nodes lie in list order, so a node's descendants are one run of them."""

    def __init__(self, roster: Roster, catalogue: Catalogue) -> None:
        self.roster = roster
        self.catalogue = catalogue
        self.nodes: list[Node] = []
        self.forces: list[Node] = []
        self.by_id: dict[int, Node] = {}
        self.positions: dict[str, list[int]] = defaultdict(list)
        self.lacks_all = self.positions.keys().isdisjoint  # May be False for a tag that was lost.
        self.totals: dict[tuple[Query, Node], Number] = {}  # Valid until a tag or cost changes.
        self.broadcast_fields: set[str] = set()
        self.parties: dict[Node, list[Node]] = {}  # Each joined node's group, itself included.
        self.costs_were_asked = False
        self.settled = True
        self._running_costs: dict[str, list[Number]] = {}
        self._slots: dict[tuple[Node, str], Node] = {}
        self.top = Node(self, Kind.ROSTER, Definition(id="", name=roster.name), None)
        self._enter(self.top, 1)
        for force in roster.forces:
            self._add_force(self.top, force)
        self.top.last = len(self.nodes) - 1

    def slot(self, force: Node, category: str) -> Node:
        """The force's slot for a category; a bare stand-in if it has none."""
        if (node := self._slots.get((force, category))) is None:
            slot = force.force_entry.slots.get(category) or Slot(
                id=category or NO_CATEGORY, name=self.catalogue.name_of(category)
            )
            node = self._slots[force, category] = Node(self, Kind.SLOT, slot, force)
            node.primary = category
            node.fixed_tags = node.tags = slot.ids | {ANY}
        return node

    def retag(self, node: Node, categories: tuple[str, ...], primary: str) -> None:
        tags = node.fixed_tags.union(categories)
        if node.in_list:
            for lost in node.tags - tags:
                positions = self.positions[lost]
                del positions[bisect_left(positions, node.first)]
            for gained in tags - node.tags:
                insort(self.positions[gained], node.first)
            self.totals.clear()
        node.categories, node.primary, node.tags = categories, primary, tags

    def forget_costs(self) -> None:
        self._running_costs.clear()
        self.totals.clear()

    def cost(self, node: Node, cost_type: str) -> Number:
        """What the node costs, with everything in it."""
        if (running := self._running_costs.get(cost_type)) is None:
            each = (other.costs.get(cost_type, 0) * other.number for other in self.nodes)
            running = self._running_costs[cost_type] = list(accumulate(each, initial=0))
        return tidy(running[node.last + 1] - running[node.first]) if node.in_list else 0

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
