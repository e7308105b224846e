"""Answers queries from the tree's tag index."""

from bisect import bisect_right
from decimal import Decimal
from functools import lru_cache

from msgspec.structs import replace

from armybuilder.catalogue.limits import NO_LIMIT
from armybuilder.catalogue.numbers import Number, tidy
from armybuilder.catalogue.queries import ANY, FORCES, LIMIT_OF, SELECTIONS, Query, Scope
from armybuilder.engine.core.nodes import Kind, Node
from armybuilder.engine.core.scopes import scope_node

_WORTH_REMEMBERING = 8
_SELF = Scope.SELF


def total(query: Query, here: Node) -> Number:
    if query.measure == SELECTIONS and query.scope != _SELF and not query.with_self:
        # Most of what community data asks about is not in the list at all.
        if not here.tree.positions.get(query.tag):
            return 0
    elif query.measure.startswith(LIMIT_OF):
        limit = here.tree.roster.limit(query.measure.removeprefix(LIMIT_OF))
        return NO_LIMIT if limit is None else limit
    scope = scope_node(here, query.scope, query.with_self)
    if scope is None:
        return 0
    if query.scope == _SELF and query.tag in here.definition.ids and not query.with_self:
        query = _of_anything(query)
    found = total_in(query, scope)
    if not query.percent:
        return found
    whole = total_in(_of_anything(query), scope)
    return tidy(Decimal(found) * 100 / whole) if whole else 0


def total_in(query: Query, scope: Node) -> Number:
    tree = scope.tree
    if query.joined and scope in tree.parties:
        return sum(_measure(query, member) for member in tree.parties[scope])
    if len(tree.positions.get(query.tag, ())) < _WORTH_REMEMBERING or scope.root:
        return _measure(query, scope)
    if (known := tree.totals.get((query, scope))) is None:
        known = tree.totals[query, scope] = _measure(query, scope)
    return known


def matches(query: Query, scope: Node) -> list[Node]:
    """The nodes below `scope` that the query counts, in list order."""
    positions = scope.tree.positions.get(query.tag)
    base = _base(scope)
    if not positions or base.first == base.last:
        return []
    start = bisect_right(positions, base.first)
    nodes = scope.tree.nodes
    found = [nodes[at] for at in positions[start : bisect_right(positions, base.last, start)]]
    if not found:
        return found
    own_force_only = base.kind is Kind.FORCE and not query.child_forces
    if query.measure == FORCES:
        return [
            node
            for node in found
            if node.kind is Kind.FORCE and (not own_force_only or node.parent is base)
        ]
    if own_force_only:
        found = [node for node in found if node.force is base]
    if query.measure == SELECTIONS:
        if base.root is None:
            found = [node for node in found if node.root is node or (query.deep and node.root)]
        elif not query.deep:
            found = [node for node in found if node.parent is base]
    return found if scope is base else [node for node in found if contains(scope, node)]


def contains(scope: Node, node: Node) -> bool:
    """Whether `node`, which may be virtual, lies in `scope`, which may be a slot or a group."""
    if scope.kind is Kind.SLOT:
        return node.root is not None and (
            node.root.primary == scope.primary and scope.holder in node.root.lineage()
        )
    if scope.kind is Kind.GROUP:
        return any(
            above.parent is scope.parent and scope.definition in above.groups
            for above in node.lineage()
        )
    return scope in node.lineage()


@lru_cache(maxsize=1024)
def _of_anything(query: Query) -> Query:
    return replace(query, tag=ANY)


def _base(scope: Node) -> Node:
    return scope.holder if scope.kind is Kind.SLOT or scope.kind is Kind.GROUP else scope


def _measure(query: Query, scope: Node) -> Number:
    found = matches(query, scope)
    if query.measure == FORCES:
        return len(found)
    each = _base(scope).number or 1
    joins = query.with_self and query.tag in scope.tags
    if query.measure == SELECTIONS:
        return sum(node.number for node in found) // each + (scope.amount if joins else 0)
    tree = scope.tree
    tree.costs_were_asked = True
    cost: Number = 0
    reached = -1
    for node in [scope] if joins else found:
        if node.first > reached:
            cost += tree.cost(node, query.measure)
            reached = node.last
    return cost if each == 1 else tidy(Decimal(cost) / each)
