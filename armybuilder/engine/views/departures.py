"""What sets a unit apart from the unit as it comes."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from armybuilder.catalogue.queries import UPGRADE
from armybuilder.engine.core.defaults import starting_options
from armybuilder.engine.core.nodes import Node
from armybuilder.engine.core.values import name_of


class Departures(NamedTuple):
    """Counts by name. The Prime Advantage is not among them."""

    models: Counter[str]  # Of kinds that it does not start with.
    items: Counter[str]
    bearers: dict[str, int]  # For each item, how many models there are of the kind that has it.


def departures_of(unit: Node) -> Departures:
    models = [each for each in unit.descendants() if each.entry.type != UPGRADE]
    starting = {option.key for option in starting_options(unit)}
    found = Departures(Counter(), Counter(), {})
    for model in (each for each in models if each.holder is unit and each.key not in starting):
        found.models[model.entry.name] += model.number
    for item in (each for holder in (*models, unit) for each in _chosen(holder)):
        holder = next(above for above in item.lineage() if above is unit or above in models)
        found.items[name := name_of(item)] += item.number
        kind = sum(each.number for each in models if each.key == holder.key)
        found.bearers[name] = max(kind, found.bearers.get(name, 0))
    return found


def _chosen(holder: Node) -> Iterator[Node]:
    """A free option that only holds others gives way to them."""
    held = [each for each in holder.children if each.record and each.entry.type == UPGRADE]
    options = starting_options(holder) if held else {}
    starting = {option.key: amounts[-1] for option, amounts in options.items()}
    for item in held:
        if any(group.prime for group in item.groups):
            continue
        inner = list(_chosen(item))
        is_free = not item.costs.get(item.catalogue.points)
        only_holds = is_free and (inner or item.entry.holds_primes)
        if starting.get(item.key) != item.amount and not only_holds:
            yield item
        yield from inner
