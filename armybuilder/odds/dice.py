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
        return dict(sums)
    return merged(zip(map(simplify, sums), sums.values(), strict=True))


def repeated(
    one: Mapping[int, Chance], times: int, simplify: Callable[[int], int] | None = None
) -> dict[int, Chance]:
    total: dict[int, Chance] = {0: 1}
    for _ in range(times):
        total = added(total, one, simplify)
    return total


def mean(chances: Mapping[int, Chance]) -> Chance:
    return sum(value * chance for value, chance in chances.items())


def as_list(chances: Mapping[int, Chance], highest: int) -> tuple[Chance, ...]:
    """Entry k is the chance of exactly k."""
    return tuple(chances.get(value, 0) for value in range(highest + 1))


@cache
def dice_total(dice: int) -> Mapping[int, Chance]:
    return repeated(dict.fromkeys(FACES, ONE_FACE), dice)


def passes(needed: int | None) -> Fraction:
    """The chance of rolling `needed` or more on one die, where a 1 always fails."""
    if needed is None:
        return Fraction(0)
    return Fraction(max(0, NEVER - max(needed, 2)), 6)


@cache
def fails_check(value: int) -> Chance:
    """2D6 against a characteristic: double 1 passes and double 6 fails, but 0 gets no roll."""
    if value <= 0:
        return CERTAIN
    passes_up_to = min(max(value, 2), 11)
    return sum(chance for total, chance in dice_total(2).items() if total > passes_up_to)
