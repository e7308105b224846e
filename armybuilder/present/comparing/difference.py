"""What changed from one list to another: a resubmission, an earlier version or newer data."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from armybuilder.catalogue.numbers import Number, show_number
from armybuilder.present.comparing.snapshot import Snapshot, UnitShot

_MOST_NAMED = 8
_NONE = "none"


class Fate(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    CHANGED = "changed"


@dataclass(frozen=True, slots=True)
class Change:
    name: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.name}: {self.before} to {self.after}"


@dataclass(frozen=True, slots=True)
class OptionChange:
    name: str
    before: int
    after: int

    def __str__(self) -> str:
        if self.before and self.after:
            return f"{self.name}: {self.before} to {self.after}"
        number = self.before + self.after
        return f"{'+' if self.after else '-'} {f'{number} × ' * (number > 1)}{self.name}"


@dataclass(frozen=True, slots=True)
class UnitChange:
    before: UnitShot | None
    after: UnitShot | None

    @property
    def fate(self) -> Fate:
        return (
            Fate.CHANGED
            if self.before and self.after
            else (Fate.ADDED if self.after else Fate.REMOVED)
        )

    @property
    def unit(self) -> UnitShot:
        unit = self.after or self.before
        assert unit
        return unit

    @property
    def name(self) -> str:
        unit = self.unit
        return f'{unit.name} "{unit.custom_name}"' if unit.custom_name else unit.name

    @property
    def points(self) -> str:
        """ "75 to 80", or "75" """
        prices = (show_number(unit.points) for unit in (self.before, self.after) if unit)
        return " to ".join(dict.fromkeys(prices))

    @property
    def options(self) -> tuple[OptionChange, ...]:
        if not (self.before and self.after):
            return ()
        old, new = Counter(dict(self.before.choices)), Counter(dict(self.after.choices))
        return tuple(OptionChange(n, old[n], new[n]) for n in old | new if old[n] != new[n])

    @property
    def details(self) -> tuple[str, ...]:
        moved = self.before and self.after and self.before.detachment != self.after.detachment
        return (*[f"Moved to {self.unit.detachment}"] * bool(moved), *map(str, self.options))


@dataclass(frozen=True, slots=True)
class Difference:
    before: Snapshot
    after: Snapshot
    army: tuple[Change, ...]  # Of the limit and the army's own choices.
    units: tuple[UnitChange, ...]

    def __bool__(self) -> bool:
        old, new = self.before, self.after
        return bool(self.army or self.units) or (old.points, old.verdict) != (
            new.points,
            new.verdict,
        )

    @property
    def points(self) -> str:
        """ "2,987 to 2,999 points" """
        old, new = show_number(self.before.points), show_number(self.after.points)
        return f"still {new} points" if old == new else f"{old} to {new} points"

    @property
    def verdict(self) -> str:
        old, new = self.before.verdict, self.after.verdict
        return f"still {new}" if old == new else f"was {old}, now {new}"

    @property
    def headline(self) -> str:
        return f"{self.points}; {self.verdict}".capitalize() if self else "No difference"

    def __str__(self) -> str:
        """ "2,987 to 2,999 points: Command Troop 75 to 80, Levy Troop removed" """
        named = [
            f"{each.name} {each.points if ' to ' in each.points else each.fate}"
            for each in self.units[:_MOST_NAMED]
        ]
        if more := len(self.units) - len(named):
            named.append(f"and {more} more")
        return f"{self.points}: {', '.join(named)}" if named else self.points


def difference(before: Snapshot, after: Snapshot) -> Difference:
    """The order of units and the player's names for them are no difference."""
    old, new = before, after
    if not (before.at_home and after.at_home):
        old, new = before.at_home or before, after.at_home or after
    return Difference(before, after, tuple(_army(old, new)), tuple(_units(old.units, new.units)))


def _army(before: Snapshot, after: Snapshot) -> Iterator[Change]:
    old, new = _terms(before), _terms(after)
    for name in old | new:
        if old.get(name, _NONE) != new.get(name, _NONE):
            yield Change(name, old.get(name, _NONE), new.get(name, _NONE))


def _terms(snapshot: Snapshot) -> dict[str, str]:
    terms = {"Limit": _figure(snapshot.limit)}
    return terms | {name: ", ".join(chosen) or _NONE for name, chosen in snapshot.settings}


def _figure(points: Number | None) -> str:
    return _NONE if points is None else show_number(points)


def _units(before: Sequence[UnitShot], after: Sequence[UnitShot]) -> Iterator[UnitChange]:
    """Pairs the units that are most alike first, so that as little as possible has changed."""
    old = dict(enumerate(before))
    pairs: dict[int, UnitShot] = {}
    tests: tuple[Callable[[UnitShot], object], ...] = (
        lambda unit: (unit.detachment, sorted(unit.choices), unit.points),
        lambda unit: sorted(unit.choices),
        lambda unit: (unit.detachment, unit.custom_name),
        lambda unit: None,
    )
    for test in tests:
        waiting: dict[str, list[int]] = {}
        for at, unit in old.items():
            waiting.setdefault(repr((unit.faction, unit.name, test(unit))), []).append(at)
        for at, unit in enumerate(after):
            alike = waiting.get(repr((unit.faction, unit.name, test(unit))))
            if alike and at not in pairs:
                nearest = max(alike, key=lambda each: len({*old[each].choices} & {*unit.choices}))
                alike.remove(nearest)
                pairs[at] = old.pop(nearest)
    for at, unit in enumerate(after):
        change = UnitChange(pairs.get(at), unit)
        if not change.before or change.details or change.before.points != unit.points:
            yield change
    yield from (UnitChange(unit, None) for unit in old.values())
