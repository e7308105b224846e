"""Allowances that community data keeps in costs: detachment unlocks, and shares of the points."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from armybuilder.catalogue.effects import Effect, Op
from armybuilder.catalogue.limits import Bound, Limit
from armybuilder.catalogue.numbers import Number
from armybuilder.catalogue.queries import ANY, LIMIT_OF, SELECTIONS, Query
from armybuilder.engine.core.counting import matches, total
from armybuilder.engine.core.gates import applications
from armybuilder.engine.core.gauges import allowance
from armybuilder.engine.core.nodes import Node
from armybuilder.engine.core.scopes import scope_node
from armybuilder.engine.core.settle import costs_of
from armybuilder.engine.core.values import effects_on

_SIGNS = {Op.INCREMENT: 1, Op.DECREMENT: -1}
_MOST_UNLOCKS = 100


class Pool(NamedTuple):
    """A chart's limit on a cost that its detachments carry and its officers raise."""

    chart: Node
    limit: Limit
    kind: str  # "Auxiliary"
    used: Number
    allowed: Number

    def counted(self, count: Number) -> str:
        """ "Auxiliary Detachment(s)" in the singular or the plural."""
        name = self.chart.tree.catalogue.cost_types[self.limit.query.measure].name
        return name.replace("(s)", "" if count == 1 else "s")

    def spending(self) -> list[tuple[Node, Node | None]]:
        """Each officer's unlocks, paired with detachments in list order. The data keeps none."""
        measure = self.limit.query.measure
        waiting = [force for force in self.chart.forces if force.costs.get(measure, 0) > 0]
        pairs: list[tuple[Node, Node | None]] = []
        for officer, count in self._officers().items():
            for _ in range(min(count, _MOST_UNLOCKS)):
                opened = next((force for force in waiting if force is not officer.force), None)
                waiting = [force for force in waiting if force is not opened]
                pairs.append((officer, opened))
        return pairs

    def _officers(self) -> dict[Node, int]:
        counts: Counter[Node] = Counter()
        for effect, owner in effects_on(self.chart, self.limit.id):
            if (rate := _rate(effect)) and applications(effect, owner):
                query = effect.repeats[0][0].query
                scope = scope_node(owner, query.scope, query.with_self)
                for node in matches(query, scope) if scope and query.measure == SELECTIONS else ():
                    counts[node.root or node] += int(rate * node.number)
        return {unit: counts[unit] for unit in sorted(+counts, key=lambda unit: unit.first)}


class Cap(NamedTuple):
    """A limit on points, with what the data deducts from it put back on the side of spending."""

    deducted: Number
    deducted_for: tuple[Query, ...]
    percent: Decimal | None
    of_limit: bool  # Rather than of the points spent.


def pools_of(chart: Node) -> Iterator[Pool]:
    catalogue = chart.tree.catalogue
    for limit in chart.definition.limits:
        measure = limit.query.measure
        if limit.bound is Bound.MAX and measure != catalogue.points:
            if (cost_type := catalogue.cost_types.get(measure)) is not None:
                spenders = (entry for entry in chart.force_entry.forces if entry.costs.get(measure))
                spender = next(spenders, None)
                if spender and (allowed := allowance(limit, chart)) is not None:
                    kind = spender.kind or cost_type.name
                    yield Pool(chart, limit, kind, total(limit.query, chart), allowed)


def lacking_unlock(force: Node) -> Pool | None:
    """The pool that has no room for a force that is not yet in the list."""
    for pool in pools_of(force.holder) if force.holder.force else ():
        cost = costs_of(force).get(pool.limit.query.measure, 0)
        if cost > 0 and pool.used + cost > pool.allowed:
            return pool
    return None


def cap_of(limit: Limit, node: Node) -> Cap:
    points = node.tree.catalogue.points
    deducted: Number = 0
    deducted_for: list[Query] = []
    percent, of_limit = None, False
    for effect, owner in effects_on(node, limit.id):
        if (rate := _rate(effect)) and (times := applications(effect, owner)):
            query = effect.repeats[0][0].query
            if rate == -1 and query.measure == points and query.tag != ANY:
                deducted += times
                deducted_for.append(query)
            elif rate > 0 and query.tag == ANY and query.measure in (points, LIMIT_OF + points):
                percent, of_limit = rate * 100, query.measure != points
    return Cap(deducted, tuple(deducted_for), percent, of_limit)


def _rate(effect: Effect) -> Decimal | None:
    """How far the effect moves its limit for each one that its only repeat finds."""
    if effect.op not in _SIGNS or isinstance(effect.value, str):
        return None
    if [len(level) for level in effect.repeats] != [1] or not effect.repeats[0][0].every:
        return None
    if (repeat := effect.repeats[0][0]).counted:
        return None
    return Decimal(_SIGNS[effect.op] * effect.value * repeat.times) / repeat.every
