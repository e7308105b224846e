"""Sets ways of arming a unit side by side against one target."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from armybuilder.odds.assumptions import Shape, covered, shape_of
from armybuilder.odds.calculator.odds import Odds, shoot
from armybuilder.odds.mechanisms import model_rules, weapon_rules
from armybuilder.odds.profiles import FireGroup, Situation, Target, Weapon
from armybuilder.odds.rulebook import ModelMechanism, Rulebook, WeaponMechanism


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
        allowed = model_rules(self.rules, rulebook).weapons_fired
        return None if allowed is None else max(0, allowed - self.already_fired)


@dataclass(frozen=True, slots=True)
class Arming:
    """The edit that gives a unit a loadout: `count` of the option at `path`."""

    path: tuple[str, ...]
    count: int
    in_place_of: tuple[tuple[str, ...], ...] = ()


@dataclass(frozen=True, slots=True)
class Loadout:
    """One way to arm a unit: the weapon in question, and what the rest of the unit holds."""

    name: str
    firers: tuple[Firers, ...]
    points: float  # of the whole unit, armed this way
    others: tuple[Firers, ...] = ()
    arming: Arming | None = None
    taken: bool = False
    unavailable: str = ""  # why the list may not have it
    unreadable: tuple[str, ...] = ()  # profiles that were left out, each with the reason


@dataclass(frozen=True, slots=True)
class Question:
    target: Target
    situation: Situation = field(default_factory=Situation)
    assumed: Mapping[str, int] = field(default_factory=dict)  # models under each shape, by name
    whole_unit: bool = False  # the `others` of each loadout fire too


@dataclass(frozen=True, slots=True)
class Row:
    loadout: Loadout
    groups: tuple[FireGroup, ...]
    odds: Odds

    @property
    def distribution(self) -> tuple[float, ...]:
        """Of casualties; against a single model, of the Wounds or Hull Points that it loses."""
        odds = self.odds
        return tuple(map(float, odds.casualties if odds.target.models > 1 else odds.wounds_lost))

    @property
    def total(self) -> float:
        return sum(value * chance for value, chance in enumerate(self.distribution))

    @property
    def per_100_points(self) -> float | None:
        return 100 * self.total / self.loadout.points if self.loadout.points > 0 else None


def measure_name(target: Target) -> str:
    """What `Row.total` counts."""
    if target.is_vehicle:
        return "Hull Points lost"
    return "Casualties" if target.models > 1 else "Wounds lost"


def takes_cover(target: Target, rulebook: Rulebook) -> bool:
    return ModelMechanism.TAKES_NO_COVER not in model_rules(target.rules, rulebook)


def compare(loadouts: Iterable[Loadout], question: Question, rulebook: Rulebook) -> list[Row]:
    """The most effective first."""
    orders = _FireOrders(question, rulebook)
    rows = []
    for loadout in loadouts:
        groups = orders.groups((*loadout.firers, *(loadout.others if question.whole_unit else ())))
        rows.append(Row(loadout, groups, orders.odds(groups)))
    return sorted(
        rows,
        key=lambda row: (
            -round(row.total, 9),
            -round(float(row.odds.any_status), 9),
            row.loadout.points,
        ),
    )


def opening_range(loadouts: Iterable[Loadout], rulebook: Rulebook) -> int:
    """The usual range, or less so that every option reaches the target."""
    reaches = [Situation().range]
    for gun in (gun for loadout in loadouts for stack in loadout.firers for gun in stack.guns):
        templates = (weapon_rules(weapon.rules, rulebook).template for weapon in gun.profiles)
        bands = [template.range for template in templates if template]
        bands += [weapon.range for weapon in gun.profiles if weapon.range]
        reaches += [max(bands)] if bands else []
    return max(1, int(min(reaches)))


def needs_whole_unit(loadouts: Iterable[Loadout]) -> bool:
    """One flamer and nineteen rifles can only be compared with the rest of the unit firing too."""
    return len({loadout.arming.count for loadout in loadouts if loadout.arming}) > 1


def shapes_in(firers: Iterable[Firers], rulebook: Rulebook) -> list[Shape]:
    weapons = (weapon for stack in firers for gun in stack.guns for weapon in gun.profiles)
    shapes = {shape for weapon in weapons if (shape := shape_of(weapon, rulebook))}
    return sorted(shapes, key=lambda shape: (shape.is_template, shape.usual_models, shape.name))


class _FireOrders:
    """Has each model fire whatever it holds that does the most harm to this target."""

    def __init__(self, question: Question, rulebook: Rulebook) -> None:
        self._question = question
        self._rulebook = rulebook
        self._situation = question.situation
        if not takes_cover(question.target, rulebook):
            self._situation = replace(question.situation, cover=None)
        self.odds = cache(self._odds)

    def _odds(self, groups: Sequence[FireGroup]) -> Odds:
        asked = self._question
        placed = [covered(group, asked.target, asked.assumed, self._rulebook) for group in groups]
        return shoot(placed, asked.target, self._situation, self._rulebook)

    def groups(self, firers: Iterable[Firers]) -> tuple[FireGroup, ...]:
        """Like attacks form one Fire Group, whichever kind of model makes them."""
        attacks: Counter[tuple[Weapon, int, bool]] = Counter()
        rules: dict[tuple[Weapon, int, bool], dict[str, None]] = {}
        for stack in firers:
            steady = ModelMechanism.ALWAYS_STATIONARY in model_rules(stack.rules, self._rulebook)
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
        rules = weapon_rules(group.weapon.rules, self._rulebook)
        return WeaponMechanism.FIRED_IN_PAIRS in rules.values

    def _best(self, choices: Sequence[tuple[FireGroup, ...]]) -> tuple[FireGroup, ...]:
        return choices[0] if len(choices) == 1 else max(choices, key=self._worth)

    def _worth(self, groups: tuple[FireGroup, ...]) -> tuple[float, float, bool]:
        odds = self.odds(groups)
        return float(odds.expected_wounds_lost), float(odds.any_status), odds.fires
