"""Whether a gate holds at a node, and how often an effect applies there."""

import math
import operator
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal

from armybuilder.catalogue import (
    ALWAYS,
    AllOf,
    AnyOf,
    Compare,
    CountWhere,
    Effect,
    Gate,
    Is,
    Not,
    Number,
    Relation,
    Repeat,
    Scope,
)
from armybuilder.engine.core.counting import matches, total
from armybuilder.engine.core.nodes import Node
from armybuilder.engine.core.scopes import scope_node

RELATIONS: dict[Relation, Callable[[Number, Number], bool]] = {
    Relation.AT_LEAST: operator.ge,
    Relation.AT_MOST: operator.le,
    Relation.MORE: operator.gt,
    Relation.LESS: operator.lt,
    Relation.EQUAL: operator.eq,
    Relation.UNEQUAL: operator.ne,
}


def holds(gate: Gate, here: Node) -> bool:
    if isinstance(gate, Compare):
        compare = RELATIONS[gate.relation]
        if gate.query.scope != Scope.ANCESTOR:
            return compare(total(gate.query, here), gate.value)
        query = replace(gate.query, scope=Scope.SELF)
        return any(compare(total(query, node), gate.value) for node in here.lineage())
    if isinstance(gate, Is):
        return _is(gate, here)
    if isinstance(gate, AllOf):
        return all(holds(member, here) for member in gate.gates)
    if isinstance(gate, AnyOf):
        return any(holds(member, here) for member in gate.gates)
    if isinstance(gate, Not):
        return not holds(gate.gate, here)
    return RELATIONS[gate.relation](_count_where(gate, here), gate.value)


def applications(effect: Effect, owner: Node) -> int:
    """Zero while its gate fails. Repeats may make it negative, and then it still applies."""
    if effect.gate is not ALWAYS and not holds(effect.gate, owner):
        return 0
    times = 1
    for level in effect.repeats:
        times *= sum(_repeats(repeat, owner) for repeat in level)
    return times


def _is(gate: Is, here: Node) -> bool:
    query = gate.query
    if query.scope == Scope.ANCESTOR:
        return any(query.tag in node.tags for node in here.lineage())
    scope = scope_node(here, query.scope, query.with_self)
    return scope is not None and query.tag in scope.tags


def _count_where(gate: CountWhere, here: Node) -> int:
    scope = scope_node(here, gate.query.scope, gate.query.with_self)
    if scope is None:
        return 0
    passing = sum(node.number for node in matches(gate.query, scope) if holds(gate.where, node))
    return passing // (scope.number or 1)


def _repeats(repeat: Repeat, here: Node) -> int:
    if not repeat.every:
        return 0
    share = Decimal(total(repeat.query, here)) / repeat.every
    return int((math.ceil(share) if repeat.round_up else math.floor(share)) * repeat.times)
