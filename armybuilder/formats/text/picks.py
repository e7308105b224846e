"""Items that have found their place in a unit, and the selections that they make."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count

from armybuilder.catalogue.numbers import Number
from armybuilder.formats.text.bearers import Bearers, resized, shared_out
from armybuilder.formats.text.items import Item
from armybuilder.formats.text.lines import NOTE
from armybuilder.formats.text.menu import Reading
from armybuilder.roster.model import UNREAD, Selection

_serials = count(1)


@dataclass(frozen=True, eq=False)
class Way:
    """One thing that an item may mean."""

    reading: Reading
    amount: int  # For each one of its holder.
    bearers: tuple[Bearers, ...] = ()  # If the text left open which models have it.
    heads: int | None = None  # How many of those; None for all that have room.
    rank: int = 0  # The lower, the likelier, other things being equal.
    needs_price: bool = False  # Too unlikely, unless the printed price says so.


@dataclass(eq=False)
class Pick:
    item: Item
    ways: list[Way]
    children: list["Pick"] = field(default_factory=list)
    stand_ins: list[Selection] = field(default_factory=list)
    chosen: int = 0
    is_complete: bool = False  # Its line names all that it has, so optional defaults are gone.
    is_doubtful: bool = False  # Its ways are different items, and only a price can tell which.
    serial: int = field(default_factory=_serials.__next__)

    @property
    def way(self) -> Way:
        return self.ways[self.chosen]

    @property
    def reading(self) -> Reading:
        return self.way.reading

    def walk(self) -> Iterator["Pick"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def excess(self) -> int:
        """How far its own children are from fitting side by side."""
        ways = [child.way for child in self.children if not child.way.bearers]
        return self.reading.menu.excess((way.reading, way.amount) for way in ways) if ways else 0

    def selection(self, unplaced: list["Pick"]) -> Selection:
        """Ids are picks' serials, or 0. What no model has room for is added to `unplaced`."""
        item, menu = self.item, self.reading.menu
        given: dict[tuple[Item, str], Selection] = {}
        for child in self.children:
            if child.reading.stored and not child.way.bearers:
                stack = child.selection(unplaced)
                if earlier := given.get((child.item, stack.key)):
                    stack = replace(stack, amount=stack.amount + earlier.amount)
                given[child.item, stack.key] = stack
        stacks = list(given.values())
        if self.is_complete:
            standing = menu.standing(stack.key for stack in stacks)
            stacks += [replace(each, amount=0) for each in standing if menu.is_optional(each)]
        stacks = menu.completed(stacks)
        if item.size is not None:
            uncounted = [child.reading for child in self.children if child.item.count is None]
            stacks = resized(stacks, menu, item.size, uncounted)
            unplaced += [self] if menu.size_of(stacks) != item.size else []
        loose = [child for child in self.children if child.way.bearers]
        # What all have comes last, since it is for those who have nothing else in its place.
        for child in sorted(loose, key=lambda each: each.way.heads is None):
            way = child.way
            stacks, done = shared_out(stacks, menu, way.bearers, way.amount, way.heads)
            unplaced += [child] if done < (way.heads or 1) else []
        return Selection(
            self.serial,
            self.reading.option.key,
            self.way.amount,
            (*stacks, *self.stand_ins),
            item.custom_name,
            "\n".join(line.value for line in item.remarks if line.key == NOTE),
            item.favoured,
            name=self.reading.entry.name,
        )


def stand_in(words: str, price: Number | None = None) -> Selection:
    """Keeps a line that was not understood in the list, as an entry that the data lacks."""
    name = words[:120]
    return Selection(0, UNREAD + name.replace("/", " "), name=name, price=price or 0)
