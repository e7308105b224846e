"""Matches the lines of one unit to options, and makes its selections."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from armybuilder.catalogue.definitions import Group
from armybuilder.files import limits
from armybuilder.files.errors import InputError
from armybuilder.formats.text.menu import Reading, find
from armybuilder.formats.text.mistakes import not_an_option
from armybuilder.formats.text.outline import Line, note_in
from armybuilder.formats.text.phrases import Phrase
from armybuilder.formats.text.placing import placed
from armybuilder.roster.model import Selection

_MOST_SPREAD = 4


@dataclass(eq=False)
class Pick:
    """A line, with the options that it may mean, the cheapest first."""

    line: Line
    phrase: Phrase
    readings: list[Reading]
    note: str = ""
    children: list["Pick"] = field(default_factory=list)
    chosen: int = 0

    @property
    def reading(self) -> Reading:
        return self.readings[self.chosen]

    def walk(self) -> Iterator["Pick"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def selection(self) -> Selection:
        """Its ids are all 0."""
        given: dict[tuple[Line, str], Selection] = {}
        for child in self.children:
            if child.reading.stored:
                stack = child.selection()
                if earlier := given.get((child.line, stack.key)):
                    stack = replace(stack, amount=stack.amount + earlier.amount)
                given[child.line, stack.key] = stack
        return Selection(
            0,
            self.reading.option.key,
            self.phrase.amount,
            tuple(self.reading.menu.completed(list(given.values()))),
            self.phrase.custom_name,
            self.note,
            self.phrase.favoured,
            name=self.reading.entry.name,
        )

    def contradictions(self) -> Iterator[InputError]:
        """Lines that name a standard item which another line has replaced."""
        held: Counter[Group] = Counter()
        for child in self.children:
            yield from child.contradictions()
            held.update(dict.fromkeys(child.reading.option.groups, child.phrase.amount))
        for child in self.children:
            swap = child.reading.swap
            if swap and child.phrase.amount and held[swap] >= swap.standard_amount:
                rival = next(c.line for c in self.children if swap in c.reading.option.groups)
                yield child.line.fault(
                    f"{child.line.quoted} is replaced by {rival.quoted} on line {rival.number}; "
                    "keep one of the two"
                )


def pick(line: Line, phrase: Phrase, readings: list[Reading]) -> Pick:
    if phrase.amount > limits.MAX_AMOUNT:
        raise line.fault(f"a count may be at most {limits.MAX_AMOUNT:,}")
    note, below = note_in(line.children)
    if note or phrase.custom_name:
        readings = [reading for reading in readings if reading.stored]
        if not readings:
            raise line.fault("standard wargear cannot have a name or a note")
    if len(readings) > 1:
        readings = sorted(readings, key=lambda reading: reading.price)
    if len(readings) == 1 or (not below and readings[0].node.holder.root):
        return Pick(line, phrase, readings, note, _picks(below, readings[0]))
    # What lies under the line tells which is meant.
    faults = []
    for reading in sorted(readings, key=lambda reading: reading.out_of_place):
        try:
            return Pick(line, phrase, [reading], note, _picks(below, reading))
        except InputError as fault:
            faults.append(fault)
    raise faults[0]


def _picks(lines: list[Line], holder: Reading) -> list[Pick]:
    if lines and not holder.stored:
        raise lines[0].fault(f"nothing belongs under {holder.entry.name}")
    picks: list[Pick] = []
    for line in placed(lines, holder.menu) if lines else ():
        if found := find(line, holder.menu):
            picks += _spread(pick(line, *found))
        else:
            raise not_an_option(line, holder)
    return picks


def _spread(whole: Pick) -> list[Pick]:
    """Each of "2x Power fist" may fill a different option."""
    count = whole.phrase.amount
    if len(whole.readings) == 1 or not 1 < count <= _MOST_SPREAD:
        return [whole]
    return [replace(whole, phrase=whole.phrase._replace(amount=1)) for _ in range(count)]
