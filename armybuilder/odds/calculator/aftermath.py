"""Once the attack is over: morale checks for troops, the damage table for a vehicle."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from armybuilder.odds.calculator.damage import Harm, Marks, outcomes_of
from armybuilder.odds.calculator.line import Line
from armybuilder.odds.dice import Chance, fails_check, merged
from armybuilder.odds.meanings import ModelMechanism


class Ending(NamedTuple):
    state: int  # of the Line
    statuses: frozenset[str] = frozenset()  # none for a target that is gone


def endings(harm: Harm, line: Line, one: Chance) -> dict[Ending, Chance]:
    outcomes = (_VehicleDamage if line.target.is_vehicle else _Morale)(line, one).outcomes
    return merged(
        (ending, chance * share)
        for marks, state, chance in outcomes_of(harm)
        for ending, share in outcomes(marks, state)
    )


class _Morale:
    def __init__(self, line: Line, one: Chance) -> None:
        self._line = line
        self._statuses = line.rulebook.statuses
        self._one = one

    def outcomes(self, marks: Marks, state: int) -> Iterator[tuple[Ending, Chance]]:
        line, routed = self._line, self._statuses.routed
        if state == line.gone or ModelMechanism.GAINS_NO_STATUS in line.rules:
            yield Ending(state), self._one
            return
        held = frozenset(line.target.statuses)
        # In melee the one check comes with the Combat's resolution.
        failures = {} if line.melee else self._failures(marks, state)
        # Routed takes the place of every other status.
        routs = self._one if routed in held else failures.pop(routed, 0)
        yield Ending(state, frozenset({routed})), routs
        if ModelMechanism.CAN_BE_SHOCKED in line.rules:
            held |= marks.shocks
        ways = [(held, self._one - routs)]
        for status, fails in failures.items():
            ways = [
                way
                for statuses, chance in ways
                for way in ((statuses | {status}, chance * fails), (statuses, chance * (1 - fails)))
            ]
        for statuses, chance in ways:
            yield Ending(state, statuses), chance

    def _failures(self, marks: Marks, state: int) -> dict[str, Chance]:
        """One check for each status: the hardest of those that are due."""
        line = self._line
        nerve = {
            "leadership": line.nerve(state, lambda kind: kind.leadership),
            "cool": line.nerve(state, lambda kind: kind.cool),
        }
        nerve["cool"] += all(ModelMechanism.STEADIER in rules for rules in line.kind_rules)
        due = [(check.status, nerve[check.against] - penalty) for check, penalty in marks.checks]
        if line.casualties(state) * 100 >= line.target.models * self._statuses.rout_at_percent_lost:
            due.append((self._statuses.routed, nerve["leadership"]))
        hardest = dict(sorted(due, reverse=True))
        return {status: self._one * fails_check(value) for status, value in hardest.items()}


class _VehicleDamage:
    def __init__(self, line: Line, one: Chance) -> None:
        self._line = line
        self._table = merged((status, one / 6) for status in line.rulebook.dice.glancing_hit)
        self._one = one
        self._after_glances = cache(self._roll_glances)

    def outcomes(self, marks: Marks, lost: int) -> Iterator[tuple[Ending, Chance]]:
        line = self._line
        for (extra, statuses), chance in self._after_glances(marks.glances).items():
            if lost + extra >= line.gone:
                yield Ending(line.gone), chance
            elif ModelMechanism.GAINS_NO_STATUS in line.rules:
                yield Ending(lost + extra), chance
            else:
                # A shock comes after the table, so it never makes a glancing hit a repeat.
                yield Ending(lost + extra, statuses | marks.shocks), chance

    def _roll_glances(self, glances: int) -> dict[Ending, Chance]:
        if not glances:
            return {Ending(0, frozenset(self._line.target.statuses)): self._one}
        return merged(
            (self._glanced(ending, status), chance * share)
            for ending, chance in self._after_glances(glances - 1).items()
            for status, share in self._table.items()
        )

    def _glanced(self, ending: Ending, rolled: str) -> Ending:
        rules = self._line.rules
        lost = ending.state + (ModelMechanism.GLANCES_COST_EXTRA_HULL in rules)
        if ModelMechanism.GLANCES_COST_HULL in rules or rolled in ending.statuses:
            return Ending(lost + 1, ending.statuses)
        return Ending(lost, ending.statuses | {rolled})
