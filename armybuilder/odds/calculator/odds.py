"""The odds of one attack that is not answered: a Shooting Attack, or one side's blows."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Literal, NamedTuple

from armybuilder.odds.calculator.aftermath import Ending, endings
from armybuilder.odds.calculator.damage import Harm, outcomes_of
from armybuilder.odds.calculator.line import Line
from armybuilder.odds.calculator.salvo import Measure, Salvo
from armybuilder.odds.dice import Chance, added, as_list, mean, merged
from armybuilder.odds.profiles import Target

Stage = Literal["hits", "wounds", "unsaved", "glancing"]

MEASURES: dict[Stage, Measure] = {
    "hits": lambda blow: blow.hits,
    "wounds": lambda blow: blow.wounds,
    "unsaved": lambda blow: blow.unsaved,
    "glancing": lambda blow: blow.glances,
}


class NotModelled(NamedTuple):
    """The names of the rules that the figures leave out."""

    weapons: tuple[str, ...]
    attackers: tuple[str, ...]
    target: tuple[str, ...]


@dataclass(frozen=True)
class Odds:
    """Stages count every die, even after the target is gone, but no follow-up hits. Losses count
    everything and stop at what the target has. Against a vehicle, wounds are penetrating hits and
    Wounds lost are Hull Points. Entry k of a distribution is the chance of exactly k.
    """

    line: Line
    salvos: Sequence[Salvo]  # those that are made
    _harm: Harm
    _one: Chance
    silent: Mapping[str, str]  # the weapons that make no attack, each with the reason
    not_modelled: NotModelled
    expected_misfires: Chance = 0

    @property
    def target(self) -> Target:
        return self.line.target

    def expected(self, stage: Stage) -> Chance:
        return sum(salvo.expected(MEASURES[stage]) for salvo in self.salvos)

    def distribution(self, stage: Stage) -> tuple[Chance, ...]:
        nothing: dict[int, Chance] = {0: 1}
        total = reduce(added, (salvo.totals(MEASURES[stage])(1) for salvo in self.salvos), nothing)
        return as_list(total, max(total))

    @cached_property
    def states(self) -> dict[int, Chance]:
        """Of the line. Only a vehicle can lose more once the wounds have been allocated."""
        if self.target.is_vehicle:
            return merged((ending.state, chance) for ending, chance in self._endings.items())
        return merged((state, chance) for _, state, chance in outcomes_of(self._harm))

    @cached_property
    def wounds_lost(self) -> tuple[Chance, ...]:
        lost = merged((self.line.wounds_lost(state), p) for state, p in self.states.items())
        return as_list(lost, self.line.all_wounds)

    @cached_property
    def casualties(self) -> tuple[Chance, ...]:
        dead = merged((self.line.casualties(state), p) for state, p in self.states.items())
        return as_list(dead, self.target.models)

    @property
    def expected_wounds_lost(self) -> Chance:
        return mean(dict(enumerate(self.wounds_lost)))

    @property
    def expected_casualties(self) -> Chance:
        return mean(dict(enumerate(self.casualties)))

    @property
    def destroyed(self) -> Chance:
        return self.casualties[-1]

    def status(self, name: str) -> Chance:
        """The chance that the target survives and ends the phase with this status."""
        return sum(chance for ending, chance in self._endings.items() if name in ending.statuses)

    @property
    def any_status(self) -> Chance:
        return sum(chance for ending, chance in self._endings.items() if ending.statuses)

    @cached_property
    def _endings(self) -> dict[Ending, Chance]:
        return endings(self._harm, self.line, self._one)


def distinct(lists: Iterable[Iterable[str]]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for names in lists for name in names))
