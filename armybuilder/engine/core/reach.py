"""Finds the effects that bear on a node: its own, and those that other nodes send it."""

from typing import TypeAlias

from armybuilder.catalogue.effects import Effect, Part, Reach
from armybuilder.catalogue.queries import ANY
from armybuilder.engine.core.counting import contains
from armybuilder.engine.core.gates import holds
from armybuilder.engine.core.nodes import Kind, Node, group_node
from armybuilder.engine.core.scopes import scope_node
from armybuilder.engine.core.tree import Tree

Owned: TypeAlias = tuple[Effect, Node]


def post_broadcasts(tree: Tree) -> None:
    """Leaves each reaching effect where it starts, so that virtual nodes find it too."""
    groups: set[object] = set()
    for owner in tree.nodes:
        if owner.definition.effects.reaching:
            _post(owner)
        for depth, group in enumerate(owner.groups, 1):
            # A group acts once, however many of its members are taken.
            if group.effects.reaching and (owner.parent, group) not in groups:
                groups.add((owner.parent, group))
                _post(group_node(owner.holder, owner.groups[:depth]))


def _post(owner: Node) -> None:
    for effect in owner.definition.effects.reaching:
        assert effect.reach
        for start in _starts(effect.reach, owner):
            post = start.holder if start.kind in (Kind.SLOT, Kind.GROUP) else start
            if post.broadcasts is None:
                post.broadcasts = {}
            post.broadcasts.setdefault(effect.field, []).append((effect, owner))
            owner.tree.broadcast_fields.add(effect.field)


def _starts(reach: Reach, owner: Node) -> list[Node]:
    start = scope_node(owner, reach.scope, reach.with_self)
    if start is None:
        return []
    return owner.tree.parties.get(start, [start]) if reach.joined else [start]


def sent_to(node: Node, field: str, part: Part = Part.NODE) -> list[Owned]:
    """Effects from elsewhere whose reach takes in the node's place. See also `admits`."""
    sent = []
    # This runs thousands of times in an edit, so it climbs without `lineage`.
    above = node if field in node.tree.broadcast_fields else None
    while above:
        if above.broadcasts and field in above.broadcasts:
            for effect, owner in above.broadcasts[field]:
                reach = effect.reach
                if reach and reach.part is part and _spans(reach, owner, node):
                    sent.append((effect, owner))
        above = above.parent
    return sent


def admits(effect: Effect, owner: Node, node: Node, singled: bool = False) -> bool:
    """Whether the node passes the reach's filters, which change as categories do.

    `singled` asks about the one model of the stack that a one-model effect would fall on.
    """
    reach = effect.reach
    if reach is None:
        return True
    if reach.one:
        return singled and chosen_stack(reach, owner) is node
    return _passes(reach, node)


def chosen_stack(reach: Reach, owner: Node) -> Node | None:
    stacks = eligible_stacks(reach, owner)
    favoured = (stack for stack in stacks if stack.record and stack.selection.favoured)
    return next(favoured, stacks[0] if stacks else None)


def eligible_stacks(reach: Reach, owner: Node) -> list[Node]:
    start = scope_node(owner, reach.scope, reach.with_self)
    return [node for node in start.descendants() if _passes(reach, node)] if start else []


def _passes(reach: Reach, node: Node) -> bool:
    return (reach.tag == ANY or reach.tag in node.tags) and holds(reach.where, node)


def _spans(reach: Reach, owner: Node, node: Node) -> bool:
    return any(_spans_from(start, reach, node) for start in _starts(reach, owner))


def _spans_from(start: Node, reach: Reach, node: Node) -> bool:
    if node is start or (node.kind is Kind.GROUP and node.definition is start.definition):
        return reach.itself
    if start.kind in (Kind.SLOT, Kind.GROUP):
        if not contains(start, node):
            return False
        start = start.holder
    elif reach.joined and start not in node.lineage():
        return False
    if node.kind is Kind.FORCE:
        return reach.forces and (reach.recursive or node.parent is start)
    if node.kind is not Kind.SELECTION or not reach.entries:
        return False
    if node.force is not start.force and start.kind is Kind.FORCE and not reach.forces:
        return False
    return reach.recursive or (node.parent is start if start.root else node.root is node)
