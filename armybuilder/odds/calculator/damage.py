"""What a salvo leaves behind: Wounds lost without spill-over, glancing hits, checks to take.

The order of wounds matters when they differ, so the dice are first counted by effect and then
allocated, lowest Damage first. The counts are packed into one integer, as the digits of a number,
so that adding two outcomes is a single addition.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from armybuilder.odds.calculator.line import UNHURT, Line
from armybuilder.odds.calculator.salvo import Salvo
from armybuilder.odds.calculator.wounding import Blow, Effect
from armybuilder.odds.dice import Chance, likely
from armybuilder.odds.meanings import WeaponMechanism
from armybuilder.odds.rulebook import Check

_DIGIT_BITS = 16
_HIT, _WOUNDED, _SHOCKED, _GLANCES, _FIRST_EFFECT = range(5)

States = Mapping[int, Chance]  # of a Line


class Marks(NamedTuple):
    """What has been done to a unit besides the Wounds that it has lost."""

    glances: int = 0
    checks: frozenset[tuple[Check, int]] = frozenset()  # each with its penalty
    shocks: frozenset[str] = frozenset()
    burning: int = 0  # off its Leadership in this Combat


UNMARKED = Marks()
Harm = Mapping[Marks, States]


def unharmed(one: Chance) -> Harm:
    return {UNMARKED: {UNHURT: one}}


class Tally:
    def __init__(self, salvo: Salvo) -> None:
        self._line = line = salvo.hit.line
        self._rules = rules = salvo.hit.rules
        self._burns = rules.values.get(WeaponMechanism.BURNS, 0)
        # With this many, every status has been rolled and every Hull Point is gone.
        self._most_glances = line.all_wounds + len(set(line.rulebook.dice.glancing_hit))
        effects: list[Effect] = []
        self._places: dict[Blow, int] = {}
        harmful = (blow for blows in salvo.blows.values() for blow in blows if blow.effect)
        for blow in sorted(harmful, key=lambda blow: blow.turn):
            if blow.effect and blow.effect not in effects[-1:]:
                effects.append(blow.effect)
            self._places[blow] = _FIRST_EFFECT + len(effects) - 1
        follow_up = salvo.hit.follow_up(salvo.one)
        self._wounds = [_Wound(line, effect, counted=bool(follow_up)) for effect in effects]
        self._follow_up = follow_up and _Wound(line, follow_up)
        self._limits = [1, 1, 1, self._most_glances, *(wound.enough for wound in self._wounds)]
        self._unpack = cache(self._digits)
        self._totals = salvo.totals(self._of_blow, _digit(_SHOCKED), cache(self._simplified))

    def after(self, before: Harm) -> Harm:
        harm: dict[Marks, dict[int, Chance]] = defaultdict(lambda: defaultdict(int))
        for marks, states in before.items():
            for later, chances in self.on(marks, self.allocation(states), 1).items():
                for state, chance in chances.items():
                    harm[later][state] += chance
        return harm

    def allocation(self, states: States) -> "Allocation":
        return Allocation(states, self._wounds)

    def on(self, marks: Marks, allocation: "Allocation", times: int) -> Harm:
        """After the salvo has been made so many times over, as one group."""
        harm: dict[Marks, dict[int, Chance]] = defaultdict(lambda: defaultdict(int))
        marked = cache(self._marked)
        for packed, chance in self._totals(times).items():
            digits = self._unpack(packed)
            states = harm[marked(marks, digits[:_FIRST_EFFECT])]
            for state, share in allocation.after(digits[_FIRST_EFFECT:]).items():
                states[state] += chance * share
        return {later: likely(self._followed_up(states)) for later, states in harm.items()}

    def _of_blow(self, blow: Blow) -> int:
        """Whether anything hit or wounded is only counted where a rule asks."""
        asked = {check.after for check, _ in self._rules.checks}
        packed = _digit(_HIT) * (blow.hits and "hit" in asked) + _digit(_GLANCES) * blow.glances
        packed += _digit(_WOUNDED) * (blow.wounds and bool("wound" in asked or self._burns))
        return packed + (_digit(self._places[blow]) if blow.effect else 0)

    def _digits(self, packed: int) -> tuple[int, ...]:
        places = range(len(self._limits))
        return tuple((packed >> (_DIGIT_BITS * place)) % (1 << _DIGIT_BITS) for place in places)

    def _simplified(self, packed: int) -> int:
        """Forgets what cannot matter, which keeps the number of outcomes small."""
        simple = shift = 0
        for limit in self._limits:
            simple += min((packed >> shift) % (1 << _DIGIT_BITS), limit) << shift
            shift += _DIGIT_BITS
        return simple

    def _marked(self, marks: Marks, flags: tuple[int, ...]) -> Marks:
        happened = {"hit": flags[_HIT], "wound": flags[_WOUNDED]}
        return Marks(
            min(marks.glances + flags[_GLANCES], self._most_glances),
            marks.checks | {rule for rule in self._rules.checks if happened[rule[0].after]},
            marks.shocks | self._rules.shocks if flags[_SHOCKED] else marks.shocks,
            max(marks.burning, self._burns * flags[_WOUNDED]),
        )

    def _followed_up(self, counted: States) -> States:
        """Each round gives one follow-up hit to every outcome that is still owed one."""
        if not self._follow_up:
            return counted
        by_count: dict[int, dict[int, Chance]] = defaultdict(dict)
        for packed, chance in counted.items():
            unsaved, state = divmod(packed, self._line.size)
            by_count[unsaved][state] = chance
        states: dict[int, Chance] = {}
        for owed in range(max(by_count), -1, -1):
            states = self._follow_up.taken(states)
            for state, chance in by_count[owed].items():
                states[state] = states.get(state, 0) + chance
        return states


class _Wound:
    """One wound of one effect. If `counted`, those that are unsaved are counted above the state."""

    def __init__(self, line: Line, effect: Effect, counted: bool = False) -> None:
        self._line = line
        self._effect = effect
        self._unsaved = line.size * counted
        self._outcomes = cache(self._from)
        pairs = list(zip(line.kinds, effect.by_kind, strict=True))
        # More than this many can do no more, unless some model still has a save to make.
        self.enough = (1 << _DIGIT_BITS) - 1
        if all(chance == 1 for _, (chance, _) in pairs):
            self.enough = sum(kind.models * -(-kind.wounds // each) for kind, (_, each) in pairs)

    def taken(self, states: States) -> dict[int, Chance]:
        after: dict[int, Chance] = {}
        for state, chance in states.items():
            for later, share in self._outcomes(state):
                after[later] = after.get(later, 0) + chance * share
        return after

    def _from(self, packed: int) -> Sequence[tuple[int, Chance]]:
        line = self._line
        state = packed % line.size
        if state == line.gone:
            return ((state, 1),)
        victim = line.victim(state, self._effect.picked)
        chance, damage = self._effect.by_kind[victim]
        hurt = packed - state + line.hurt(state, victim, damage) + self._unsaved
        return ((hurt, chance),) if chance == 1 else ((hurt, chance), (packed, 1 - chance))


class Allocation:
    """Where any numbers of wounds of each effect lead from the same start."""

    def __init__(self, start: States, wounds: Sequence[_Wound]) -> None:
        self._start = start
        self._wounds = wounds
        self._runs: dict[tuple[int, ...], list[States]] = {}

    def after(self, counts: tuple[int, ...]) -> States:
        if not counts:
            return self._start
        earlier, last = counts[:-1], counts[-1]
        if (run := self._runs.get(earlier)) is None:
            run = self._runs[earlier] = [self.after(earlier)]
        while len(run) <= last:
            run.append(self._wounds[len(earlier)].taken(run[-1]))
        return run[last]


def outcomes_of(harm: Harm) -> Iterator[tuple[Marks, int, Chance]]:
    return ((marks, s, chance) for marks, states in harm.items() for s, chance in states.items())


def _digit(place: int) -> int:
    return 1 << (_DIGIT_BITS * place)
