"""Adds up the attacks of a Fire Group or a Strike Group."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from armybuilder.odds.calculator.wounding import Blow, Hit
from armybuilder.odds.dice import Chance, Sums, merged

Measure = Callable[[Blow], int]


class Shot(NamedTuple):
    """What one attack, or one model in melee, comes to: so many blows of one kind."""

    blows: int
    kind: Hashable
    shocks: bool = False


class Volley(NamedTuple):
    """Attacks that are alike and independent, once the roll that they share has been made."""

    chance: Chance  # of that shared roll
    attacks: int
    shot: Mapping[Shot, Chance]


class Rolls(NamedTuple):
    """What a player would be told to roll."""

    weapon: str
    attackers: int
    dice: str  # for each attacker
    to_hit: int | None  # None where no roll is made
    rules: tuple[str, ...]
    initiative: int | None = None


@dataclass(frozen=True, eq=False, slots=True)
class Salvo:
    rolls: Rolls
    hit: Hit
    volleys: Sequence[Volley]  # their chances add up to 1
    blows: Mapping[Hashable, Mapping[Blow, Chance]]  # by the kind of a shot
    one: Chance

    def expected(self, measure: Measure) -> Chance:
        each = {
            kind: sum(chance * measure(blow) for blow, chance in blows.items())
            for kind, blows in self.blows.items()
        }
        return sum(
            volley.chance * volley.attacks * shot.blows * chance * each[shot.kind]
            for volley in self.volleys
            for shot, chance in volley.shot.items()
        )

    def totals(
        self, measure: Measure, per_shock: int = 0, simplify: Callable[[int], int] | None = None
    ) -> Callable[[int], dict[int, Chance]]:
        """The distribution of `measure` summed over every blow, plus so much for each shock,
        when the salvo is made any number of times.
        """
        by_kind = {
            kind: Sums(merged((measure(blow), p) for blow, p in blows.items()), simplify)
            for kind, blows in self.blows.items()
        }

        def one_attack(volley: Volley) -> dict[int, Chance]:
            return merged(
                (value + per_shock * shot.shocks, share * chance)
                for shot, chance in volley.shot.items()
                for value, share in by_kind[shot.kind].of(shot.blows).items()
            )

        sums = [(volley, Sums(one_attack(volley), simplify)) for volley in self.volleys]

        @cache
        def made(times: int) -> dict[int, Chance]:
            return merged(
                (value, volley.chance * chance)
                for volley, attacks in sums
                for value, chance in attacks.of(volley.attacks * times).items()
            )

        return made
