"""Gives each bare name its cheapest legal reading, by asking the engine."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product
from math import prod

from armybuilder.catalogue.numbers import Number
from armybuilder.engine import Report, Severity
from armybuilder.engine.core.nodes import Node
from armybuilder.formats.text.picks import Pick
from armybuilder.roster.tree import change_force, fresh_ids, renumbered

_MOST_WAYS = 128
# With these spent, as only a hostile file would, what is left takes its cheapest reading.
_MOST_TRIALS = 600
_MOST_LINES = 100
_LINES_A_TRIAL = 16  # A long unit counts as several.


class Chooser:
    def __init__(self) -> None:
        self._trials_left = _MOST_TRIALS

    def choose(self, unit: Pick, force: Node) -> None:
        """Sets `chosen` throughout the unit. `force` is its detachment, without any units."""
        picks = list(unit.walk())
        undecided = [pick for pick in picks if len(pick.readings) > 1]
        batches = [undecided]
        if prod(len(pick.readings) for pick in undecided) > _MOST_WAYS:
            batches = [[c for c in pick.children if len(c.readings) > 1] for pick in picks]
        for batch in filter(None, batches) if len(picks) <= _MOST_LINES else ():
            self._choose_batch(batch, unit, force)
        for contradiction in unit.contradictions():
            raise contradiction

    def _choose_batch(self, batch: list[Pick], unit: Pick, force: Node) -> None:
        weights = dict(_weights(unit, 1))

        def price(way: tuple[int, ...]) -> Number:
            return sum(p.readings[i].price * weights[p] for p, i in zip(batch, way, strict=True))

        ways = islice(product(*(range(len(pick.readings)) for pick in batch)), _MOST_WAYS)
        best: tuple[tuple[Number, ...], tuple[int, ...]] | None = None
        effort = max(1, len(weights) // _LINES_A_TRIAL)
        if self._trials_left < effort:
            return
        for way in sorted(ways, key=price)[: self._trials_left // effort]:
            self._trials_left -= effort
            _take(batch, way)
            faults = sum(1 for _ in unit.contradictions()), *_faults(unit, force)
            if best is None or faults < best[0]:
                best = faults, way
            if not any(faults):
                break
        if best:
            _take(batch, best[1])


def _take(batch: list[Pick], way: tuple[int, ...]) -> None:
    for pick, index in zip(batch, way, strict=True):
        pick.chosen = index


def _weights(pick: Pick, holders: int) -> Iterator[tuple[Pick, int]]:
    yield pick, holders * pick.phrase.amount
    for child in pick.children:
        yield from _weights(child, holders * pick.phrase.amount)


def _faults(unit: Pick, force: Node) -> tuple[int, Number]:
    """How many errors the unit has, and by how much they miss in all."""
    roster, force_id = force.tree.roster, force.id or 0
    trial = renumbered(replace(unit.selection(), amount=1), fresh_ids(roster))
    roster = change_force(
        roster, force_id, lambda old: [replace(old, selections=(*old.selections, trial))]
    )
    report = Report(roster, force.tree.catalogue)
    node = report.tree.by_id[trial.id]
    errors = [f for f in report.faults if f.severity is Severity.ERROR and f.node.root is node]
    gaps: list[Number] = [(fault.found or 0) - (fault.allowed or 0) for fault in errors]
    return len(errors), sum(max(gap, -gap) for gap in gaps)
