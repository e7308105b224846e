"""Settles what each item means: as the printed prices say, else the cheapest legal way."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice, product
from math import prod

from armybuilder.catalogue.numbers import Number
from armybuilder.engine import Report, Severity
from armybuilder.engine.queries import nodes_of
from armybuilder.formats.text.picks import Pick, Way
from armybuilder.roster.model import Roster
from armybuilder.roster.tree import change_force, fresh_ids, renumbered

_MOST_WAYS = 128
_MOST_TRIALS_A_BATCH = 16
# With these spent, as only a hostile file would, what is left keeps its likeliest reading.
_MOST_TRIALS = 400
_MOST_PICKS = 150

_Choice = tuple[int, ...]


def choose_plainly(unit: Pick, prices_shown: bool) -> None:
    """Without the engine: the likeliest ways that fit side by side."""
    for holder in unit.walk():
        for pick in holder.children:
            if len(pick.ways) > 1:
                pick.ways.sort(key=_unlikeliness(pick, holder, prices_shown))
    for batch in _batches(unit, together=False):
        choices = [c for c in _choices(batch) if not _needs_price(batch, c)] or [(0,) * len(batch)]
        _take(batch, _best(batch, choices, partial(_misfits, unit, batch)))


def has_choices(unit: Pick) -> bool:
    return any(len(pick.ways) > 1 for pick in unit.walk())


class Chooser:
    """For a unit whose likeliest reading is illegal, or has another price than the text's."""

    def __init__(self, bare: Roster) -> None:
        self._bare = bare  # The list without its units.
        self._trials_left = _MOST_TRIALS

    def choose(self, unit: Pick, force_id: int, gap: Number | None) -> None:
        """`gap` is what the text's price is above the unit's as it stands, if the text has one."""
        wanted = None if gap is None else _price(unit) + gap
        priced = wanted is not None
        for batch in _batches(unit, together=True):
            before = tuple(pick.chosen for pick in batch)
            least = _clashes(unit, batch)
            fitting, paid = [], []
            for choice in _choices(batch):
                _take(batch, choice)
                if _clashes(unit, batch) <= least:
                    fitting += [] if _needs_price(batch, choice) else [choice]
                    paid += [choice] if priced and _price(unit) == wanted else []
            for index, pick in enumerate(batch):
                names = {pick.ways[choice[index]].reading.entry.name for choice in paid}
                pick.is_doubtful &= len(names) != 1
            choices = (paid or fitting)[: min(_MOST_TRIALS_A_BATCH, self._trials_left)]
            if len(choices) > 1:
                choices = [_best(batch, choices, lambda: self._faults(unit, force_id))]
            _take(batch, choices[0] if choices else before)

    def _faults(self, unit: Pick, force_id: int) -> tuple[Number, ...]:
        """How many errors the unit has, and by how much they miss in all."""
        self._trials_left -= 1
        trial = renumbered(replace(unit.selection([]), amount=1), fresh_ids(self._bare))
        roster = change_force(
            self._bare, force_id, lambda old: [replace(old, selections=(*old.selections, trial))]
        )
        report = Report(roster, unit.reading.node.catalogue)
        node = nodes_of(report)[trial.id]
        errors = [f for f in report.faults if f.severity is Severity.ERROR and f.node.root is node]
        gaps: list[Number] = [(fault.found or 0) - (fault.allowed or 0) for fault in errors]
        return len(errors), sum(max(gap, -gap) for gap in gaps)


def _unlikeliness(
    pick: Pick, holder: Pick, prices_shown: bool
) -> Callable[[Way], tuple[Number, ...]]:
    printed = pick.item.price or (0 if prices_shown else None)
    heads = holder.way.amount

    def key(way: Way) -> tuple[Number, ...]:
        reading = way.reading
        price = reading.price * way.amount
        misses = printed not in (None, reading.price, price, price * (way.heads or heads))
        menu = holder.reading.menu
        is_standard = not reading.stored or any(s.key == reading.option.key for s in menu.defaults)
        return way.needs_price, misses, reading.out_of_place, not is_standard, way.rank, price

    return key


def _batches(unit: Pick, together: bool) -> list[list[Pick]]:
    """The undecided picks: all at once if asked and they are few, else holder by holder."""
    picks = list(unit.walk())
    batches = [[each for each in holder.children if len(each.ways) > 1] for holder in picks]
    undecided = [pick for batch in batches for pick in batch]
    if together and prod(len(pick.ways) for pick in undecided) <= _MOST_WAYS:
        batches = [undecided]
    return list(filter(None, batches)) if len(picks) <= _MOST_PICKS else []


def _choices(batch: list[Pick]) -> Iterator[_Choice]:
    """Those nearest to the likeliest way of each come first, the cheaper among equals."""

    def distance(choice: _Choice) -> tuple[Number, ...]:
        ways = [pick.ways[index] for pick, index in zip(batch, choice, strict=True)]
        return (
            sum(way.reading.out_of_place for way in ways),
            sum(way.rank for way in ways),
            sum(
                way.reading.price * way.amount
                for pick, way in zip(batch, ways, strict=True)
                if pick.item.price is None
            ),
            sum(choice),
        )

    ranges = [range(len(pick.ways)) for pick in batch]
    while prod(map(len, ranges)) > _MOST_WAYS * 4 and len(widest := max(ranges, key=len)) > 2:
        ranges[ranges.index(widest)] = widest[:-1]
    likeliest, *others = islice(product(*ranges), _MOST_WAYS * 4)
    yield likeliest
    yield from sorted(others, key=distance)[:_MOST_WAYS]


def _best(
    batch: list[Pick], choices: list[_Choice], faults: Callable[[], tuple[Number, ...]]
) -> _Choice:
    found = []
    for choice in choices:
        _take(batch, choice)
        found.append((faults(), choice))
        if not any(found[-1][0]):
            break
    return min(found, key=lambda pair: pair[0])[1]


def _misfits(unit: Pick, batch: list[Pick]) -> tuple[int]:
    return (_clashes(unit, batch),)


def _clashes(unit: Pick, batch: list[Pick]) -> int:
    unplaced: list[Pick] = []
    if any(pick.way.bearers for pick in batch):
        unit.selection(unplaced)
    holders = (holder for holder in unit.walk() if any(pick in batch for pick in holder.children))
    return len(unplaced) + sum(holder.excess() for holder in holders)


def _needs_price(batch: list[Pick], choice: _Choice) -> bool:
    return any(pick.ways[index].needs_price for pick, index in zip(batch, choice, strict=True))


def _price(unit: Pick) -> Number:
    return unit.reading.menu.price_of(unit.selection([]).children)


def _take(batch: list[Pick], choice: _Choice) -> None:
    for pick, index in zip(batch, choice, strict=True):
        pick.chosen = index
