"""Which node a scope word or id means, seen from another node."""

from collections.abc import Callable

from armybuilder.catalogue.queries import MODEL, UNIT, UPGRADE, Scope
from armybuilder.engine.core.nodes import Kind, Node, group_node


def scope_node(here: Node, scope: str, with_self: bool = False) -> Node | None:
    if direct := _DIRECT.get(scope):
        return direct(here)
    if wanted := _NEAREST.get(scope):
        node = here if with_self else here.parent
        while node and not (node.kind is Kind.SELECTION and wanted(node)):
            node = node.parent
        return node or (here.tree.top if scope == Scope.NON_UPGRADE else None)
    if scope == Scope.GROUP:
        return here if with_self and here.kind is Kind.GROUP else _enclosing_group(here)
    return _by_id(here, scope)


def slot_of(here: Node) -> Node | None:
    if here.kind is Kind.SLOT:
        return here
    return here.tree.slot(here.force, here.root.primary) if here.root and here.force else None


def _container(here: Node) -> Node | None:
    if here.kind is not Kind.SELECTION:
        return here
    if here.groups:
        return group_node(here.holder, here.groups)
    return slot_of(here) if here.root is here else here.parent


def _enclosing_group(here: Node) -> Node | None:
    member = next((node for node in here.lineage() if node.groups), None)
    return group_node(member.holder, member.groups) if member else None


def _by_id(here: Node, wanted: str) -> Node | None:
    for node in here.lineage():
        if wanted in node.definition.ids:
            return node
        for depth, group in enumerate(node.groups, 1):
            if wanted in group.ids:
                return group_node(node.holder, node.groups[:depth])
    if here.force is None:
        return None
    if wanted in here.force.force_entry.slots:
        return here.tree.slot(here.force, wanted)
    return next((root for root in here.force.children if wanted in root.definition.ids), None)


_DIRECT: dict[str, Callable[[Node], Node | None]] = {
    Scope.SELF: lambda here: here,
    Scope.ANCESTOR: lambda here: here,
    Scope.PARENT: lambda here: here.parent,
    Scope.CONTAINER: _container,
    Scope.FORCE: lambda here: here.force,
    Scope.ROSTER: lambda here: here.tree.top,
    Scope.ROOT: lambda here: here.root,
    Scope.SLOT: slot_of,
}

_NEAREST: dict[str, Callable[[Node], bool]] = {
    Scope.UNIT: lambda node: node.entry.type == UNIT,
    Scope.MODEL: lambda node: node.entry.type == MODEL,
    Scope.UPGRADE: lambda node: node.entry.type == UPGRADE,
    Scope.MODEL_OR_UNIT: lambda node: node.entry.type in (MODEL, UNIT),
    Scope.NON_UPGRADE: lambda node: node.entry.type != UPGRADE,
    Scope.LINK: lambda node: bool(node.entry.target_id),
}
