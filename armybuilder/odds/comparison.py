"""Sets ways of arming a unit side by side against one target."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from statistics import median_low

from armybuilder.odds.assumptions import Shape, shape_of
from armybuilder.odds.calculator.attack import braced
from armybuilder.odds.calculator.odds import Odds
from armybuilder.odds.calculator.strike import strike
from armybuilder.odds.mechanisms import weapon_rules
from armybuilder.odds.orders import FireOrders, Firers, Gun, holding, ready
from armybuilder.odds.profiles import MeleeWeapon, Side, Situation, Target
from armybuilder.odds.rulebook import Rulebook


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
    disarms: bool = False  # some model gives up its last melee weapon for it
    body: Target | None = None  # the whole unit, unless its profile cannot be read
    melee: bool = False  # it is judged by its blows rather than by its shots
    blade: MeleeWeapon | None = None  # the melee weapon in question
    unreadable_guns: tuple[str, ...] = ()  # profiles that were left out, each with the reason
    unreadable_blades: tuple[str, ...] = ()

    @property
    def unreadable(self) -> tuple[str, ...]:
        return self.unreadable_blades if self.melee else self.unreadable_guns

    @property
    def in_melee(self) -> "Loadout":
        return replace(self, melee=True)


@dataclass(frozen=True, slots=True)
class Question:
    target: Target
    situation: Situation = field(default_factory=Situation)
    assumed: Mapping[str, int] = field(default_factory=dict)  # models under each shape, by name
    whole_unit: bool = False  # the rest of the unit attacks too
    charging: bool = False
    engaged: int | None = None
    closing: bool = False  # guns that cannot reach are fired from their own longest range

    def for_loadout(self, loadout: Loadout, rulebook: Rulebook) -> "Question":
        guns = (gun for stack in loadout.firers for gun in stack.guns if self.closing)
        reach = int(max((_reach(gun, rulebook, self.situation) for gun in guns), default=0))
        if not 0 < reach < self.situation.range:
            return self
        return replace(self, situation=replace(self.situation, range=reach))


@dataclass(frozen=True)
class Row:
    loadout: Loadout
    question: Question
    odds: Odds

    @property
    def distribution(self) -> tuple[float, ...]:
        """Of casualties; against a single model, of the Wounds or Hull Points that it loses."""
        odds = self.odds
        return tuple(map(float, odds.casualties if odds.target.models > 1 else odds.wounds_lost))

    @cached_property
    def share(self) -> float:
        """Of the target's Wounds or Hull Points that it loses."""
        return float(self.odds.expected_wounds_lost) / self.odds.line.all_wounds

    @cached_property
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


class Judge:
    """Answers one question for any loadout, each in its own way."""

    def __init__(self, question: Question, rulebook: Rulebook) -> None:
        self._question = question
        self._rulebook = rulebook
        self._orders = FireOrders(question.target, question.situation, question.assumed, rulebook)

    def row(self, loadout: Loadout) -> Row:
        asked, rulebook = self._question, self._rulebook
        if loadout.melee and loadout.body:
            only = None if asked.whole_unit else loadout.blade
            body = replace(
                holding(loadout.body, loadout.blade), statuses=asked.situation.firer_statuses
            )
            side = Side(body, asked.charging, engaged=asked.engaged, only=only)
            side = ready(side, asked.target, rulebook)
            return Row(loadout, asked, strike(side, asked.target, rulebook))
        firers = (*loadout.firers, *(loadout.others if asked.whole_unit else ()))
        groups = () if loadout.melee else self._orders.groups(firers)
        return Row(loadout, asked, self._orders.odds(groups))


def rows_against(loadouts: Iterable[Loadout], question: Question, rulebook: Rulebook) -> list[Row]:
    return [Judge(question.for_loadout(each, rulebook), rulebook).row(each) for each in loadouts]


def compare(loadouts: Iterable[Loadout], question: Question, rulebook: Rulebook) -> list[Row]:
    """What can be taken comes first, and within that the most effective."""
    return sorted(
        rows_against(loadouts, question, rulebook),
        key=lambda row: (
            bool(row.loadout.unavailable),
            -round(row.total, 9),
            -round(float(row.odds.any_status), 9),
            row.loadout.points,
        ),
    )


def shared_range(loadouts: Iterable[Loadout], rulebook: Rulebook) -> int:
    """The usual range, or less so that every option reaches the target."""
    guns = (gun for loadout in loadouts for stack in loadout.firers for gun in stack.guns)
    reaches = (reach for gun in guns if (reach := _reach(gun, rulebook)))
    return max(1, int(min([rulebook.judging.usual_range, *reaches])))


def fighting_range(loadouts: Iterable[Loadout], rulebook: Rulebook) -> int:
    """Where a unit so armed would stand: well back if most of its guns are long, and otherwise
    near enough for most of them.
    """

    def reaches() -> Iterator[float]:
        for loadout in loadouts:
            # A crew's pistols say nothing of where its gun stands.
            longest = [(max(_reach(g, rulebook) for g in s.guns), s.models) for s in loadout.firers]
            most = max((reach for reach, _ in longest), default=0)
            yield from (reach for reach, n in longest if 2 * reach >= most > 0 for _ in range(n))

    judging = rulebook.judging
    reach = median_low(list(reaches()) or [judging.usual_range])
    if reach > judging.static_range:
        return judging.static_range
    return max(1, int(min(reach, judging.usual_range)))


def _reach(gun: Gun, rulebook: Rulebook, situation: Situation | None = None) -> float:
    """As printed; or, in a situation, with whatever standing still adds."""
    bands: list[float] = []
    for weapon in gun.profiles:
        rules = weapon_rules(weapon.rules, rulebook.in_shooting)
        if situation and situation.stationary and not situation.firer_statuses:
            weapon = braced(weapon, rules, rulebook.dice.best_ap)
        bands.append(rules.template.range if rules.template else weapon.range or 0)
    return max(bands)


def needs_whole_unit(loadouts: Iterable[Loadout]) -> bool:
    """One flamer and nineteen rifles can only be compared with the rest of the unit as well."""
    return len({loadout.arming.count for loadout in loadouts if loadout.arming}) > 1


def shapes_in(firers: Iterable[Firers], rulebook: Rulebook) -> list[Shape]:
    weapons = (weapon for stack in firers for gun in stack.guns for weapon in gun.profiles)
    shapes = {shape for weapon in weapons if (shape := shape_of(weapon, rulebook))}
    return sorted(shapes, key=lambda shape: (shape.is_template, shape.usual_models, shape.name))
