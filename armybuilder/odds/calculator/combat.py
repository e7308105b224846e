"""A whole round of Combat: Initiative Steps from the highest down, then the resolution."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from armybuilder.odds.calculator.aftermath import endings
from armybuilder.odds.calculator.damage import (
    UNMARKED,
    Allocation,
    Harm,
    Marks,
    Tally,
    outcomes_of,
)
from armybuilder.odds.calculator.line import UNHURT
from armybuilder.odds.calculator.odds import MEASURES, Stage
from armybuilder.odds.calculator.resolution import Condition, Outcome, resolved
from armybuilder.odds.calculator.salvo import Salvo
from armybuilder.odds.calculator.strike import Attackers, Groups
from armybuilder.odds.calculator.strikers import Facts, Strikers
from armybuilder.odds.dice import Chance, as_list, certainty, likely, mean, merged
from armybuilder.odds.profiles import Side
from armybuilder.odds.rulebook import Rulebook


@dataclass(frozen=True, slots=True)
class Fortunes:
    """How the round goes for one side. Entry k of a distribution is the chance of exactly k."""

    inflicts: Mapping[Stage, Chance]  # averages, counting every die that its living models roll
    casualties: tuple[Chance, ...]  # its own
    wounds_lost: tuple[Chance, ...]
    wins: Chance  # wiping the enemy out included
    routed: Chance  # it survives, loses and fails its check

    @property
    def expected_casualties(self) -> Chance:
        return mean(dict(enumerate(self.casualties)))

    @property
    def expected_wounds_lost(self) -> Chance:
        return mean(dict(enumerate(self.wounds_lost)))

    @property
    def wiped_out(self) -> Chance:
        return self.casualties[-1]


@dataclass(frozen=True, slots=True)
class Combat:
    first: Fortunes
    second: Fortunes
    tie: Chance  # both being wiped out included


def fight(first: Side, second: Side, rulebook: Rulebook, *, exact: bool = False) -> Combat:
    one = certainty(exact)
    sides = Attackers(first, second.unit, rulebook), Attackers(second, first.unit, rulebook)
    ours, theirs = (_Blows(side, one) for side in sides)
    fresh: Condition = (UNMARKED, UNHURT)
    joint: Mapping[tuple[Condition, Condition], Chance] = {(fresh, fresh): one}
    for step in sorted({s.initiative for side in sides for s in side.strikers}, reverse=True):
        later: dict[tuple[Condition, Condition], Chance] = defaultdict(int)
        # Both sides strike as they stood when the step began.
        for (us, them), chance in joint.items():
            suffered = theirs.struck(step, them, us, chance)
            for they_become, share in ours.struck(step, us, them, chance):
                for we_become, other in suffered:
                    later[we_become, they_become] += chance * share * other
        joint = likely(later)
    joint = merged(
        ((we_end, they_end), chance * share * other)
        for (us, them), chance in joint.items()
        for we_end, share in theirs.settled(us)
        for they_end, other in ours.settled(them)
    )
    outcome = resolved(joint, *sides, one)
    return Combat(
        _fortunes(0, ours, joint, outcome), _fortunes(1, theirs, joint, outcome), outcome.tie
    )


def _fortunes(
    place: int,
    blows: "_Blows",
    joint: Mapping[tuple[Condition, Condition], Chance],
    outcome: Outcome,
) -> Fortunes:
    line = blows.side.line
    states = merged((conditions[place][1], chance) for conditions, chance in joint.items())
    dead = merged((line.casualties(state), chance) for state, chance in states.items())
    lost = merged((line.wounds_lost(state), chance) for state, chance in states.items())
    return Fortunes(
        {stage: blows.expected(stage) for stage in MEASURES},
        as_list(dead, line.target.models),
        as_list(lost, line.all_wounds),
        outcome.wins[place],
        outcome.routed[place],
    )


class _Blows:
    """One side's attacks through the round. Most states lead to the same dice, so all is kept."""

    def __init__(self, side: Attackers, one: Chance) -> None:
        self.side = side
        self._one = one
        self._models: dict[tuple[Strikers, Facts], Chance] = defaultdict(int)
        self._salvo = cache(self._salvo_of_one)
        self._tally = cache(lambda strikers, facts: Tally(self._salvo(strikers, facts)))
        self._allocation = cache(self._allocation_from)
        self._after = cache(self._conditions_after)
        self.settled = cache(self._settled)

    def struck(
        self, step: int, own: Condition, enemy: Condition, chance: Chance
    ) -> list[tuple[Condition, Chance]]:
        """What becomes of the enemy at this step. `chance` is that of its coming to this."""
        groups = self.side.groups(own[1], step)
        if not groups:
            return [(enemy, 1)]
        facts = self.side.facts(own[1], enemy[1])
        groups = tuple(g for g in groups if not g[0].why_not(self.side.enemy, facts.outnumbered))
        for strikers, models in groups:
            self._models[strikers, facts] += chance * models
        return self._after(groups, facts, enemy)

    def expected(self, stage: Stage) -> Chance:
        return sum(
            models * self._salvo(*group).expected(MEASURES[stage])
            for group, models in self._models.items()
        )

    def _salvo_of_one(self, strikers: Strikers, facts: Facts) -> Salvo:
        return strikers.salvo(1, self.side.enemy, facts, self._one)

    def _allocation_from(self, strikers: Strikers, facts: Facts, state: int) -> Allocation:
        return self._tally(strikers, facts).allocation({state: self._one})

    def _conditions_after(
        self, groups: Groups, facts: Facts, enemy: Condition
    ) -> list[tuple[Condition, Chance]]:
        if not groups:
            return [(enemy, 1)]
        if len(groups) > 1:
            outcomes = merged(
                (later, chance * share)
                for between, chance in self._after(groups[:1], facts, enemy)
                for later, share in self._after(groups[1:], facts, between)
            )
            return list(outcomes.items())
        (strikers, models), (marks, state) = groups[0], enemy
        allocation = self._allocation(strikers, facts, state)
        harm = self._tally(strikers, facts).on(marks, allocation, models)
        return [((later, left), chance) for later, left, chance in outcomes_of(harm)]

    def _settled(self, enemy: Condition) -> list[tuple[Condition, Chance]]:
        """A vehicle never strikes back, so its glancing hits can wait until the end."""
        marks, state = enemy
        if not marks.glances:
            return [(enemy, 1)]
        harm: Harm = {marks: {state: self._one}}
        ends = endings(harm, self.side.enemy, self._one)
        return [((Marks(), ending.state), chance) for ending, chance in ends.items()]
