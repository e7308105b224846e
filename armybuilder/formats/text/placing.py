"""Puts each item of one unit where the data has it, since people and programs nest differently."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from armybuilder.catalogue.english import folded
from armybuilder.files import limits
from armybuilder.formats.bridge.table import table
from armybuilder.formats.text.dialects import Dialect
from armybuilder.formats.text.doubts import Remarks
from armybuilder.formats.text.items import Item, Tie
from armybuilder.formats.text.menu import Reading
from armybuilder.formats.text.mistakes import doubt_item
from armybuilder.formats.text.names import Fit, key_of, words_of
from armybuilder.formats.text.picks import Pick, Way
from armybuilder.formats.text.places import Chain, best_place, is_for_others
from armybuilder.formats.text.vocabulary import (
    PRIME,
    is_filler,
    needless_keys,
    renamings,
    vocabulary,
)
from armybuilder.formats.text.ways import (
    ways_under,
)

_MOST_SPREAD = 4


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
        renaming = renamings(self._unit.reading.entry).get(key)
        if renaming and not chain[-1].reading.menu.find(item).values:
            item.name, upgrade = renaming.model, Item(item.line, renaming.upgrade, 1, repeats=True)
            self._later.append((upgrade, chain[:1], ()))
            if self._dialect is Dialect.TYPED:
                self._remarks.read_as(renaming.name, f'the option "{renaming.upgrade}"')
        for holder in (chain, *(scope[:depth] for depth in range(len(scope), len(chain), -1))):
            readings = holder[-1].reading.menu.find(item).values
            if readings and holder is not chain:
                item.tie = Tie.FIRM
            if readings and not is_for_others(item, readings[0], holder):
                return self._add(item, holder, readings)
        if key not in self._known and self._unwrapped(item, chain):
            return None
        for depth in range(len(chain), 0, -1) if key not in self._known else ():
            found = chain[depth - 1].reading.menu.find(item, Fit.SLIP).values
            models = [each for each in found if each.is_model]
            if len({each.entry.name for each in models}) == 1:
                self._remarks.read_as(item.name, models[0].entry.name)
                return self._add(item, chain[:depth], models)
        if item.prime and item.tie is Tie.STRICT:
            # The entry that holds it on community data then keeps its place among the others.
            self._search(item, chain, scope)
        else:
            self._later.append((item, chain, scope))
        return None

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
        if (place := best_place(item, chain, scope)) is None:
            doubt_item(item, chain, self._remarks)
            return
        names = list(dict.fromkeys(each.entry.name for each in place.readings))
        if place.fit is not Fit.EXACT and len(names) == 1:
            self._remarks.read_as(item.name, names[0])
        is_lifted = len(place.chain) < len(chain) and not place.readings[0].is_model
        if is_lifted and item.tie is Tie.STRICT:
            # An export repeats on each model what our datasheets give to the unit.
            item.count, item.repeats = None, True
        chain = place.chain
        for host in place.hosts:
            chain = (*chain, _host(item, host, chain[-1]))
        if placed := self._add(item, chain, place.readings, place.loose):
            left = {way.reading.entry.name for way in placed[-1].ways}
            placed[-1].is_doubtful = place.fit is not Fit.EXACT and len(left) > 1
            if len(names) > len(left) == 1:
                self._remarks.read_as(item.name, *left)

    def _add(
        self, item: Item, chain: Chain, readings: list[Reading], loose: Sequence[Way] = ()
    ) -> Chain | None:
        holder = chain[-1]
        held = (pick.reading.entry.name for pick in holder.children)
        if item.repeats and not loose and readings[0].entry.name in held:
            return None
        readings = _holding(item, readings)
        ways, owner = (
            (list(loose), holder) if loose else ways_under(item, chain, readings, self._dialect)
        )
        pick = Pick(item, ways)
        pick.is_complete = self._dialect is not Dialect.TYPED and bool(item.children)
        amount = ways[0].amount
        if len(ways) > 1 and 1 < amount <= _MOST_SPREAD and not (ways[0].bearers or item.children):
            # Each of "2x Power fist" may fill a different option.
            singly = [replace(way, amount=1) for way in ways]
            owner.children += [Pick(item, list(singly)) for _ in range(amount - 1)]
            pick.ways = singly
        owner.children.append(pick)
        if ways[0].bearers or not pick.reading.stored:
            holder.item.remarks += item.remarks
        if not ways[0].bearers and (pick.reading.entry.options or pick.reading.is_model):
            self._fill(item.children, (*chain, pick))
        else:
            self._fill(list(self._lifted(item, readings[0])), chain)
        return (*chain, pick)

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
