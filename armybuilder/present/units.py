"""A unit as it is needed in play, with its stacks of models merged."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from msgspec import Struct

from armybuilder.catalogue.info import SUB_TYPE, TRAIT, TYPE, Use
from armybuilder.catalogue.numbers import Number
from armybuilder.engine import ModelView, ProfileView, RuleView, UnitView, WeaponView
from armybuilder.present.gear import all_gear, all_profiles, is_armed, is_blank, profiles_held

_CLASSIC = "classic"  # Rules of an older edition, which only the Reference has.


class ModelLine(Struct, frozen=True):
    name: str
    count: int  # 0 for a profile that the data ties to no model.
    profile: ProfileView
    types: tuple[RuleView, ...] = ()


class Held(Struct, frozen=True):
    """A rule or an item of wargear. `holders` is empty when the whole unit has it."""

    name: str
    count: int
    rule: RuleView | None
    holders: tuple[str, ...]
    paid: bool = False


class Armed(Struct, frozen=True):
    weapon: WeaponView
    holders: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class PlayedUnit:
    """Two that compare equal play alike."""

    name: str
    role: str
    points: Number
    prime: str
    note: str
    model_count: int
    models: tuple[ModelLine, ...]
    weapons: tuple[Armed, ...]
    wargear: tuple[Held, ...]
    rules: tuple[Held, ...]
    traits: tuple[Held, ...]
    remarks: tuple[Held, ...]  # The datasheet's own, such as a transport's Access Points.
    view: UnitView = field(compare=False)


def played(unit: UnitView) -> PlayedUnit:
    rules = _rules(unit)
    return PlayedUnit(
        unit.name,
        unit.role,
        unit.points,
        unit.prime,
        unit.note,
        unit.model_count,
        (*model_lines(models_in_order(unit)), *loose_lines(unit)),
        tuple(Armed(weapon, _carriers(unit, weapon)) for weapon in unit.weapons),
        _wargear(unit),
        tuple(held for held in rules if held.rule and held.rule.kind != TRAIT),
        tuple(held for held in rules if held.rule and held.rule.kind == TRAIT),
        _remarks(unit),
        unit,
    )


def models_in_order(unit: UnitView) -> list[ModelView]:
    """As the datasheet has them, whichever the player armed first."""
    places = {key: place for place, key in enumerate(unit.option_keys)}
    return sorted(unit.models, key=lambda model: places.get(model.path[0], 0) if model.path else 0)


def rules_of(unit: UnitView) -> list[RuleView]:
    written_as_profiles = [_as_rule(p) for p in all_profiles(unit) if p.use is Use.OTHER]
    return [rule for rule in (*unit.all_rules, *written_as_profiles) if rule.kind != _CLASSIC]


def stats_of(unit: UnitView, model: ModelView | None) -> dict[str, str]:
    """Community data may put a model's profile on an item of its, or on its unit."""
    own = profiles_held(model) if model else []
    shared = sorted(profiles_held(unit), key=lambda p: not model or p.name != model.name)
    found = (profile for profile in (*own, *shared) if profile.use is Use.MODEL)
    return next((profile.by_heading for profile in found), {})


def type_names(unit: UnitView) -> list[str]:
    """Its models' types and sub-types, whether they are rules or words in a column."""
    names = [rule.name for rule in unit.all_rules if rule.kind in (TYPE, SUB_TYPE)]
    for model in unit.models or [None]:
        names += map(str.strip, re.split(r"[(),]", stats_of(unit, model).get("Type", "")))
    return [name for name in dict.fromkeys(names) if name]


def weapon_traits(unit: UnitView) -> list[str]:
    stats = (stat for weapon in unit.weapons for each in weapon.profiles for stat in each.stats)
    listed = (stat.value for stat in stats if stat.name == "Traits")
    return list(dict.fromkeys(name.strip() for names in listed for name in names.split(",")))


def _as_rule(profile: ProfileView) -> RuleView:
    """A profile of neither a model nor a weapon, such as a row of a damage track."""
    text = "; ".join(f"**{s.name}:** {s.value}" for s in profile.stats if not is_blank(s.value))
    kind = profile.type_name.casefold()
    return RuleView("", profile.name, profile.name, kind, "", "", text, profile.source)


