"""Puts each item of one unit where the data has it, since people and programs nest differently."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from math import prod
from typing import NamedTuple

from armybuilder.files import limits
from armybuilder.formats.bridge.table import folded, table
from armybuilder.formats.text.dialects import Dialect
from armybuilder.formats.text.doubts import Remarks
from armybuilder.formats.text.items import Item, Tie
from armybuilder.formats.text.menu import Reading
from armybuilder.formats.text.mistakes import doubt_item
from armybuilder.formats.text.names import Fit, key_of, words_of
from armybuilder.formats.text.picks import Pick, Way
from armybuilder.formats.text.sharing import Bearers
from armybuilder.formats.text.vocabulary import renamings, vocabulary
from armybuilder.formats.text.ways import (
    amount_of,
    is_plural,
    kinds_in,
    ways_in_stack,
    ways_in_unit,
)

PRIME = "prime"

Chain = tuple[Pick, ...]  # From the unit down to a holder.

_FILLERS = frozenset(
    map(key_of, ("", PRIME, "none", "all", "stock", "default", "naked", "no upgrades", "upgrades"))
) | frozenset(map(key_of, ("wargear", "options", "equipment", "prime advantage", "prime benefit")))
_MOST_SPREAD = 4


class _Place(NamedTuple):
    """Where a name fits: on the last of `chain`, on its models, or below `hosts` within it."""

    fit: Fit
    chain: Chain
    readings: list[Reading]
    hosts: tuple[Reading, ...] = ()
    loose: Sequence[Way] = ()


class Placer:
    def __init__(self, unit: Pick, dialect: Dialect, implied: set[str], remarks: Remarks) -> None:
        """`implied` are the keys of the army's own choices, which exports repeat on each unit."""
        self._unit = unit
        self._dialect = dialect
        self._implied = implied
        self._remarks = remarks
        self._known = vocabulary(unit.reading.entry)
        self._later: list[tuple[Item, Chain, Chain]] = []

    def place(self, items: list[Item]) -> None:
        """What has a plain place goes first, since the rest depends on which models there are."""
        self._fill(items, (self._unit,))
        for item, chain, scope in self._later:
            self._search(item, chain, scope)

    def _fill(self, items: list[Item], chain: Chain) -> None:
        scope = chain  # Without indents, a line may belong to the model on an earlier one.
        for item in items:
            adopts = self._dialect is Dialect.TYPED and item.line is not scope[-1].item.line
            if placed := self._put(item, chain, scope if adopts else chain):
                holds = placed[-1].reading.entry.options and not item.children
                scope = placed if holds else chain if placed[-1].reading.is_model else scope

    def _put(self, item: Item, chain: Chain, scope: Chain) -> Chain | None:
        if item.amount > limits.MAX_AMOUNT:
            raise item.line.fault(f"a count may be at most {limits.MAX_AMOUNT:,}")
        key = key_of(item.name)
        if (renaming := renamings(self._unit.reading.entry).get(key)) and not (
            chain[-1].reading.menu.find(item).values
        ):
            item.name = renaming.model
            self._later.append(
                (Item(item.line, renaming.upgrade, count=1, repeats=True), chain[:1], ())
            )
        for holder in (chain, *(scope[:depth] for depth in range(len(scope), len(chain), -1))):
            readings = holder[-1].reading.menu.find(item).values
            if readings and holder is not chain:
                item.tie = Tie.FIRM
            if readings and not self._is_for_others(item, readings[0], holder):
                return self._add(item, holder, readings)
        if key not in self._known and self._unwrapped(item, chain):
            return None
        for depth in range(len(chain), 0, -1) if key not in self._known else ():
            found = chain[depth - 1].reading.menu.find(item, Fit.SLIP).values
            models = [each for each in found if each.is_model]
            if len({each.entry.name for each in models}) == 1:
                self._remarks.read_as(item.name, models[0].entry.name)
                return self._add(item, chain[:depth], models)
        self._later.append((item, chain, scope))
        return None

    def _is_for_others(self, item: Item, reading: Reading, chain: Chain) -> bool:
        """ "Sergeant with power sword, lasrifles" """
        alone = len(chain) > 1 and chain[-1].reading.is_model and chain[-1].way.amount == 1
        several = is_plural(item, reading) or item.amount > max(1, reading.most or 1)
        return alone and item.tie is not Tie.STRICT and several

    def _unwrapped(self, item: Item, chain: Chain) -> bool:
        """Passes through what only one source needs, such as the community's "Prime Unit"."""
        key = key_of(item.name)
        if not (key in self._implied or key in needless_keys() or is_filler(item.name)):
            return False
        chain[-1].item.favoured |= folded(item.name) in table().favoured
        if not key:
            holder = chain[-1].item
            holder.size = item.size or holder.size
            holder.price = item.price if holder.price is None else holder.price
        chain[-1].item.remarks += item.remarks
        for child in item.children:
            child.prime = key.startswith(key_of(PRIME))
        self._fill(item.children, chain)
        return True

    def _search(self, item: Item, chain: Chain, scope: Chain) -> None:
        for worst in (Fit.EXACT, Fit.SLIP):
            if places := list(self._places(item, chain, scope, worst)):
                break
        else:
            doubt_item(item, chain, self._remarks)
            return
        place = min(places, key=lambda p: (p.fit, all(each.out_of_place for each in p.readings)))
        names = list(dict.fromkeys(each.entry.name for each in place.readings))
        if place.fit is not Fit.EXACT and len(names) == 1:
            self._remarks.read_as(item.name, names[0])
        if (
            len(place.chain) < len(chain)
            and item.tie is Tie.STRICT
            and not place.readings[0].is_model
        ):
            item.count, item.repeats = None, True
        chain = place.chain
        for host in place.hosts:
            chain = (*chain, _host(item, host, chain[-1]))
        if placed := self._add(item, chain, place.readings, place.loose):
            placed[-1].is_doubtful = place.fit is not Fit.EXACT and len(names) > 1

    def _places(self, item: Item, chain: Chain, scope: Chain, worst: Fit) -> Iterator[_Place]:
        levels = [scope[:depth] for depth in range(len(scope), len(chain), -1)]
        levels += [chain[:depth] for depth in range(len(chain), 0, -1)]
        for level in levels:
            holder = level[-1]
            fit, readings = _likely(item, holder.reading, worst)
            if readings and not self._is_for_others(item, readings[0], level):
                yield _Place(fit, level, readings)
            # What the text gives to one kind of model is never handed to another.
            left = [pick.reading for pick in chain[len(level) :] if pick.reading.is_model]
            if not left or item.tie is Tie.LOOSE or readings or self._is_lifted(item, chain):
                yield from self._on_models(item, level, worst)
            yield from _below_hosts(item, level, holder.reading, holder, worst)

    def _is_lifted(self, item: Item, chain: Chain) -> bool:
        own = chain[-1].reading.menu.find(item, Fit.SLIP).values
        return bool(own) and self._is_for_others(item, own[0], chain)

    def _on_models(self, item: Item, chain: Chain, worst: Fit) -> Iterator[_Place]:
        holder = chain[-1]
        kinds = kinds_in(holder) if holder.reading.menu.models else []
        found = [(kind, _likely(item, _reading_at(holder, kind.path)[-1], worst)) for kind in kinds]
        best = min((fit for _, (fit, _) in found), default=Fit.NONE)
        offers = [(kind, each) for kind, (fit, all_) in found if fit is best for each in all_]
        if best is not Fit.EXACT and any(not each.out_of_place for _, each in offers):
            offers = [(kind, each) for kind, each in offers if not each.out_of_place]
        readings = [each for _, each in offers]
        alone = len({kind.path for kind, _ in offers}) == 1 and offers[0][0].number == 1
        if offers and (alone or readings[0].is_model):
            own = [each for kind, each in offers if kind is offers[0][0]]
            yield _Place(best, chain, own, _reading_at(holder, offers[0][0].path))
        elif offers:
            loose = list(ways_in_unit(item, offers, self._unit.reading))
            yield _Place(best, chain, readings, loose=loose)
        for kind in (each for each in kinds if each.number == 1):
            hosts = _reading_at(holder, kind.path)
            named = next((p for p in holder.walk() if p.reading is hosts[-1]), None)
            yield from _below_hosts(item, chain, hosts[-1], named, worst, hosts)

    def _add(
        self, item: Item, chain: Chain, readings: list[Reading], loose: Sequence[Way] = ()
    ) -> Chain | None:
        holder = chain[-1]
        if item.repeats and any(
            pick.reading.entry.name == readings[0].entry.name for pick in holder.children
        ):
            return None
        readings = _holding(item, readings)
        ways, owner = (list(loose), holder) if loose else self._ways(item, chain, readings)
        pick = Pick(item, ways)
        pick.is_complete = self._dialect is not Dialect.TYPED and bool(item.children)
        amount = ways[0].amount
        if len(ways) > 1 and 1 < amount <= _MOST_SPREAD and not (ways[0].bearers or item.children):
            # Each of "2x Power fist" may fill a different option.
            singly = [replace(way, amount=1) for way in ways]
            owner.children += [Pick(item, list(singly)) for _ in range(amount - 1)]
            pick.ways = singly
        owner.children.append(pick)
        if not (pick.reading.stored and not ways[0].bearers):
            holder.item.remarks += item.remarks
        if not ways[0].bearers and (pick.reading.entry.options or pick.reading.is_model):
            self._fill(item.children, (*chain, pick))
        else:
            self._fill(list(self._lifted(item, readings[0])), chain)
        return (*chain, pick)

    def _ways(self, item: Item, chain: Chain, readings: list[Reading]) -> tuple[list[Way], Pick]:
        """With the pick that is to hold the item: the unit, if only some of a stack have it."""
        holders = prod(pick.way.amount for pick in chain[1:])
        if self._dialect is Dialect.TYPED:
            if not (item.children and readings[0].entry.options):
                if ways := ways_in_stack(item, readings, chain):
                    return ways, chain[0]
        elif holders > 1 and item.count and self._counts_whole_stack(item, readings[0], holders):
            if item.count % holders:
                path = tuple(pick.reading.option.key for pick in chain[1:])
                stack = chain[-1].serial
                ways = [Way(r, 1, (Bearers(path, r, stack),), item.count) for r in readings]
                return ways, chain[0]
            return [Way(each, item.count // holders) for each in readings], chain[-1]
        return [Way(each, amount_of(item, each)) for each in readings], chain[-1]

    def _counts_whole_stack(self, item: Item, reading: Reading, holders: int) -> bool:
        if self._dialect is Dialect.BATTLESCRIBE:
            return True
        return (
            reading.is_model
            and item.amount > (reading.most or item.amount)
            and not item.amount % holders
        )

    def _lifted(self, item: Item, reading: Reading) -> Iterator[Item]:
        """What is written on or under a weapon but belongs to its bearer, as a bayonet does."""
        contents = [words_of(option.entry.name) for option, _ in reading.entry.carries]
        itself = {word for words in (words_of(reading.entry.name), *contents) for word in words}
        for child in item.children:
            if child.tie is Tie.LOOSE:
                child.tie = Tie.STRICT if item.tie is Tie.STRICT else Tie.LOOSE
            elif itself.issuperset(words_of(child.name)) or self._only_describes(child):
                continue
            else:
                child.count = item.count if child.count is None else child.count
                child.tie, child.repeats = item.tie, True
            yield child

    def _only_describes(self, held: Item) -> bool:
        """An export spells out a weapon's mounts and firing modes, in words of its own."""
        is_exported = self._dialect is not Dialect.TYPED and held.tie is Tie.STRICT
        return is_exported and not held.price and key_of(held.name) not in self._known


@cache
def needless_keys() -> frozenset[str]:
    """Of what only the community's data has, as it has "Prime Unit"."""
    return frozenset(map(key_of, (*table().scaffolding, *table().unlock_choices.values())))


def is_filler(name: str) -> bool:
    return key_of(name) in _FILLERS


def _likely(item: Item, holder: Reading, worst: Fit) -> tuple[Fit, list[Reading]]:
    """A name that is not exact means nothing out of reach while something in reach fits."""
    fit, readings = holder.menu.find(item, worst)
    if fit is Fit.PART:
        readings = [each for each in readings if each.prime == item.prime or item.prime]
    if item.prime:
        readings = [each for each in readings if each.prime] or readings
    if fit is not Fit.EXACT:
        readings = [each for each in readings if not each.out_of_place] or readings
    return (fit if readings else Fit.NONE), readings


def _below_hosts(
    item: Item,
    chain: Chain,
    holder: Reading,
    named: Pick | None,
    worst: Fit,
    hosts: tuple[Reading, ...] = (),
) -> Iterator[_Place]:
    """Under an upgrade that the text has named, or one that costs nothing to add."""
    menu, key = holder.menu, key_of(item.name)
    picks = {pick.reading: pick for pick in named.children} if named else {}
    held = {stack.key for stack in menu.defaults}
    offers = (menu[each.key] for each in menu.offered.options.values() if each.entry.members)
    for host in sorted(offers, key=lambda each: each not in picks) if len(hosts) < 3 else ():
        if host.is_model or (worst is Fit.EXACT and key not in vocabulary(host.entry)):
            continue
        is_there = host in picks or host.option.key in held
        if is_there or not (host.prime or host.price or (worst and host.out_of_place)):
            fit, readings = _likely(item, host, worst)
            if readings:
                yield _Place(fit, chain, readings, (*hosts, host))
            yield from _below_hosts(item, chain, host, picks.get(host), worst, (*hosts, host))


def _host(item: Item, reading: Reading, holder: Pick) -> Pick:
    for pick in holder.children:
        if pick.reading is reading:
            return pick
    key = reading.option.key
    amount = sum(s.amount for s in holder.selection([]).children if s.key == key) or 1
    holder.children.append(
        Pick(Item(item.line, reading.entry.name, amount), [Way(reading, amount)])
    )
    return holder.children[-1]


def _reading_at(holder: Pick, path: tuple[str, ...]) -> tuple[Reading, ...]:
    readings = [holder.reading]
    for key in path:
        readings.append(readings[-1].menu[key])
    return tuple(readings[1:])


def _holding(item: Item, readings: list[Reading]) -> list[Reading]:
    """Of options with one name, those that can hold what the text puts in the item."""
    if item.custom_name or item.remarks:
        readings = [each for each in readings if each.stored] or readings
    if len(readings) == 1 or not (item.children or readings[0].is_model):
        return readings

    def misfit(reading: Reading) -> tuple[int, bool]:
        inside = vocabulary(reading.entry)
        return sum(key_of(each.name) not in inside for each in item.children), reading.out_of_place

    offered = min(readings, key=misfit).entry.options.keys()
    return [each for each in readings if each.entry.options.keys() == offered]
