"""What an item may mean once its name is matched: how many, and on which models."""

from collections.abc import Iterator, Sequence
from math import prod
from typing import NamedTuple

from armybuilder.formats.text.bearers import Bearers
from armybuilder.formats.text.dialects import Dialect
from armybuilder.formats.text.items import Item, Tie
from armybuilder.formats.text.menu import Menu, Reading
from armybuilder.formats.text.names import fold
from armybuilder.formats.text.picks import Pick, Way
from armybuilder.roster.model import Selection

# A stack this large is the body of its unit, so "with a flamer" may mean just one of them.
_BODY = 5
_FEW = range(2, 6)


class Kind(NamedTuple):
    """The models of one kind that a unit has."""

    path: tuple[str, ...]
    menu: Menu
    number: int


def kinds_in(holder: Pick) -> list[Kind]:
    found: dict[tuple[str, ...], Kind] = {}
    for kind in _kinds(holder.selection([]).children, holder.reading.menu, (), 1):
        earlier = found[kind.path].number if kind.path in found else 0
        found[kind.path] = kind._replace(number=kind.number + earlier)
    return list(found.values())


def amount_of(item: Item, reading: Reading) -> int:
    """ "2x sponson lascannon" is one pair of them, and "Flamer (5)" is a price."""
    count = item.count
    if count is None and item.figure is not None and item.figure != reading.price:
        count = int(item.figure) if reading.is_model or item.figure < _BODY else None
    is_pair = [number for _, number in reading.entry.carries] == [count] and not reading.is_model
    return (
        1 if count is None or (is_pair and fold(item.name) != fold(reading.entry.name)) else count
    )


def is_plural(item: Item, reading: Reading) -> bool:
    typed, own = fold(item.name), fold(reading.entry.name)
    return item.count is None and typed.endswith("s") and not own.endswith("s")


def ways_under(
    item: Item, chain: Sequence[Pick], readings: list[Reading], dialect: Dialect
) -> tuple[list[Way], Pick]:
    """With the pick that is to hold the item: the unit, if only some of a stack have it."""
    holders, first = prod(pick.way.amount for pick in chain[1:]), readings[0]
    if dialect is Dialect.TYPED:
        holds_others = item.children and first.entry.options
        if not holds_others and (ways := _ways_in_stack(item, readings, chain)):
            return ways, chain[0]
    elif holders > 1 and item.count:
        each, odd = divmod(item.count, holders)
        is_of_all_crews = first.is_model and item.count > (first.most or item.count) and not odd
        if odd and dialect is Dialect.BATTLESCRIBE:
            return [Way(r, 1, _stack_of(chain, r), item.count) for r in readings], chain[0]
        if is_of_all_crews or dialect is Dialect.BATTLESCRIBE:
            return [Way(reading, each) for reading in readings], chain[-1]
    return [Way(reading, amount_of(item, reading)) for reading in readings], chain[-1]


def _stack_of(chain: Sequence[Pick], reading: Reading) -> tuple[Bearers]:
    path = tuple(pick.reading.option.key for pick in chain[1:])
    return (Bearers(path, reading, chain[-1].serial),)


def _ways_in_stack(item: Item, readings: list[Reading], chain: Sequence[Pick]) -> list[Way]:
    """For an item in a sentence about several models; none where each plainly has it."""
    stack = chain[-1]
    if stack.way.amount == 1 or readings[0].is_model or len(chain) < 2:
        return []
    places = [(each, _stack_of(chain, each)) for each in readings]
    if item.amount > 1 and (item.tie is not Tie.STRICT or item.line is stack.item.line):
        each_first = item.tie is Tie.STRICT and item.amount != stack.way.amount
        return [
            way
            for each, bearers in places
            for way in (
                Way(each, 1, bearers, item.amount, rank=int(each_first)),
                Way(each, item.amount, bearers, rank=int(not each_first)),
            )
        ]
    if item.tie is Tie.STRICT or is_plural(item, readings[0]):
        return []
    if item.count == 1:
        return [Way(each, 1, bearers, 1) for each, bearers in places]
    if item.tie is Tie.FIRM and stack.way.amount < _BODY:
        return []
    return [Way(each, 1, bearers, n, rank=n or 0) for each, bearers in places for n in (None, 1)]


def ways_in_unit(item: Item, offers: list[tuple[Kind, Reading]], unit: Reading) -> Iterator[Way]:
    """For an item given to a unit, which only its models can take."""
    uniform = {each.of for each in unit.entry.uniforms}
    main = max(kind.number for kind, _ in offers)
    for kind, reading in offers:
        heads = amount_of(item, reading)
        own = Bearers(kind.path, reading)
        others = {
            other.path: Bearers(other.path, its)
            for other, its in sorted(offers, key=lambda pair: -pair[1].price)
            if other is not kind and fold(its.entry.name) == fold(reading.entry.name)
        }
        everyone = (own, *others.values())
        shared = item.count is None and not uniform.isdisjoint(reading.option.tags)
        for_all = shared or is_plural(item, reading)
        if kind.number == main > 1 and item.count is None:
            yield Way(reading, 1, everyone, needs_price=not for_all)
            if others:
                yield Way(reading, 1, (own,), rank=1, needs_price=not for_all)
        if for_all and main > 1:
            few = () if shared or kind.number == 1 else _FEW
            yield from (Way(reading, 1, (own,), n, rank=n, needs_price=True) for n in few)
            continue
        # One of a thing is most likely the leader's, and several the troopers'.
        rank = int(kind.number != (1 if heads == 1 else main))
        yield Way(reading, 1, everyone, heads, rank=rank)
        if heads > 1 and heads % kind.number == 0 and heads != kind.number:
            yield Way(reading, heads // kind.number, (own,), rank=2)


def _kinds(
    stacks: Sequence[Selection], menu: Menu, path: tuple[str, ...], holders: int
) -> Iterator[Kind]:
    for stack in stacks:
        if (reading := menu.of_key(stack.key)) and reading.is_model:
            kind = Kind((*path, stack.key), reading.menu, holders * stack.amount)
            yield kind
            yield from _kinds(stack.children, kind.menu, kind.path, kind.number)
