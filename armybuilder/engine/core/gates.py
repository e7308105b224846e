"""Whether a gate holds at a node, and how often an effect applies there."""

import math
import operator
from collections.abc import Callable
from decimal import Decimal
from functools import reduce
from itertools import pairwise

from msgspec.structs import replace

from armybuilder.catalogue.effects import Effect
from armybuilder.catalogue.numbers import Number
from armybuilder.catalogue.queries import (
    ALWAYS,
    RELATIONS,
    AllOf,
    AnyOf,
    Before,
    Compare,
    CountWhere,
    Fold,
    Formula,
    Gate,
    InOrder,
    Is,
    Not,
    Repeat,
    Scope,
    SomeOf,
)
from armybuilder.engine.core.counting import matches, total
from armybuilder.engine.core.nodes import Index, Node
from armybuilder.engine.core.scopes import scope_node

_FOLDS: dict[Fold, Callable[[Decimal, Decimal], Decimal]] = {
    Fold.ADD: operator.add,
    Fold.SUBTRACT: operator.sub,
    Fold.MULTIPLY: operator.mul,
    Fold.DIVIDE: operator.truediv,
    Fold.MODULO: operator.mod,
    Fold.POWER: operator.pow,
    Fold.MIN: min,
    Fold.MAX: max,
}
_ANCESTOR = Scope.ANCESTOR


def holds(gate: Gate, here: Node, asker: Node | None = None) -> bool:
    """`asker` is the node for which a CountWhere is testing `here`."""
    if type(gate) is Compare:
        compare = RELATIONS[gate.relation]
        if gate.query.scope != _ANCESTOR:
            return compare(total(gate.query, here), gate.value)
        query = replace(gate.query, scope=Scope.SELF)
        return any(compare(total(query, node), gate.value) for node in here.lineage())
    if type(gate) is Is:
        return _is(gate, here)
    if type(gate) is AllOf or type(gate) is AnyOf:
        deciding = type(gate) is AnyOf
        for member in gate.gates:
            if holds(member, here, asker) is deciding:
                return deciding
        return not deciding
    match gate:
        case Not(inner):
            return not holds(inner, here, asker)
        case CountWhere(_, _, relation, value):
            return RELATIONS[relation](_count_where(gate, here), value)
        case Before():
            return asker is not None and (here.first < asker.first or not asker.in_list)
        case SomeOf(gates, least, most):
            return least <= sum(holds(member, here, asker) for member in gates) <= most
        case InOrder(gates, relation):
            numbers = [_number(member, here, asker) for member in gates]
            return all(RELATIONS[relation](*pair) for pair in pairwise(numbers))
        case _:
            return _number(gate, here, asker) != 0


def _number(gate: Gate, here: Node, asker: Node | None) -> Number:
    match gate:
        case Compare(query):
            return total(query, here)
        case CountWhere():
            return _count_where(gate, here)
        case Formula(gates, fold):
            numbers = [Decimal(_number(member, here, asker)) for member in gates]
            try:
                return reduce(_FOLDS[fold], numbers) if numbers else 0
            except ArithmeticError:
                return 0
        case _:
            return int(holds(gate, here, asker))


def could_apply(effect: Effect, tree: Index) -> bool:
    """A quick test that spares most gates, since they ask for what is nowhere in the list."""
    return not any(map(tree.lacks_all, effect.needs))


def applications(effect: Effect, owner: Node) -> int:
    """Zero while its gate fails. Repeats may make it negative, and then it still applies."""
    if not could_apply(effect, owner.tree):
        return 0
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
    found = matches(gate.query, scope)
    passing = sum(node.number for node in found if holds(gate.where, node, here))
    return passing // (scope.number or 1)


def _repeats(repeat: Repeat, here: Node) -> int:
    if not repeat.every:
        return 0
    found = _number(repeat.counted, here, None) if repeat.counted else total(repeat.query, here)
    share = Decimal(found) / repeat.every
    return int((math.ceil(share) if repeat.round_up else math.floor(share)) * repeat.times)
