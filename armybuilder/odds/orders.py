"""Which of its weapons each model uses: whatever does the most harm to this target."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

from armybuilder.odds.assumptions import covered
from armybuilder.odds.calculator.line import UNHURT
from armybuilder.odds.calculator.odds import Odds
from armybuilder.odds.calculator.shooting import shoot
from armybuilder.odds.calculator.strike import Attackers, strike
from armybuilder.odds.calculator.strikers import strikers_of
from armybuilder.odds.meanings import ModelMechanism, WeaponMechanism
from armybuilder.odds.mechanisms import model_rules, weapon_rules
from armybuilder.odds.profiles import FireGroup, MeleeWeapon, Side, Situation, Target, Weapon
from armybuilder.odds.rulebook import Rulebook


@dataclass(frozen=True, slots=True)
class Gun:
    """A ranged weapon that a model holds `count` of; it fires with one of its profiles."""

    profiles: tuple[Weapon, ...]
    count: int = 1


@dataclass(frozen=True, slots=True)
class Firers:
    """Models that are armed alike."""

    models: int
    ballistic_skill: int
    rules: tuple[str, ...]
    guns: tuple[Gun, ...]
    already_fired: int = 0  # weapons of each model that are counted elsewhere

    def may_fire(self, rulebook: Rulebook) -> int | None:
        """How many of `guns`; None for all."""
        allowed = model_rules(self.rules, rulebook.in_shooting).weapons_fired
        return None if allowed is None else max(0, allowed - self.already_fired)


class FireOrders:
    def __init__(
        self, target: Target, situation: Situation, assumed: Mapping[str, int], rulebook: Rulebook
    ) -> None:
        self._target = target
        self._assumed = assumed
        self._rulebook = rulebook
        self._situation = situation
        if ModelMechanism.TAKES_NO_COVER in model_rules(target.rules, rulebook.in_shooting):
            self._situation = replace(situation, cover=None)
        self.odds = cache(self._odds)

    def _odds(self, groups: Sequence[FireGroup]) -> Odds:
        placed = [covered(group, self._target, self._assumed, self._rulebook) for group in groups]
        return shoot(placed, self._target, self._situation, self._rulebook)

    def groups(self, firers: Iterable[Firers]) -> tuple[FireGroup, ...]:
        """Like attacks form one Fire Group, whichever kind of model makes them."""
        attacks: Counter[tuple[Weapon, int, bool]] = Counter()
        rules: dict[tuple[Weapon, int, bool], dict[str, None]] = {}
        for stack in firers:
            steady = ModelMechanism.ALWAYS_STATIONARY in model_rules(
                stack.rules, self._rulebook.in_shooting
            )
            for group in self._fired_by(stack):
                key = (group.weapon, group.ballistic_skill, steady)
                attacks[key] += group.firers
                rules.setdefault(key, {}).update(dict.fromkeys(stack.rules))
        return tuple(
            FireGroup(key[0], count, key[1], tuple(rules[key])) for key, count in attacks.items()
        )

    def _fired_by(self, stack: Firers) -> Sequence[FireGroup]:
        def each(gun: Gun) -> Iterator[FireGroup]:
            for weapon in gun.profiles:
                yield FireGroup(weapon, stack.models, stack.ballistic_skill, stack.rules)

        best = [(gun, self._best([(group,) for group in each(gun)])[0]) for gun in stack.guns]
        held = [group for gun, group in best for _ in range(gun.count)]
        allowed = stack.may_fire(self._rulebook)
        if allowed is None or len(held) <= allowed:
            return held
        held.sort(key=lambda group: self._worth((group,)), reverse=True)
        choices = [tuple(held[:allowed])]
        if (
            allowed == 1
            and not stack.already_fired
            and len(pistols := tuple(filter(self._pairs, held))) > 1
        ):
            choices.append(pistols[:2])
        return self._best(choices)

    def _pairs(self, group: FireGroup) -> bool:
        rules = weapon_rules(group.weapon.rules, self._rulebook.in_shooting)
        return WeaponMechanism.FIRED_IN_PAIRS in rules.values

    def _best(self, choices: Sequence[tuple[FireGroup, ...]]) -> tuple[FireGroup, ...]:
        return choices[0] if len(choices) == 1 else max(choices, key=self._worth)

    def _worth(self, groups: tuple[FireGroup, ...]) -> tuple[float, float, bool]:
        odds = self.odds(groups)
        return float(odds.expected_wounds_lost), float(odds.any_status), bool(odds.salvos)


def holding(unit: Target, blade: MeleeWeapon | None) -> Target:
    """Whoever has this melee weapon has no other."""
    held = (blade,) if blade and blade in unit.melee_weapons else unit.melee_weapons
    return replace(unit, melee_weapons=held, kinds=tuple(holding(k, blade) for k in unit.kinds))


def ready(side: Side, enemy: Target, rulebook: Rulebook) -> Side:
    """With one melee weapon left to each model. One that can use none of its own falls back on the
    basic weapon, unless its weapon is the only one whose blows are counted.
    """
    attackers = Attackers(side, enemy, rulebook)
    outnumbered = attackers.is_outnumbered(UNHURT, UNHURT)

    def armed(kind: Target) -> Target:
        if side.only in kind.melee_weapons:
            return kind
        held = {w: strikers_of(kind, w, side, attackers.enemy) for w in kind.melee_weapons}
        usable = [w for w, each in held.items() if not each.why_not(attackers.enemy, outnumbered)]

        def worth(weapon: MeleeWeapon) -> tuple[float, int]:
            alone = replace(kind, melee_weapons=(weapon,), statuses=side.unit.statuses)
            odds = strike(replace(side, unit=alone), enemy, rulebook)
            return round(float(odds.expected_wounds_lost), 9), held[weapon].initiative

        best = [max(usable, key=worth)] if len(usable) > 1 else usable
        return replace(kind, melee_weapons=tuple(best))

    unit = side.unit
    return replace(
        side, unit=replace(unit, kinds=tuple(map(armed, unit.kinds))) if unit.kinds else armed(unit)
    )


def is_demolition(weapon: MeleeWeapon, rulebook: Rulebook) -> bool:
    return WeaponMechanism.DEMOLITION in weapon_rules(weapon.rules, rulebook.in_melee).values
