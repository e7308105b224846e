"""Shares the models owned out among a list's units."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from armybuilder.engine import Report
from armybuilder.present.collection.kinds import kinds_by_unit
from armybuilder.roster.collection import Batch, Collection, Kind


class Need(NamedTuple):
    """What is yet to buy is also yet to build, and what is yet to build is yet to paint."""

    kind: Kind
    unit: str  # The name of the first that needs it.
    needed: int
    to_buy: int
    to_build: int
    to_paint: int


class Stock:
    def __init__(self, report: Report, collection: Collection) -> None:
        self.report, self.collection = report, collection
        self.units = kinds_by_unit(report)
        self._spare = [batch.owned for batch in collection]
        wanted = sum(self.units.values(), Counter[Kind]())
        # Of each kind, how many were found painted, how many built and how many owned at all.
        found = {kind: [0, 0, 0] for kind in wanted}
        for any_weapons in (False, True):
            for stage in range(3):
                for kind, counts in found.items():
                    taken = self._take(kind, wanted[kind] - counts[-1], stage, any_weapons)
                    counts[stage:] = [count + taken for count in counts[stage:]]
        first = {kind: u.name for u, kinds in reversed(self.units.items()) for kind in kinds}
        self.needs = {
            kind: Need(kind, first[kind], count, *(count - n for n in reversed(found[kind])))
            for kind, count in wanted.items()
        }

    def left(self, counts: Callable[[Batch], bool]) -> int | None:
        """How many such models the list does not use; None if none is owned at all."""
        spare = zip(self.collection, self._spare, strict=True)
        found = [left for batch, left in spare if batch.owned and counts(batch)]
        return sum(found) if found else None

    def with_all_owned(self, painted: bool, only: Sequence[Kind] = ()) -> Collection:
        """Adds only what is lacking, so a second list does not count the same models again."""
        kinds = only or list(self.needs)
        batches = [
            each.with_count("painted", max(each.painted, each.owned - spare))
            if painted and any(map(each.serves, kinds))
            else each
            for each, spare in zip(self.collection, self._spare, strict=True)
        ]
        for kind in kinds:
            more, unit = self.needs[kind].to_buy, self.needs[kind].unit
            alike = (at for at, b in enumerate(batches) if b.kind == kind and not b.any_weapons)
            if (at := next(alike, None)) is not None:
                old = batches[at]
                built, done = old.built + more, old.painted + more * painted
                batches[at] = replace(old, owned=old.owned + more, built=built, painted=done)
            elif more:
                batches.append(Batch(kind, more, more, more * painted, unit))
        return tuple(batches)

    def _take(self, kind: Kind, wanted: int, stage: int, any_weapons: bool) -> int:
        """Each batch gives its painted models first, and its unbuilt ones last."""
        taken = 0
        for at, batch in enumerate(self.collection):
            if batch.any_weapons == any_weapons and taken < wanted and batch.serves(kind):
                used = batch.owned - self._spare[at]
                ready = (batch.painted, batch.built, batch.owned)[stage] - used
                count = max(0, min(wanted - taken, ready))
                self._spare[at] -= count
                taken += count
        return taken
