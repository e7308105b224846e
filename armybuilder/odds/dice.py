"""Distributions and their arithmetic, which is the same for fractions and for floats."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from functools import cache
from typing import TypeVar

Chance = Fraction | float
Outcome = TypeVar("Outcome", bound=Hashable)

FACES = range(1, 7)
ONE_FACE = Fraction(1, 6)
CERTAIN = Fraction(1)
NEVER = 7
_LOST_IN_ROUNDING = 1e-17


def merged(pairs: Iterable[tuple[Outcome, Chance]]) -> dict[Outcome, Chance]:
    """Adds up the chances of equal outcomes, and drops those that cannot happen."""
    chances: dict[Outcome, Chance] = defaultdict(int)
    for outcome, chance in pairs:
        if chance:
            chances[outcome] += chance
    return dict(chances)


def added(
    first: Mapping[int, Chance],
    second: Mapping[int, Chance],
    simplify: Callable[[int], int] | None = None,
) -> dict[int, Chance]:
    """The sum of two independent numbers; `simplify` folds together sums that mean the same."""
    sums: dict[int, Chance] = defaultdict(int)
    for addend, chance in second.items():
        for value, other in first.items():
            sums[value + addend] += chance * other
    if simplify is None:
        return likely(sums)
    folded: dict[int, Chance] = defaultdict(int)
    for value, chance in sums.items():
        folded[simplify(value)] += chance
    return likely(folded)


def likely(chances: Mapping[Outcome, Chance]) -> dict[Outcome, Chance]:
    """Drops floats too small to show in any sum, so that the work grows with the spread of the
    dice rather than with their range. Fractions are all kept.
    """
    floor = _LOST_IN_ROUNDING if isinstance(next(iter(chances.values()), 0), float) else 0
    return {outcome: chance for outcome, chance in chances.items() if chance > floor}


class Sums:
    """The sum of any number of like rolls. Each builds on the last, and is remembered."""

    def __init__(
        self, one: Mapping[int, Chance], simplify: Callable[[int], int] | None = None
    ) -> None:
        self._one = one
        self._simplify = simplify
        self._sums: list[dict[int, Chance]] = [{0: 1}]

    def of(self, times: int) -> dict[int, Chance]:
        while len(self._sums) <= times:
            self._sums.append(added(self._sums[-1], self._one, self._simplify))
        return self._sums[times]


def mean(chances: Mapping[int, Chance]) -> Chance:
    return sum(value * chance for value, chance in chances.items())


def as_list(chances: Mapping[int, Chance], highest: int) -> tuple[Chance, ...]:
    """Entry k is the chance of exactly k."""
    return tuple(chances.get(value, 0) for value in range(highest + 1))


@cache
def dice_total(dice: int) -> Mapping[int, Chance]:
    return Sums(dict.fromkeys(FACES, ONE_FACE)).of(dice)


def faces_passing(needed: int | None) -> int:
    """How many faces of one die show `needed` or more, where a 1 always fails."""
    return 0 if needed is None else max(0, NEVER - max(needed, 2))


def passes(needed: int | None) -> Fraction:
    return Fraction(faces_passing(needed), 6)


def certainty(exact: bool) -> Chance:
    """The 1 that every other chance is made from, which settles the kind of arithmetic."""
    return CERTAIN if exact else 1.0


@cache
def fails_check(value: int) -> Chance:
    """2D6 against a characteristic: double 1 passes and double 6 fails, but 0 gets no roll."""
    if value <= 0:
        return CERTAIN
    passes_up_to = min(max(value, 2), 11)
    return sum(chance for total, chance in dice_total(2).items() if total > passes_up_to)
