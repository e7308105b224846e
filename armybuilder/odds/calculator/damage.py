"""What a Fire Group leaves behind: Wounds lost without spill-over, glancing hits, checks to take.

The order of wounds matters when they differ in Damage, so the dice are first counted by Damage
and then allocated, lowest first. The counts are packed into one integer, as the digits of a
number, so that adding two outcomes is a single addition.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from math import comb
from typing import NamedTuple

from armybuilder.odds.calculator.salvo import Salvo
from armybuilder.odds.calculator.wounding import Blow, follow_up_unsaved
from armybuilder.odds.dice import Chance, merged
from armybuilder.odds.rulebook import Check

_DIGIT_BITS = 14
_HIT, _WOUNDED, _SHOCKED, _GLANCES, _FIRST_DAMAGE = range(5)


class Harm(NamedTuple):
    """The target's state between Fire Groups."""

    lost: int = 0  # Wounds or Hull Points
    glances: int = 0
    checks: frozenset[tuple[Check, int]] = frozenset()  # each with its penalty
    shocks: frozenset[str] = frozenset()


def after(salvo: Salvo, before: Mapping[Harm, Chance]) -> dict[Harm, Chance]:
    tally = _Tally(salvo)
    outcomes = salvo.total(tally.of_blow, _pack([0, 0, 1]), cache(tally.simplified))
    return merged(
        (harm, earlier * chance * share)
        for packed, chance in outcomes.items()
        for state, earlier in before.items()
        for harm, share in tally.inflicted(packed, state)
    )


def _pack(digits: list[int]) -> int:
    return sum(digit << (_DIGIT_BITS * place) for place, digit in enumerate(digits))


class _Tally:
    def __init__(self, salvo: Salvo) -> None:
        target = salvo.attack.target
        self._rules = salvo.attack.rules
        self._wounds = target.wounds
        self._all_wounds = target.wounds * target.models
        # With this many, every status has been rolled and every Hull Point is gone.
        self._most_glances = target.wounds + len(set(salvo.attack.rulebook.dice.glancing_hit))
        self._follow_up = salvo.one * follow_up_unsaved(salvo.attack)
        self._damages = sorted(
            {self._useful(blow) for blows in salvo.blows.values() for blow in blows} - {0}
        )

    def _useful(self, blow: Blow) -> int:
        return min(blow.damage, self._wounds)

    def of_blow(self, blow: Blow) -> int:
        by_damage = [int(self._useful(blow) == damage) for damage in self._damages]
        return _pack([1, blow.wounds, 0, blow.glances, *by_damage])

    def _unpack(self, packed: int) -> list[int]:
        places = range(_FIRST_DAMAGE + len(self._damages))
        return [(packed >> (_DIGIT_BITS * place)) % (1 << _DIGIT_BITS) for place in places]

    def simplified(self, packed: int) -> int:
        """Forgets what cannot matter, which keeps the number of outcomes small."""
        digits = self._unpack(packed)
        counts = digits[_FIRST_DAMAGE:]
        if self._allocated(counts, 0) == self._all_wounds:
            return _pack([1, 1, 0, 0, self._all_wounds])
        flags = [min(digit, 1) for digit in digits[:_GLANCES]]
        return _pack([*flags, min(digits[_GLANCES], self._most_glances), *counts])

    def _allocated(self, counts: list[int], lost: int) -> int:
        """A hurt model takes wounds until it dies, and spare Damage is lost."""
        wounds = self._wounds
        for damage, count in zip(self._damages, counts, strict=True):
            dead, hurt = divmod(lost, wounds)
            to_finish = -((hurt - wounds) // damage)
            if count < to_finish:
                lost += count * damage
            else:
                kills, spare = divmod(count - to_finish, -(-wounds // damage))
                lost = (dead + 1 + kills) * wounds + spare * damage
        return min(lost, self._all_wounds)

    def inflicted(self, packed: int, state: Harm) -> Iterator[tuple[Harm, Chance]]:
        digits = self._unpack(packed)
        counts = digits[_FIRST_DAMAGE:]
        lost = self._allocated(counts, state.lost)
        happened = {"hit": digits[_HIT], "wound": digits[_WOUNDED]}
        glances = min(state.glances + digits[_GLANCES], self._most_glances)
        checks = state.checks | {rule for rule in self._rules.checks if happened[rule[0].after]}
        shocks = state.shocks | self._rules.shocks if digits[_SHOCKED] else state.shocks
        chance = self._follow_up
        follow_ups = sum(counts) if chance and lost < self._all_wounds else 0
        for extra in range(follow_ups + 1):
            share = comb(follow_ups, extra) * chance**extra * (1 - chance) ** (follow_ups - extra)
            if lost + extra >= self._all_wounds:
                yield Harm(self._all_wounds), share
            else:
                yield Harm(lost + extra, glances, checks, shocks), share
