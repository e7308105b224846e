"""Reads a limit at a node: what it allows, and what is there."""

import math
from decimal import Decimal

from msgspec.structs import replace

from armybuilder.catalogue.definitions import Definition
from armybuilder.catalogue.limits import NO_LIMIT, Bound, Limit, Share
from armybuilder.catalogue.numbers import Number, tidy
from armybuilder.catalogue.queries import ANY, SELECTIONS
from armybuilder.engine.core.counting import total
from armybuilder.engine.core.gates import could_apply
from armybuilder.engine.core.nodes import Index, Node
from armybuilder.engine.core.scopes import scope_node
from armybuilder.engine.core.values import effects_on, number_after


def allowance(limit: Limit, node: Node) -> Number | None:
    """None when the limit is lifted."""
    value = number_after(effects_on(node, limit.id), limit.value)
    if value == NO_LIMIT and not limit.may_be_negative:
        return None
    if limit.share is None:
        return value
    if limit.share is Share.OF_LIMIT:
        whole = node.tree.roster.limit(limit.query.measure)
    else:
        whole = total(replace(limit.query, tag=ANY), node)
    if whole is None:
        return None
    share = Decimal(whole) * value / 100
    return math.ceil(share) if limit.round_up else tidy(share)


def may_move(limit: Limit, owner: Definition, tree: Index) -> bool:
    """A quick test of whether any effect could change the limit's value in this list."""
    if limit.id in tree.broadcast_fields:
        return True
    return any(could_apply(effect, tree) for effect in owner.effects.on.get(limit.id, ()))


def limit_scope(limit: Limit, node: Node) -> Node | None:
    return scope_node(node, limit.query.scope, limit.query.with_self)


def local_bound(node: Node, bound: Bound) -> int | None:
    """The tightest count that the node's limits ask of one holder; None if they ask none."""
    values = [
        int(value)
        for limit in node.definition.limits
        if limit.bound is bound and counts_selections(limit) and is_local(limit, node)
        if (value := allowance(limit, node)) is not None
    ]
    return (max if bound is Bound.MIN else min)(values, default=None)


def counts_selections(limit: Limit) -> bool:
    return limit.query.measure == SELECTIONS and limit.share is None


def is_local(limit: Limit, node: Node) -> bool:
    """Whether each holder of the node has this limit to itself."""
    scope = limit_scope(limit, node)
    return scope is not None and (
        scope is node.parent or (scope.parent is node.parent and not scope.in_list)
    )
