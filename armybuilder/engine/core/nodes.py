"""The evaluated places of a list. Groups, slots and untaken options are virtual nodes."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterator, Mapping
from enum import Enum, auto
from itertools import accumulate

from armybuilder.catalogue.catalogue import Catalogue, Faction
from armybuilder.catalogue.definitions import (
    KEY_SEPARATOR,
    Definition,
    Entry,
    ForceEntry,
    Group,
    Option,
    Slot,
)
from armybuilder.catalogue.effects import Effect
from armybuilder.catalogue.numbers import Number, tidy
from armybuilder.catalogue.queries import ANY, Query
from armybuilder.roster.model import Force, Roster, Selection


class Kind(Enum):
    ROSTER = auto()
    FORCE = auto()
    SLOT = auto()
    GROUP = auto()
    SELECTION = auto()


NOT_IN_LIST = -1
NO_CATEGORY = "(No Category)"
_NO_TAGS: frozenset[str] = frozenset()


class Node:
    """A definition, an amount for each one of its parent, and children."""

    __slots__ = (
        "amount",
        "broadcasts",
        "categories",
        "children",
        "costs",
        "definition",
        "faction",
        "first",
        "fixed_tags",
        "force",
        "forces",
        "group_nodes",
        "groups",
        "key",
        "kind",
        "last",
        "number",
        "parent",
        "primary",
        "record",
        "root",
        "tags",
        "tree",
        "unknown",
    )

    def __init__(
        self, tree: "Index", kind: Kind, definition: Definition, parent: "Node | None"
    ) -> None:
        self.tree = tree
        self.kind = kind
        self.definition = definition
        self.parent = parent  # A selection, a force or the roster; never a group or a slot.
        self.force: Node | None = parent.force if parent else None
        self.root: Node | None = parent.root if parent else None
        self.faction: Faction | None = parent.faction if parent else None
        self.key = definition.id
        self.groups: tuple[Group, ...] = ()  # Between it and its parent, outermost first.
        # Those made so far for its own groups, by chain, as all their members ask about them.
        self.group_nodes: dict[tuple[Group, ...], tuple[Node, ...]] | None = None
        self.record: Selection | Force | None = None  # None when the list does not store it.
        self.unknown = False  # Its definition is a stand-in for one that the data lacks.
        self.amount = 0
        self.number = 0  # The product of the amounts from here up.
        self.children: list[Node] = []
        self.forces: list[Node] = []
        # Its position in the tree's nodes and that of its last descendant.
        self.first = self.last = NOT_IN_LIST
        self.fixed_tags = self.tags = _NO_TAGS
        self.categories = definition.categories
        self.primary = ""
        self.costs: Mapping[str, Number] = definition.costs  # Of one, after effects.
        # Effects of other nodes that start from this one, by field, each with its owner.
        self.broadcasts: dict[str, list[tuple[Effect, Node]]] | None = None

    @property
    def id(self) -> int | None:
        return self.record.id if self.record else None

    @property
    def entry(self) -> Entry:
        assert isinstance(self.definition, Entry)
        return self.definition

    @property
    def force_entry(self) -> ForceEntry:
        assert isinstance(self.definition, ForceEntry)
        return self.definition

    @property
    def selection(self) -> Selection:
        assert isinstance(self.record, Selection)
        return self.record

    @property
    def holder(self) -> "Node":
        assert self.parent is not None
        return self.parent

    @property
    def in_list(self) -> bool:
        return self.first != NOT_IN_LIST

    @property
    def path(self) -> tuple[str, ...]:
        """The keys from its root selection down to it."""
        if self.root is None or self.root is self:
            return ()
        return (*self.holder.path, self.key)

    @property
    def catalogue(self) -> Catalogue:
        return self.tree.catalogue

    def cost(self, cost_type: str) -> Number:
        """With everything in it."""
        return self.tree.cost(self, cost_type)

    def lineage(self) -> Iterator["Node"]:
        """Itself, then each node above it."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    def descendants(self) -> list["Node"]:
        return self.tree.nodes[self.first + 1 : self.last + 1] if self.in_list else []


def option_node(parent: Node, option: Option) -> Node:
    entry = option.entry
    node = Node(parent.tree, Kind.SELECTION, entry, parent)
    node.key = option.key
    node.groups = option.groups
    node.primary = entry.primary
    node.fixed_tags = option.tags
    if parent.kind is Kind.FORCE:
        node.root = node
        node.fixed_tags |= parent.definition.ids
    node.tags = node.fixed_tags.union(entry.categories) if entry.categories else node.fixed_tags
    return node


def group_node(parent: Node, chain: tuple[Group, ...]) -> Node:
    group = chain[-1]
    node = Node(parent.tree, Kind.GROUP, group, parent)
    node.key = KEY_SEPARATOR.join(outer.id for outer in chain)
    node.groups = chain[:-1]
    node.fixed_tags = node.tags = group.ids.union((ANY, *group.categories))
    return node


def force_node(parent: Node, entry: ForceEntry, faction: Faction) -> Node:
    node = Node(parent.tree, Kind.FORCE, entry, parent)
    node.force = node
    node.faction = faction
    node.fixed_tags = entry.ids.union((ANY, faction.id))
    node.tags = node.fixed_tags.union(entry.categories)
    return node


class Index:
    """The nodes of one list. They lie in list order, so a node's descendants are one run."""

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
