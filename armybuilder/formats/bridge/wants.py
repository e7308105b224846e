"""What a unit or model was given, in words that hold on either side."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from armybuilder.catalogue.definitions import Entry, Option
from armybuilder.catalogue.english import folded
from armybuilder.catalogue.numbers import Number
from armybuilder.catalogue.queries import UPGRADE
from armybuilder.engine.queries import Node, least_of, name_of
from armybuilder.formats.bridge.table import (
    is_scaffolding,
    item_names_of,
    spellings,
    table,
    words_around,
)


@dataclass(frozen=True, eq=False)
class Want:
    """An upgrade, in an amount for each one of the unit or model that holds it."""

    name: str
    names: frozenset[str]
    words: frozenset[str] = frozenset()
    price: Number = 0
    amount: int = 1
    chosen: bool = True  # Otherwise nothing is lost if the other side does not list it.
    maybe_fixed: bool = False
    custom_name: str = ""
    note: str = ""


@dataclass
class Holder:
    """A unit, a crew or a stack of models."""

    node: Node
    wants: list[Want] = field(default_factory=list)
    members: list["Holder"] = field(default_factory=list)


def is_holder(entry: Entry) -> bool:
    return entry.type != UPGRADE or any(o.entry.type != UPGRADE for o in entry.options.values())


def is_as_written(node: Node) -> bool:
    """Of a roster read without its data, which has names as shown and nothing of the rules."""
    return not node.catalogue.info.hash


def named_want(name: str) -> Want:
    return Want(name, spellings([name]))


def holder_of(node: Node) -> Holder:
    members = [child for child in node.children if is_holder(child.entry)]
    upgrades = (child for child in node.children if child not in members)
    wants = [want for upgrade in upgrades for want in _wants_in(upgrade, 1)]
    return Holder(node, wants, [holder_of(member) for member in members])


def _wants_in(node: Node, each: int) -> Iterator[Want]:
    """The upgrade and those inside it, side by side, since the two sides nest them differently."""
    catalogue, entry = node.catalogue, node.entry
    option = Option(entry, node.groups)
    swap = next(
        (s for s in node.holder.entry.swaps if s.standard and s.standard.entry is entry), None
    )
    if not (node.record or swap):
        return
    want = Want(
        name_of(node),
        item_names_of(entry) | spellings([name_of(node)]),
        words_around(node),
        node.costs.get(catalogue.points, 0),
        node.amount * each,
        chosen=node.record is not None,
    )
    if node.record:
        want = replace(want, custom_name=node.record.custom_name, note=node.record.note)
    if parts := table().combined.get(folded(entry.name)):
        yield from (replace(want, name=part, names=spellings([part])) for part in parts)
        return
    is_fixed = not want.price and least_of(node) >= node.amount
    assert node.faction
    if not (node.faction.has_roster_ids and (is_fixed or is_scaffolding(option))):
        if is_as_written(node) and not want.price:
            # Whatever is free and in no list of alternatives was most likely compulsory.
            want = replace(want, maybe_fixed=True, chosen=bool(entry.heading))
        yield want
    for child in node.children:
        # "Two heavy stubbers" holds the two, which are no further choice.
        if not (is_as_written(child) and folded(child.entry.name) in folded(entry.name)):
            yield from _wants_in(child, want.amount)
