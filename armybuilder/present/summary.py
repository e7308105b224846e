"""A unit in one line: `Infantry Troop (20): plasma gun, vexilla, vox`."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from armybuilder.catalogue.queries import UPGRADE
from armybuilder.engine import UnitView
from armybuilder.engine.queries import Node, draft, name_of


class Summary(NamedTuple):
    size: int  # 0 for a lone model, which needs no number.
    options: tuple[str, ...]  # What sets it apart from the unit as it comes, but for `prime`.
    prime: str


def summary_of(unit: UnitView, shorten: bool = True) -> Summary:
    """With `shorten`, "Militia vox" is just "vox" in a Militia unit."""
    node = unit.node
    models = [each for each in node.descendants() if each.entry.type != UPGRADE]
    starting = {each.node.key for each in draft(node).children}
    others: Counter[str] = Counter()
    for model in (each for each in models if each.holder is node and each.key not in starting):
        others[model.entry.name] += model.number
    counts, bearers = Counter[str](), dict[str, int]()
    for item in (each for holder in (*models, node) for each in _chosen(holder)):
        holder = next(above for above in item.lineage() if above is node or above in models)
        counts[name := name_of(item)] += item.number
        kind = sum(each.number for each in models if each.key == holder.key)
        bearers[name] = max(kind, bearers.get(name, 0))
    army = set(node.faction.name.split()) if shorten and node.faction else set()
    options = (
        *(name if count == 1 else f"{count}x {name}" for name, count in others.items()),
        *(
            _phrase(_plain(name, army), count, count >= bearers[name] > 1)
            for name, count in sorted(counts.items(), key=lambda pair: _plain(pair[0], army))
        ),
    )
    return Summary(unit.model_count if unit.model_count > 1 else 0, options, unit.prime)


def _chosen(holder: Node) -> Iterator[Node]:
    """An option that only holds others, as "Prime Unit" does, gives way to them."""
    held = [each for each in holder.children if each.record and each.entry.type == UPGRADE]
    starting = {each.node.key: each.amount for each in draft(holder).children} if held else {}
    for item in held:
        if any(group.prime for group in item.groups):
            continue
        inner = list(_chosen(item))
        is_free = not item.costs.get(item.catalogue.points)
        only_holds = is_free and (inner or any(g[-1].prime for g in item.entry.group_chains))
        if starting.get(item.key) != item.amount and not only_holds:
            yield item
        yield from inner


def _plain(name: str, army: set[str]) -> str:
    if army and " Mounted " in name:
        return name.replace(" Mounted ", " ").replace(" (Front) ", " ").lower()
    first, _, rest = name.partition(" ")
    name = rest if rest and first in army else name
    return name.lower() if name[1:] == name[1:].lower() else name


def _phrase(name: str, count: int, all_have_it: bool) -> str:
    if all_have_it and name[-1:].isalpha() and name[-1] not in "sxhy":
        return f"{name}s"
    return name if count == 1 else f"{count}x {name}"
