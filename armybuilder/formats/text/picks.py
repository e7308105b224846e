"""Matches the lines of one unit to options, and makes its selections."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from armybuilder.catalogue import Group
from armybuilder.files import InputError, limits, nearest
from armybuilder.formats.text.menu import Menu, Reading
from armybuilder.formats.text.outline import PRIME, Line, note_in
from armybuilder.formats.text.phrases import Phrase, fold, phrases, split_remark
from armybuilder.roster import Selection

# Community data asks the player which detachment an officer unlocks; our engine works it out.
_NEEDLESS = ("one apex detachment", "one auxiliary detachment")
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


def find(line: Line, menu: Menu) -> tuple[Phrase, list[Reading]] | None:
    for phrase in phrases(line.text):
        if readings := menu.find(phrase.name, phrase.qualifier):
            return phrase, readings
    for phrase in phrases(line.value) if line.key == PRIME else ():
        if readings := menu.find(phrase.name, phrase.qualifier):
            return phrase, [reading for reading in readings if reading.prime] or readings
    return None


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


def unknown(line: Line, what: str, names: list[str]) -> InputError:
    text = line.value if line.key == PRIME else line.text
    typed = min((phrase.name for phrase in phrases(text) if not phrase.qualifier), key=len)
    guess = nearest(split_remark(typed)[0], names)
    advice = f'; did you mean "{guess}"?' if guess else ""
    return line.fault(f"{line.quoted} is not {what}{advice}")


def _picks(lines: list[Line], holder: Reading) -> list[Pick]:
    if lines and not holder.stored:
        raise lines[0].fault(f"nothing belongs under {holder.entry.name}")
    picks: list[Pick] = []
    for line in _with_skipped_levels(lines, holder.menu) if lines else ():
        if found := find(line, holder.menu):
            picks += _spread(pick(line, *found))
        elif fold(line.text) not in _NEEDLESS or line.children:
            raise _not_an_option(line, holder)
    return picks


def _spread(whole: Pick) -> list[Pick]:
    """Each of "2x Power fist" may fill a different option."""
    count = whole.phrase.amount
    if len(whole.readings) == 1 or not 1 < count <= _MOST_SPREAD:
        return [whole]
    return [replace(whole, phrase=whole.phrase._replace(amount=1)) for _ in range(count)]


def _with_skipped_levels(lines: list[Line], menu: Menu) -> list[Line]:
    """Moves a line under the upgrade, or the unit's only model, that offers it."""
    found = {line: find(line, menu) for line in lines}
    named = {each[1][0]: index for index, each in enumerate(found.values()) if each}
    placed: list[Line | None] = list(lines)
    for index, line in enumerate(lines):
        if found[line]:
            continue
        hosts = [host for host in _hosts(menu) if _offers(host.menu, line)]
        if not hosts and fold(line.text) in _NEEDLESS:
            continue
        if not hosts:
            break
        host = min(hosts, key=lambda each: (each not in named, each.out_of_place))
        placed[index] = None
        if host not in named:
            qualifier = menu.qualifier(host)
            text = f"1x {host.entry.name}" + (f" ({qualifier})" if qualifier else "")
            named[host], placed[index] = index, Line(line.number, text)
        parent = placed[named[host]]
        assert parent
        placed[named[host]] = replace(parent, children=[*parent.children, line])
    return [line for line in placed if line]


def _hosts(menu: Menu) -> list[Reading]:
    """A host must cost nothing to add, or be there already."""
    readings = list(menu.by_key.values())
    alone = {stack.key for stack in menu.defaults if stack.amount == 1}
    models = [reading for reading in readings if reading.is_model]
    hosts = [
        reading
        for reading in readings
        if not reading.is_model and not reading.prime and reading.entry.options
        if reading.option.key in alone or not reading.price
    ]
    return [*models, *hosts] if len(models) == 1 and models[0].option.key in alone else hosts


def _offers(menu: Menu, line: Line, depth: int = 2) -> bool:
    if find(line, menu):
        return True
    return depth > 1 and any(_offers(host.menu, line, depth - 1) for host in _hosts(menu))


def _not_an_option(line: Line, holder: Reading) -> InputError:
    menu, name = holder.menu, holder.entry.name
    for inner in menu.by_key.values():
        if (found := find(line, inner.menu)) and (inner.is_model or found[1][0].stored):
            return line.fault(
                f'{line.quoted} belongs under a line such as "1x {inner.entry.name}", '
                "indented further"
            )
    above = menu.holder.holder
    if find(line, Menu(above)) and not holder.entry.setting:
        return line.fault(f"{line.quoted} does not belong under {name}; indent it less")
    for phrase in phrases(line.text):
        if phrase.qualifier and (same := menu.find(phrase.name, "")):
            ways = " or ".join(dict.fromkeys(f"({each.qualifiers[0]})" for each in same))
            return line.fault(f"{line.quoted} is not how {name} takes it; write {ways}")
    readings = [each for same in menu.by_name.values() for each in same]
    if line.key == PRIME:
        advantages = [each.entry.name for each in readings if each.prime]
        return unknown(line, "a Prime Advantage", advantages)
    what = f"a choice of {name}" if holder.entry.setting else f"a model or option of {name}"
    return unknown(line, what, [each.entry.name for each in readings])
