"""Brings categories and costs, which may depend on each other, to a fixed point."""

from collections.abc import Iterable, Mapping

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.catalogue.definitions import Option
from armybuilder.catalogue.effects import CATEGORY, Effect, Op
from armybuilder.catalogue.numbers import Number
from armybuilder.engine.core.associations import join_parties
from armybuilder.engine.core.gates import applications
from armybuilder.engine.core.nodes import Kind, Node, group_node, option_node
from armybuilder.engine.core.reach import admits, post_broadcasts, sent_to
from armybuilder.engine.core.tree import Tree
from armybuilder.engine.core.values import effects_on, number_after
from armybuilder.roster.model import Roster

MOST_PASSES = 50
# A large list gets fewer passes, so that rules which never settle are still refused quickly.
_FEWEST_PASSES = 6
_MOST_EFFORT = 50_000


def settled_tree(roster: Roster, catalogue: Catalogue) -> Tree:
    tree = Tree(roster, catalogue)
    join_parties(tree)
    post_broadcasts(tree)
    changing = [work for node in tree.nodes if (work := _CategoryWork(node)).owned]
    for work in changing:
        work.start_as_recorded()
    cost_types = catalogue.cost_types.keys()
    priced = tree.nodes
    if cost_types.isdisjoint(tree.broadcast_fields):
        priced = [
            node
            for node in priced
            if node.kind is Kind.FORCE or not cost_types.isdisjoint(node.definition.effects.on)
        ]
    effort = sum(len(work.owned) for work in changing) + 1
    effort += sum(sum(map(len, node.definition.effects.on.values())) + 1 for node in priced)
    for _ in range(max(_FEWEST_PASSES, min(MOST_PASSES, _MOST_EFFORT // effort))):
        if sum(work.run() for work in changing):
            continue
        if not (_reprice(priced) and tree.costs_were_asked):
            return tree
    tree.settled = False
    for node in priced:
        node.costs = node.definition.costs
    tree.forget_costs()
    return tree


def untaken(parent: Node, option: Option) -> Node:
    """An option as it would be if it were present, with an amount of 0."""
    node = option_node(parent, option)
    _CategoryWork(node).run()
    return node


def costs_of(node: Node) -> Mapping[str, Number]:
    costs = dict(node.definition.costs)
    for cost_type in node.tree.catalogue.cost_types:
        if owned := effects_on(node, cost_type):
            cost = number_after(owned, costs.get(cost_type, 0))
            if cost or cost_type in costs:
                costs[cost_type] = cost
    if node.kind is Kind.FORCE:
        for category, slot in node.force_entry.slots.items():
            if slot.costs or not node.tree.catalogue.cost_types.keys().isdisjoint(slot.effects.on):
                for cost_type, cost in costs_of(node.tree.slot(node, category)).items():
                    costs[cost_type] = costs.get(cost_type, 0) + cost
    return costs


def _reprice(nodes: list[Node]) -> bool:
    changed = [(node, costs) for node in nodes if (costs := costs_of(node)) != node.costs]
    for node, costs in changed:
        node.costs = costs
    if changed:
        nodes[0].tree.forget_costs()
    return bool(changed)


class _CategoryWork:
    """A node's category effects, taken one at a time so that none sees its own result."""

    __slots__ = ("applied", "node", "owned")

    def __init__(self, node: Node) -> None:
        self.node = node
        self.owned = [(effect, node) for effect in node.definition.effects.on.get(CATEGORY, ())]
        for depth, group in enumerate(node.groups, 1):
            if written := group.effects.on.get(CATEGORY):
                owner = group_node(node.holder, node.groups[:depth])
                self.owned += [(effect, owner) for effect in written if effect.op is Op.ADD]
        self.owned += sent_to(node, CATEGORY)
        self.applied = [False] * len(self.owned)

    def start_as_recorded(self) -> None:
        """Where several units could take a slot, the one that a file put there keeps it."""
        recorded = self.node.selection.primary if self.node.root is self.node else ""
        for index, (effect, _) in enumerate(self.owned if recorded else ()):
            if effect.op is Op.SET_PRIMARY and effect.value == recorded:
                self._switch(index, True)

    def run(self) -> bool:
        changed = False
        for index, (effect, owner) in enumerate(self.owned):
            was = self.applied[index]
            if was and effect.sees_itself:
                self._switch(index, False)
            now = admits(effect, owner, self.node) and applications(effect, owner) != 0
            self._switch(index, now)
            changed |= now != was
        return changed

    def _switch(self, index: int, applied: bool) -> None:
        if self.applied[index] != applied:
            self.applied[index] = applied
            pairs = zip(self.owned, self.applied, strict=True)
            _recategorise(self.node, (effect for (effect, _), on in pairs if on))


def _recategorise(node: Node, applied: Iterable[Effect]) -> None:
    categories = dict.fromkeys(node.definition.categories)
    primary = node.entry.primary if node.kind is Kind.SELECTION else ""
    for effect in applied:
        category = str(effect.value)
        if effect.op in (Op.ADD, Op.SET_PRIMARY):
            categories[category] = None
        elif effect.op is Op.REMOVE:
            categories.pop(category, None)
        if effect.op is Op.SET_PRIMARY:
            primary = category
        elif effect.op in (Op.REMOVE, Op.UNSET_PRIMARY) and primary == category:
            primary = ""
    node.tree.retag(node, tuple(categories), primary)
