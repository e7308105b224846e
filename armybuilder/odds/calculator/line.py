"""A unit's models in the order in which they take wounds, and what is left of them.

The defender gives up its commonest models first, then those armed differently, and its leaders
last. A *state* is one integer whose digits are the Wounds lost by each kind of model, so a unit
of one kind is in state k when it has lost k Wounds.
"""

from collections import Counter
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import accumulate
from operator import mul

from armybuilder.odds.meanings import ModelMechanism
from armybuilder.odds.mechanisms import ModelRules, model_rules
from armybuilder.odds.profiles import Target
from armybuilder.odds.rulebook import Rulebook

UNHURT = 0


@lru_cache(maxsize=512)
def line_of(target: Target, rulebook: Rulebook, melee: bool = False) -> "Line":
    return Line(target, rulebook, melee)


class Line:
    def __init__(self, target: Target, rulebook: Rulebook, melee: bool) -> None:
        self.target = target
        self.rulebook = rulebook
        self.melee = melee
        self.rules = self._rules_of(target)
        kinds = target.kinds or (target,)
        toughest = max(kind.toughness for kind in kinds)
        crewed = ModelMechanism.CREWED in self.rules and any(k.toughness < toughest for k in kinds)

        def is_gun(kind: Target) -> bool:
            return crewed and kind.toughness == toughest

        def place(kind: Target) -> tuple[bool, bool, int]:
            leads = ModelMechanism.LEADS in self._rules_of(kind)
            return is_gun(kind) == melee, leads, -kind.models

        self.kinds = tuple(sorted(kinds, key=place))
        self.kind_rules = tuple(map(self._rules_of, self.kinds))
        self._guns = tuple(map(is_gun, self.kinds))
        self._capacities = tuple(kind.models * kind.wounds for kind in self.kinds)
        *self._strides, self.size = accumulate((n + 1 for n in self._capacities), mul, initial=1)
        self.gone = self.size - 1
        self.all_wounds = sum(self._capacities)
        self._digits = cache(self._split)
        self.alive = cache(self._alive)
        self.victim = cache(self._victim)

    def has(self, mechanism: ModelMechanism) -> bool:
        return any(mechanism in rules for rules in self.kind_rules)

    def wounds_lost(self, state: int) -> int:
        return sum(self._digits(state))

    def casualties(self, state: int) -> int:
        return self.target.models - sum(self.alive(state))

    def hurt(self, state: int, victim: int, damage: int) -> int:
        """Spare Damage is lost, and a gun is lost with the last of its crew."""
        wounds = self.kinds[victim].wounds
        state += min(damage, wounds - self._digits(state)[victim] % wounds) * self._strides[victim]
        crew = (count for count, gun in zip(self.alive(state), self._guns, strict=True) if not gun)
        return state if any(crew) else self.gone

    def toughness(self, state: int) -> int:
        if any(self._guns) and state != self.gone:
            return self.kinds[self.victim(state, False)].toughness
        return self._commonest(state, lambda kind: kind.toughness)

    def weapon_skill(self, state: int) -> int:
        if self.target.is_vehicle:
            return self.rulebook.melee.vehicle_weapon_skill
        return max(1, self._commonest(state, lambda kind: kind.weapon_skill))

    def nerve(self, state: int, value: Callable[[Target], int]) -> int:
        """What a check is taken on: the lowest value, in a Combat the commonest, or a leader's."""
        living = [place for place, count in enumerate(self.alive(state)) if count]
        values = [value(self.kinds[place]) for place in living]
        led = (value(self.kinds[p]) for p in living if ModelMechanism.LEADS in self.kind_rules[p])
        return max([self._commonest(state, value) if self.melee else min(values), *led])

    def _rules_of(self, kind: Target) -> ModelRules:
        book = self.rulebook
        if self.melee:
            return model_rules(kind.rules, book.in_melee)
        return model_rules(kind.rules, book.in_shooting, book.no_effect.on_targets)

    def _split(self, state: int) -> tuple[int, ...]:
        pairs = zip(self._strides, self._capacities, strict=True)
        return tuple(state // stride % (capacity + 1) for stride, capacity in pairs)

    def _alive(self, state: int) -> tuple[int, ...]:
        pairs = zip(self.kinds, self._digits(state), strict=True)
        return tuple(kind.models - lost // kind.wounds for kind, lost in pairs)

    def _victim(self, state: int, picked: bool) -> int:
        """The kind of model that takes the next wound. An attacker who picks goes for the one
        that the defender would keep longest; the defender must finish a hurt follower first.
        """
        living = [place for place, count in enumerate(self.alive(state)) if count]
        if picked:
            return living[-1]
        lost = self._digits(state)
        hurt = (
            place
            for place in living
            if lost[place] % self.kinds[place].wounds
            and ModelMechanism.SHIELDED not in self.kind_rules[place]
        )
        return next(hurt, living[0])

    def _commonest(self, state: int, value: Callable[[Target], int]) -> int:
        """The higher on a tie. Dice rolled at a unit that has gone use its first values."""
        counts: Counter[int] = Counter()
        for kind, count in zip(self.kinds, self.alive(state % self.gone), strict=True):
            counts[value(kind)] += count
        return max(counts, key=lambda each: (counts[each], each))
