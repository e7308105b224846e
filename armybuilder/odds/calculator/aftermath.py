"""Once the shooting is over: morale checks for troops, the damage table for a vehicle."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from armybuilder.odds.calculator.damage import Harm
from armybuilder.odds.dice import Chance, fails_check, merged
from armybuilder.odds.mechanisms import ModelRules
from armybuilder.odds.profiles import Target
from armybuilder.odds.rulebook import ModelMechanism, Rulebook


class Ending(NamedTuple):
    lost: int
    statuses: frozenset[str] = frozenset()  # none for a target that is gone


def endings(
    harms: Mapping[Harm, Chance], target: Target, rules: ModelRules, rulebook: Rulebook, one: Chance
) -> dict[Ending, Chance]:
    kind = _VehicleDamage if target.is_vehicle else _Morale
    outcomes = kind(target, rules, rulebook, one).outcomes
    return merged(
        (ending, chance * share)
        for harm, chance in harms.items()
        for ending, share in outcomes(harm)
    )


class _Morale:
    def __init__(self, target: Target, rules: ModelRules, rulebook: Rulebook, one: Chance) -> None:
        self._target = target
        self._rules = rules
        self._statuses = rulebook.statuses
        self._one = one
        self._characteristics = {
            "leadership": target.leadership,
            "cool": target.cool + (ModelMechanism.STEADIER in rules),
        }

    def outcomes(self, harm: Harm) -> Iterator[tuple[Ending, Chance]]:
        target = self._target
        gone = harm.lost == target.models * target.wounds
        if gone or ModelMechanism.GAINS_NO_STATUS in self._rules:
            yield Ending(harm.lost), self._one
            return
        failures = self._failures(harm)
        routs = failures.pop(self._statuses.routed, 0)
        yield Ending(harm.lost, frozenset({self._statuses.routed})), routs
        held = frozenset(target.statuses)
        if ModelMechanism.CAN_BE_SHOCKED in self._rules:
            held |= harm.shocks
        ways = [(held, self._one - routs)]
        for status, fails in failures.items():
            ways = [
                way
                for statuses, chance in ways
                for way in ((statuses | {status}, chance * fails), (statuses, chance * (1 - fails)))
            ]
        for statuses, chance in ways:
            yield Ending(harm.lost, statuses), chance

    def _failures(self, harm: Harm) -> dict[str, Chance]:
        """One check for each status: the hardest of those that are due."""
        target = self._target
        due = [
            (check.status, self._characteristics[check.against] - penalty)
            for check, penalty in harm.checks
        ]
        casualties = harm.lost // target.wounds
        if casualties * 100 >= target.models * self._statuses.rout_at_percent_lost:
            due.append((self._statuses.routed, target.leadership))
        hardest = dict(sorted(due, reverse=True))
        return {status: self._one * fails_check(value) for status, value in hardest.items()}


class _VehicleDamage:
    def __init__(self, target: Target, rules: ModelRules, rulebook: Rulebook, one: Chance) -> None:
        self._target = target
        self._rules = rules
        self._table = rulebook.dice.glancing_hit
        self._one = one
        self._after_glances = cache(self._roll_glances)

    def outcomes(self, harm: Harm) -> Iterator[tuple[Ending, Chance]]:
        hull_points = self._target.wounds
        for (extra, statuses), chance in self._after_glances(harm.glances).items():
            if harm.lost + extra >= hull_points:
                yield Ending(hull_points), chance
            elif ModelMechanism.GAINS_NO_STATUS in self._rules:
                yield Ending(harm.lost + extra), chance
            else:
                # A shock comes after the table, so it never makes a glancing hit a repeat.
                yield Ending(harm.lost + extra, statuses | harm.shocks), chance

    def _roll_glances(self, glances: int) -> dict[Ending, Chance]:
        if not glances:
            return {Ending(0, frozenset(self._target.statuses)): self._one}
        return merged(
            (self._glanced(ending, status), chance / len(self._table))
            for ending, chance in self._after_glances(glances - 1).items()
            for status in self._table
        )

    def _glanced(self, ending: Ending, rolled: str) -> Ending:
        lost = ending.lost + (ModelMechanism.GLANCES_COST_EXTRA_HULL in self._rules)
        if ModelMechanism.GLANCES_COST_HULL in self._rules or rolled in ending.statuses:
            return Ending(lost + 1, ending.statuses)
        return Ending(lost, ending.statuses | {rolled})
