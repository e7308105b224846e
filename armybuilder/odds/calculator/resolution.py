"""Who wins a round of Combat, and whether the loser is Routed."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from armybuilder.odds.calculator.damage import Marks
from armybuilder.odds.calculator.strike import Attackers, head_count
from armybuilder.odds.calculator.strikers import dread
from armybuilder.odds.dice import Chance, fails_check
from armybuilder.odds.meanings import ModelMechanism, WeaponMechanism
from armybuilder.odds.rulebook import split_rule

Condition = tuple[Marks, int]  # a side's marks, and the state of its line


class Outcome(NamedTuple):
    wins: list[Chance]  # by side
    routed: list[Chance]
    tie: Chance


class _Standing(NamedTuple):
    """A side that has models left, as the resolution sees it."""

    points: int  # its bonuses, less what its dead give the enemy
    models: int
    leadership: int
    dread: int


def resolved(
    joint: Mapping[tuple[Condition, Condition], Chance],
    first: Attackers,
    second: Attackers,
    one: Chance,
) -> Outcome:
    sides = (first, second)
    standings = cache(lambda place, state: _standing(sides[place], state))
    fails = cache(lambda value: one * fails_check(value))
    for_numbers = first.line.rulebook.melee.outnumbering_points
    wins: list[Chance] = [0, 0]
    routed: list[Chance] = [0, 0]
    tie: Chance = 0
    for conditions, chance in joint.items():
        both = standings(0, conditions[0][1]), standings(1, conditions[1][1])
        ours, theirs = both
        if ours and theirs:
            more = (ours.models > theirs.models) - (ours.models < theirs.models)
            lead = ours.points - theirs.points + more * for_numbers
        else:
            lead = bool(ours) - bool(theirs)
        if not lead:
            tie += chance
            continue
        loser = int(lead > 0)
        wins[1 - loser] += chance
        beaten, victor, line = both[loser], both[1 - loser], sides[loser].line
        steadfast = line.target.is_vehicle or ModelMechanism.GAINS_NO_STATUS in line.rules
        if beaten and victor and not steadfast:
            penalty = victor.dread + conditions[loser][0].burning
            penalty *= ModelMechanism.FEARLESS not in line.rules
            routed[loser] += chance * fails(beaten.leadership - abs(lead) - penalty)
    return Outcome(wins, routed, tie)


def _standing(side: Attackers, state: int) -> _Standing | None:
    line = side.line
    if state == line.gone:
        return None
    alive = line.alive(state)
    mourned = sum(
        kind.models - left
        for kind, rules, left in zip(line.kinds, line.kind_rules, alive, strict=True)
        if ModelMechanism.UNMOURNED not in rules
    )
    emboldened = side.side.has_impetus and any(
        "leadership" in strikers.rules.named_by(WeaponMechanism.ADD_ON_CHARGE)
        for strikers, left in zip(side.strikers, alive, strict=True)
        if left
    )
    return _Standing(
        _bonus_points(side, state) - mourned,
        head_count(line, state, "resolution"),
        line.nerve(state, lambda kind: kind.leadership) + emboldened,
        dread(line, state),
    )


def _bonus_points(side: Attackers, state: int) -> int:
    line = side.line
    living = [
        _keys(kind.rules) for kind, left in zip(line.kinds, line.alive(state), strict=True) if left
    ]
    return sum(
        bonus.points
        for name, bonus in line.rulebook.melee.bonuses.items()
        if (side.enemy.target.statuses or not bonus.enemy_has_status)
        and any(
            has >= _keys((name, *bonus.model_has)) and has.isdisjoint(_keys(bonus.model_lacks))
            for has in living
        )
    )


@cache
def _keys(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(split_rule(name)[0] for name in names)