def model_lines(models: Iterable[ModelView]) -> list[ModelLine]:
    counts: Counter[tuple[str, ProfileView, tuple[RuleView, ...]]] = Counter()
    for model in models:
        own = [profile for profile in profiles_held(model) if profile.use is Use.MODEL]
        types = tuple(rule for rule in model.rules if rule.kind in (TYPE, SUB_TYPE))
        for profile in dict.fromkeys(own):
            renamed = len(own) == 1 and profile.name == model.base_name
            counts[model.name if renamed else profile.name, profile, types] += model.count
    return [ModelLine(name, n, profile, types) for (name, profile, types), n in counts.items()]


def loose_lines(unit: UnitView) -> list[ModelLine]:
    """The profiles that the data ties to no model."""
    tied = {profile for model in unit.models for profile in profiles_held(model)}
    loose = (p for p in profiles_held(unit) if p.use is Use.MODEL and p not in tied)
    return [ModelLine(profile.name, 0, profile) for profile in dict.fromkeys(loose)]


def _holders(unit: UnitView, models: Iterable[ModelView]) -> tuple[str, ...]:
    names = tuple(dict.fromkeys(model.name for model in models))
    return () if set(names) == {model.name for model in unit.models} else names


def _carriers(unit: UnitView, weapon: WeaponView) -> tuple[str, ...]:
    return bearers(
        unit,
        [m for m in unit.models if any(each.profiles == weapon.profiles for each in m.weapons)],
    )


def bearers(unit: UnitView, models: list[ModelView]) -> tuple[str, ...]:
    """The rank and file go without saying: the count tells how many of them have an item."""
    if not models:
        return ()
    counts: Counter[str] = Counter()
    for model in unit.models:
        counts[model.name] += model.count
    names = _holders(unit, models)
    return () if len(names) == 1 and 2 * counts[names[0]] > unit.model_count else names


def _remarks(unit: UnitView) -> tuple[Held, ...]:
    models: dict[str, list[ModelView]] = {remark: [] for remark in unit.remarks}
    for model in unit.models:
        for remark in model.remarks:
            models.setdefault(remark, []).append(model)
    return tuple(
        Held(remark, 1, None, _holders(unit, some) if some else ())
        for remark, some in models.items()
    )


def _wargear(unit: UnitView) -> tuple[Held, ...]:
    counts: Counter[str] = Counter()
    rules: dict[str, RuleView | None] = {}
    models: dict[str, list[ModelView]] = {}
    paid = set()
    for model in (None, *unit.models):
        gear = (item for item in (model or unit).gear if not item.prime)
        for item, count in all_gear(gear, model.count if model else 1):
            texts = [*item.rules, *(_as_rule(p) for p in item.profiles if p.use is Use.OTHER)]
            if item.prime or is_armed(item) or (item.gear and not texts):
                continue
            counts[item.name] += count
            paid.update([item.name] if item.points else [])
            rules[item.name] = next(
                (r for r in texts if r.kind != _CLASSIC and _same(r, item.name)), None
            )
            models.setdefault(item.name, []).extend([model] if model else [])
    return tuple(
        Held(
            name,
            count,
            rules[name],
            bearers(unit, models[name]),
            name in paid,
        )
        for name, count in counts.items()
    )


def _rules(unit: UnitView) -> list[Held]:
    everyone = dict.fromkeys(_own_rules(unit))
    models: dict[RuleView, list[ModelView]] = {rule: [] for rule in everyone}
    for model in unit.models:
        for rule in _own_rules(model):
            if rule not in everyone:
                models.setdefault(rule, []).append(model)
    return [
        Held(rule.name, 0, rule, _holders(unit, holders))
        for rule, holders in models.items()
        if rule.kind != _CLASSIC
    ]


def _own_rules(holder: UnitView | ModelView) -> Iterator[RuleView]:
    """Leaves out what is named elsewhere: types, wargear itself and the rules of weapons."""
    yield from (rule for rule in holder.rules if rule.kind not in (TYPE, SUB_TYPE))
    yield from (_as_rule(profile) for profile in holder.profiles if profile.use is Use.OTHER)
    for item, _ in all_gear(holder.gear):
        brought = [_as_rule(profile) for profile in item.profiles if profile.use is Use.OTHER]
        if not any(profile.use is Use.WEAPON for profile in item.profiles):
            brought += item.rules
        yield from (rule for rule in brought if not _same(rule, item.name))


def _same(rule: RuleView, name: str) -> bool:
    return rule.name.casefold() == name.casefold()
