"""The odds of one Shooting Attack."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from typing import Literal

from armybuilder.odds.calculator import damage
from armybuilder.odds.calculator.aftermath import Ending, endings
from armybuilder.odds.calculator.attack import prepare
from armybuilder.odds.calculator.hitting import expected_misfires
from armybuilder.odds.calculator.salvo import Measure, Salvo
from armybuilder.odds.dice import Chance, added, as_list, mean, merged
from armybuilder.odds.mechanisms import model_rules
from armybuilder.odds.profiles import FireGroup, Situation, Target
from armybuilder.odds.rulebook import Rulebook

Stage = Literal["hits", "wounds", "unsaved", "glancing"]

_MEASURES: dict[Stage, Measure] = {
    "hits": lambda blow: 1,
    "wounds": lambda blow: blow.wounds,
    "unsaved": lambda blow: blow.unsaved,
    "glancing": lambda blow: blow.glances,
}
STAGES = tuple(_MEASURES)


@dataclass(frozen=True)
class Odds:
    """Stages count every die, even after the target is gone, but no follow-up hits. Losses count
    everything and stop at what the target has. Against a vehicle, wounds are penetrating hits and
    Wounds lost are Hull Points. Entry k of a distribution is the chance of exactly k.
    """

    target: Target
    _salvos: Sequence[Salvo]
    _endings: Mapping[Ending, Chance]

    def expected(self, stage: Stage) -> Chance:
        return sum(salvo.expected(_MEASURES[stage]) for salvo in self._salvos)

    def distribution(self, stage: Stage) -> tuple[Chance, ...]:
        nothing: dict[int, Chance] = {0: 1}
        total = reduce(added, (salvo.total(_MEASURES[stage]) for salvo in self._salvos), nothing)
        return as_list(total, max(total))

    @cached_property
    def wounds_lost(self) -> tuple[Chance, ...]:
        lost = merged((ending.lost, chance) for ending, chance in self._endings.items())
        return as_list(lost, self.target.models * self.target.wounds)

    @cached_property
    def casualties(self) -> tuple[Chance, ...]:
        wounds = self.target.wounds
        dead = merged((lost // wounds, chance) for lost, chance in enumerate(self.wounds_lost))
        return as_list(dead, self.target.models)

    @property
    def expected_wounds_lost(self) -> Chance:
        return mean(dict(enumerate(self.wounds_lost)))

    @property
    def expected_casualties(self) -> Chance:
        return mean(dict(enumerate(self.casualties)))

    @property
    def any_casualty(self) -> Chance:
        return sum(self.casualties[1:])

    @property
    def destroyed(self) -> Chance:
        return self.casualties[-1]

    def status(self, name: str) -> Chance:
        """The chance that the target survives and ends the phase with this status."""
        return sum(chance for ending, chance in self._endings.items() if name in ending.statuses)

    @property
    def any_status(self) -> Chance:
        return sum(chance for ending, chance in self._endings.items() if ending.statuses)

    @property
    def expected_misfires(self) -> Chance:
        return sum(expected_misfires(salvo.attack) for salvo in self._salvos)

    @property
    def silent(self) -> dict[str, str]:
        """The weapons that fire no shot, each with the reason."""
        attacks = (salvo.attack for salvo in self._salvos)
        return {attack.weapon.name: why for attack in attacks if (why := attack.why_not)}

    @property
    def fires(self) -> bool:
        return any(salvo.attack.why_not is None for salvo in self._salvos)

    @property
    def weapon_rules_not_modelled(self) -> tuple[str, ...]:
        return _distinct(salvo.attack.rules.not_modelled for salvo in self._salvos)

    @property
    def firer_rules_not_modelled(self) -> tuple[str, ...]:
        return _distinct(salvo.attack.firer_rules.not_modelled for salvo in self._salvos)

    @property
    def target_rules_not_modelled(self) -> tuple[str, ...]:
        return _distinct(salvo.attack.target_rules.not_modelled for salvo in self._salvos)


def shoot(
    groups: Iterable[FireGroup],
    target: Target,
    situation: Situation,
    rulebook: Rulebook,
    *,
    exact: bool = False,
) -> Odds:
    """Resolves the Fire Groups in order. `exact` gives fractions; the same sums in floats agree
    with them to rounding error and are many times faster.
    """
    one: Chance = Fraction(1) if exact else 1.0
    rules = model_rules(target.rules, rulebook, rulebook.no_effect.on_targets)
    salvos = [Salvo(prepare(group, target, rules, situation, rulebook), exact) for group in groups]
    harms = {damage.Harm(): one}
    for salvo in salvos:
        harms = damage.after(salvo, harms)
    return Odds(target, salvos, endings(harms, target, rules, rulebook, one))


def _distinct(lists: Iterable[list[str]]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for names in lists for name in names))
