"""One side's blows in a Combat: who strikes at each Initiative Step, and what comes of it."""

from collections import Counter
from functools import cache
from typing import Literal

from armybuilder.odds.calculator.damage import Tally, unharmed
from armybuilder.odds.calculator.line import UNHURT, Line, line_of
from armybuilder.odds.calculator.odds import NotModelled, Odds, distinct
from armybuilder.odds.calculator.strikers import Facts, Strikers, strikers_of
from armybuilder.odds.dice import certainty
from armybuilder.odds.meanings import ModelMechanism, WeaponMechanism
from armybuilder.odds.profiles import Side, Target
from armybuilder.odds.rulebook import Rulebook

Groups = tuple[tuple[Strikers, int], ...]  # each with its number of models


class Attackers:
    """A side, as it stands against one enemy."""

    def __init__(self, side: Side, enemy: Target, rulebook: Rulebook) -> None:
        self.side = side
        self.line = line_of(side.unit, rulebook, melee=True)
        self.enemy = line_of(enemy, rulebook, melee=True)
        basic = rulebook.melee.basic_weapon
        self.strikers = [
            strikers_of(kind, (*kind.melee_weapons, basic)[0], side, self.enemy)
            for kind in self.line.kinds
        ]
        self.groups = cache(self._groups)
        self._own_count = cache(lambda state: head_count(self.line, state, "attacks"))
        self._enemy_facts = cache(self._facts_of)
        self._reaps = any(
            WeaponMechanism.ATTACKS_WHEN_OUTNUMBERED in each.rules.values for each in self.strikers
        )

    def facts(self, state: int, enemy_state: int) -> Facts:
        outnumbered = self._reaps and self.is_outnumbered(state, enemy_state)
        return Facts(*self._enemy_facts(enemy_state)[:2], outnumbered)

    def is_outnumbered(self, state: int, enemy_state: int) -> bool:
        return self._own_count(state) < self._enemy_facts(enemy_state)[2]

    @property
    def not_modelled(self) -> NotModelled:
        used = [strikers for strikers, _ in self.groups(UNHURT)]
        risks = (
            ["Perils of the Warp"]
            for each in used
            if each.rules.named_by(WeaponMechanism.DOUBLE_ON_WILLPOWER)
        )
        return NotModelled(
            distinct([*(each.rules.not_modelled for each in used), *risks]),
            distinct(rules.not_modelled for rules in self.line.kind_rules),
            distinct(rules.not_modelled for rules in self.enemy.kind_rules),
        )

    def _facts_of(self, state: int) -> tuple[int, int, int]:
        enemy = self.enemy
        return (
            enemy.weapon_skill(state),
            enemy.toughness(state),
            head_count(enemy, state, "attacks"),
        )

    def _groups(self, state: int, step: int | None = None) -> Groups:
        """Those who strike at this step, or at any, the quickest first. The models that the side
        would keep longest are the first to be engaged.
        """
        room = self.side.unit.models if self.side.engaged is None else self.side.engaged
        groups: Counter[Strikers] = Counter()
        for strikers, alive in zip(self.strikers[::-1], self.line.alive(state)[::-1], strict=True):
            engaged = min(alive, room)
            room -= engaged
            counted = self.side.only in (None, strikers.weapon)
            if engaged and counted and step in (None, strikers.initiative):
                groups[strikers] += engaged
        in_line = list(groups.items())[::-1]
        return tuple(sorted(in_line, key=lambda group: -group[0].initiative))


def strike(side: Side, target: Target, rulebook: Rulebook, *, exact: bool = False) -> Odds:
    """The side's blows alone, at full strength, on the target as it stands before any of them."""
    one, attackers = certainty(exact), Attackers(side, target, rulebook)
    enemy, facts = attackers.enemy, attackers.facts(UNHURT, UNHURT)
    salvos, silent, harm = [], {}, unharmed(one)
    for strikers, models in attackers.groups(UNHURT):
        if side.unit.is_vehicle:
            silent[side.unit.name] = "a vehicle makes no attacks"
        elif why := strikers.why_not(enemy, facts.outnumbered):
            silent[strikers.weapon.name] = why
        else:
            salvos.append(strikers.salvo(models, enemy, facts, one))
            harm = Tally(salvos[-1]).after(harm)
    return Odds(enemy, salvos, harm, one, silent, attackers.not_modelled)


def head_count(line: Line, state: int, purpose: Literal["attacks", "resolution"]) -> int:
    """How many models a side counts as, when it is asked which side is outnumbered."""
    bulky = purpose in line.rulebook.melee.bulky_counts_for
    total = 0
    for kind, rules, alive in zip(line.kinds, line.kind_rules, line.alive(state), strict=True):
        each = rules.values.get(ModelMechanism.BULKY, 1) if bulky else 1
        if purpose == "resolution" and ModelMechanism.COUNTS_AS_WOUNDS in rules:
            each = kind.wounds
        total += alive * each
    return total
