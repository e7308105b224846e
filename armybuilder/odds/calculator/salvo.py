"""Adds up a Fire Group's attacks."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache

from armybuilder.odds.calculator.attack import Attack
from armybuilder.odds.calculator.hitting import HitKind, volleys
from armybuilder.odds.calculator.wounding import Blow, blows
from armybuilder.odds.dice import Chance, added, merged, repeated

Measure = Callable[[Blow], int]


class Salvo:
    """The dice of one Fire Group. One die is worked out exactly; sums of many may use floats."""

    def __init__(self, attack: Attack, exact: bool) -> None:
        self.attack = attack
        self.one: Chance = Fraction(1) if exact else 1.0
        self._volleys = volleys(attack)
        kinds = {shot.kind for volley in self._volleys for shot in volley.shot}
        self.blows = {kind: blows(attack, kind) for kind in kinds}
        self._hits = merged(
            (shot.kind, self.one * volley.chance * volley.attacks * shot.hits * chance)
            for volley in self._volleys
            for shot, chance in volley.shot.items()
        )

    def expected(self, measure: Measure) -> Chance:
        return sum(
            hits * chance * measure(blow)
            for kind, hits in self._hits.items()
            for blow, chance in self.blows[kind].items()
        )

    def total(
        self, measure: Measure, per_shock: int = 0, simplify: Callable[[int], int] | None = None
    ) -> dict[int, Chance]:
        """The distribution of `measure` summed over every hit, plus so much for each shock."""

        @cache
        def over_hits(kind: HitKind, hits: int) -> Mapping[int, Chance]:
            if not hits:
                return {0: self.one}
            one = merged((measure(blow), self.one * p) for blow, p in self.blows[kind].items())
            return added(over_hits(kind, hits - 1), one, simplify)

        outcomes: list[tuple[int, Chance]] = []
        for volley in self._volleys:
            one_attack = merged(
                (value + per_shock * shot.shocks, share * chance)
                for shot, chance in volley.shot.items()
                for value, share in over_hits(shot.kind, shot.hits).items()
            )
            weight = self.one * volley.chance
            every_attack = repeated(one_attack, volley.attacks, simplify)
            outcomes += [(value, weight * chance) for value, chance in every_attack.items()]
        return merged(outcomes)
