"""Finds where each upgrade goes among the options of the other side's unit or model."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import islice, product

from armybuilder.catalogue.definitions import Entry, Option
from armybuilder.catalogue.english import folded
from armybuilder.catalogue.limits import Bound
from armybuilder.catalogue.numbers import Number
from armybuilder.engine.queries import (
    Node,
    costs_of,
    enclosing_groups,
    hiding,
    local_bound,
    name_of,
    unmet,
    untaken,
)
from armybuilder.formats.bridge.table import (
    is_scaffolding,
    item_names_of,
    names_of,
    spellings,
    table,
    words_around,
)
from armybuilder.formats.bridge.wants import Want, is_holder

Route = tuple[Option, ...]

# Prime Unit, then Logistical Benefit, then its role.
_DEEPEST = 3
_MOST_TRIED = 2000
_MOST_SPLIT = 3


@dataclass(frozen=True, eq=False)
class Place:
    """An option of the holder, or one inside such an option."""

    holder: Node
    route: Route

    @cached_property
    def node(self) -> Node:
        node = self.holder
        for option in self.route:
            node = untaken(node, option)
        return node

    @property
    def is_implied(self) -> bool:
        """Wargear that a list does not store."""
        entry, held = self.holder.entry, self.route[0].entry
        return all(option.entry is not held for option in entry.options.values())

    @cached_property
    def price(self) -> Number:
        return costs_of(self.node).get(self.holder.catalogue.points, 0)

    @cached_property
    def names(self) -> frozenset[str]:
        """As shown: the data may rename a plain pistol "Two pistols" at one place."""
        return spellings([name_of(self.node), *self.node.entry.aliases])

    @cached_property
    def words(self) -> frozenset[str]:
        return words_around(self.node)

    @cached_property
    def is_locked(self) -> bool:
        return bool(unmet(self.node) or hiding(self.node))

    @cached_property
    def caps(self) -> tuple[tuple[object, int], ...]:
        """How many the option and each group around it may hold."""
        bounds = (
            ((self.route[:-1], node.key), local_bound(node, Bound.MAX))
            for node in (self.node, *enclosing_groups(self.node))
        )
        return tuple((capped, most) for capped, most in bounds if most is not None)


def places_for(want: Want, holder: Node) -> list[Place]:
    routes = _routes_by_name(holder.entry)
    found = dict.fromkeys(route for name in sorted(want.names) for route in routes.get(name, ()))
    return [Place(holder, route) for route in found]


def arrange(wants: Sequence[Want], holder: Node) -> list[tuple[Want, Place | None]]:
    """The arrangement that overfills least, and then keeps prices and meanings best."""
    wants = [single for want in _combined(wants, holder) for single in _singly(want)]
    wanted = frozenset().union(*(want.names for want in wants))
    choices = [
        [place for place in places_for(want, holder) if _is_reachable(place, wanted)]
        for want in wants
    ]
    # The usual upgrade has one place, and then there is nothing to weigh.
    open_ones = [(want, places) for want, places in zip(wants, choices, strict=True) if places]
    placed = [want for want, _ in open_ones]
    options = list(islice(product(*(places for _, places in open_ones)), _MOST_TRIED))
    best = min(options, key=lambda places: _flaws(placed, places)) if options[1:] else options[0]
    found = dict(zip(placed, best, strict=True))
    return [(want, found.get(want)) for want in wants]


def _flaws(wants: Sequence[Want], places: Sequence[Place]) -> tuple[int, ...]:
    pairs = list(zip(wants, places, strict=True))
    held: Counter[tuple[object, int]] = Counter()
    for want, place in pairs:
        held.update(dict.fromkeys(place.caps, want.amount))
    return (
        sum(want.price != place.price for want, place in pairs),
        sum(max(0, amount - most) for (_, most), amount in held.items()),
        sum(place.is_locked for place in places),
        sum(spellings([want.name]).isdisjoint(place.names) for want, place in pairs),
        # Wargear that was never swapped belongs in no list of alternatives.
        sum(len(place.node.groups) for want, place in pairs if not want.chosen),
        -sum(len(want.words & place.words) for want, place in pairs),
        -sum(place.is_implied for place in places),
        sum(len(option.groups) + 1 for place in places for option in place.route),
    )


def _is_reachable(place: Place, wanted: frozenset[str]) -> bool:
    return all(
        is_scaffolding(outer) or not wanted.isdisjoint(names_of(outer.entry))
        for outer in place.route[:-1]
    )


def _singly(want: Want) -> list[Want]:
    """Two of a weapon may belong in two groups."""
    if want.amount > _MOST_SPLIT:
        return [want]
    return [replace(want, amount=1) for _ in range(want.amount)]


def _combined(wants: Sequence[Want], holder: Node) -> list[Want]:
    """Joins a rifle and its bayonet where they are only offered together."""
    left = list(wants)
    routes = _routes_by_name(holder.entry)
    for name, parts in table().combined.items():
        if name not in routes or all(folded(part) in routes for part in parts):
            continue
        found = [next((w for w in left if folded(part) in w.names), None) for part in parts]
        if len(held := [want for want in found if want]) == len(parts):
            price = sum(want.price for want in held)
            left = [want for want in left if want not in held]
            left.append(replace(held[0], name=name, names=frozenset([name]), price=price))
    return left


@lru_cache(maxsize=256)
def _routes_by_name(holder: Entry) -> dict[str, list[Route]]:
    standards = (
        Option(standard.entry, chain)
        for chain in holder.group_chains
        if (standard := chain[-1].standard)
    )
    routes: dict[str, list[Route]] = {}
    for route in (*((option,) for option in standards), *_routes(holder, ())):
        for name in item_names_of(route[-1].entry):
            routes.setdefault(name, []).append(route)
    return routes


def _routes(entry: Entry, outer: Route) -> Iterator[Route]:
    for option in entry.options.values():
        is_part_of_outer = outer and any(limit.value > 0 for limit in option.entry.minimums)
        if not (is_part_of_outer or is_holder(option.entry)):
            yield (*outer, option)
            if len(outer) + 1 < _DEEPEST:
                yield from _routes(option.entry, (*outer, option))
