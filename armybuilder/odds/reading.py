"""Reads weapons and targets from characteristics as the data prints them."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from armybuilder.files.errors import InputError, nearest
from armybuilder.odds.calculator.line import UNHURT, line_of
from armybuilder.odds.modifiers import MODIFIED
from armybuilder.odds.profiles import Armour, MeleeWeapon, Target, Weapon
from armybuilder.odds.rulebook import Columns, Rulebook, target_fault, weapon_fault, whole_number

Stats = Mapping[str, str]  # by heading

_NOTHING = ("", "-", "–", "—")
_MOST_FIREPOWER = 30
_CHARACTERISTICS = (
    *("toughness", "wounds", "leadership", "cool", "willpower"),
    *("movement", "weapon_skill", "strength", "initiative", "attacks"),
)
_RANGE = re.compile(r'(?:(>?)\s*([0-9]{1,3})"?\s*[-–]\s*|(<)\s*)?([0-9]{1,4})"?')
_HAIR = 0.001  # keeps ">30" and "<15" from including 30 and 15


@dataclass(frozen=True, slots=True)
class Models:
    """Models of one profile, with their types, sub-types and special rules."""

    count: int
    stats: Stats
    rules: tuple[str, ...]
    traits: tuple[str, ...] = ()
    name: str = ""
    weapons: tuple[MeleeWeapon, ...] = ()


def number(stats: Stats, headings: Sequence[str]) -> int | None:
    """None for a dash or a missing heading. Raises InputError for anything but a number."""
    heading = next((heading for heading in headings if heading in stats), None)
    if heading is None or stats[heading].strip() in _NOTHING:
        return None
    value = whole_number(stats[heading])
    if value is None:
        raise InputError(f'{heading} "{stats[heading]}" is not a plain number')
    return value


def weapon_from(name: str, stats: Stats, columns: Columns) -> Weapon:
    nearest_range, reach = _range_band(_text(stats, columns.range))
    firepower = number(stats, columns.firepower) or 0
    if firepower > _MOST_FIREPOWER:
        raise InputError(f"more than {_MOST_FIREPOWER} shots")
    return Weapon(
        name,
        reach,
        firepower,
        number(stats, columns.strength),
        number(stats, columns.ap),
        number(stats, columns.damage) or 0,
        _rules_in(_text(stats, columns.weapon_rules)),
        nearest_range,
    )


def melee_weapon_from(name: str, stats: Stats, columns: Columns) -> MeleeWeapon:
    texts = [_text(stats, getattr(columns, column)) for column in MODIFIED]
    for text, (column, own) in zip(texts, MODIFIED.items(), strict=True):
        if text.isalpha() and text.upper() not in getattr(columns, own):
            raise InputError(f'{getattr(columns, column)[0]} "{text}" is not understood')
    weapon = MeleeWeapon(
        name,
        texts[0],
        texts[1],
        texts[2],
        number(stats, columns.ap),
        number(stats, columns.damage) or 0,
        _rules_in(_text(stats, columns.weapon_rules)),
    )
    if fault := weapon_fault(weapon):
        raise InputError(fault)
    return weapon


def types_in(stats: Stats, columns: Columns) -> tuple[str, ...]:
    """Reads "Vehicle (Flyer, Transport)"."""
    names = (name.strip() for name in re.split(r"[(),]", _text(stats, columns.type)))
    return tuple(name for name in names if name not in _NOTHING)


def target_from(name: str, kinds: Sequence[Models], rulebook: Rulebook) -> Target:
    """Of a squadron, one vehicle is attacked."""
    columns = rulebook.columns
    troops = [kind for kind in kinds if number(kind.stats, columns.toughness)]
    vehicles = [kind for kind in kinds if number(kind.stats, columns.hull_points)]
    if troops:
        target = _troops(name, troops, rulebook)
    elif vehicles:
        target = _vehicle(name, max(vehicles, key=lambda kind: kind.count), columns)
    else:
        raise InputError(f"{name} has neither {columns.toughness[0]} nor {columns.hull_points[0]}")
    if fault := target_fault(target):
        raise InputError(fault)
    return target


def typed_target(text: str, rulebook: Rulebook) -> Target:
    """Reads "models=10, T=4, W=1, SAV=3+, Heavy": values by heading, and names of rules."""
    columns = rulebook.columns
    readable = (
        *("models", *columns.toughness, *columns.wounds, *columns.save, *columns.invulnerable),
        *(*columns.leadership, *columns.cool, *columns.hull_points),
        *(*columns.front, *columns.side, *columns.rear),
        *(*columns.movement, *columns.weapon_skill, *columns.melee_strength),
        *(*columns.initiative, *columns.attacks, *columns.willpower),
    )
    headings = {heading.casefold(): heading for heading in readable}
    stats, rules = {}, []
    for part in filter(None, map(str.strip, text.split(","))):
        key, equals, value = (piece.strip() for piece in part.partition("="))
        if not equals:
            rules.append(part)
        elif key.casefold() in headings:
            stats[headings[key.casefold()]] = value
        else:
            guess = nearest(key, readable)
            advice = f'closest is "{guess}"' if guess else f"use {', '.join(readable)}"
            raise InputError(f'a target has no "{key}"; {advice}')
    count = number(stats, ["models"])
    if count not in (None, 1) and number(stats, columns.hull_points):
        raise InputError("a vehicle target is one model")
    kind = Models(1 if count is None else count, stats, tuple(rules))
    return target_from("Typed target", [kind], rulebook)


def _text(stats: Stats, headings: Sequence[str]) -> str:
    return next((stats[heading].strip() for heading in headings if heading in stats), "")


def _rules_in(text: str) -> tuple[str, ...]:
    # Community data has both a full stop for a comma and a bracket left open.
    names = (name.strip() for name in re.split(r",(?![^()]*\))|\.\s", text))
    return tuple(name for name in names if name not in _NOTHING)


def _range_band(text: str) -> tuple[float, float | None]:
    """Reads 36, 15-30, <15 and >30-45. A word, such as Template, leaves the range to a rule."""
    if not any(character.isdigit() for character in text):
        return 0, None
    band = _RANGE.fullmatch(text)
    if band is None:
        raise InputError(f'the range "{text}" is not understood')
    over, start, under, end = band.groups()
    return int(start or 0) + (_HAIR if over else 0), int(end) - (_HAIR if under else 0)


def _troops(name: str, kinds: Sequence[Models], rulebook: Rulebook) -> Target:
    counts: Counter[Target] = Counter()
    for kind in kinds:
        counts[_model(kind, rulebook.columns)] += kind.count
    each = tuple(replace(model, models=count) for model, count in counts.items())
    usual = max(each, key=lambda kind: kind.models)
    if len(each) == 1 or any(map(target_fault, each)):
        return replace(next(filter(target_fault, each), usual), name=name)
    unit = replace(usual, name=name, models=counts.total(), kinds=each)
    line = line_of(unit, rulebook)
    return replace(
        unit,
        toughness=line.toughness(UNHURT),
        leadership=line.nerve(UNHURT, lambda kind: kind.leadership),
        cool=line.nerve(UNHURT, lambda kind: kind.cool),
    )


def _model(kind: Models, columns: Columns) -> Target:
    """A characteristic that is not given keeps its usual value; a dash is none of it."""
    stats = kind.stats
    values: dict[str, Any] = {
        field: number(stats, headings) or 0
        for field in _CHARACTERISTICS
        for headings in [getattr(columns, "melee_strength" if field == "strength" else field)]
        if not stats.keys().isdisjoint(headings)
    }
    return Target(
        kind.name,
        save=number(stats, columns.save),
        invulnerable=number(stats, columns.invulnerable),
        rules=kind.rules,
        traits=kind.traits,
        melee_weapons=tuple(dict.fromkeys(kind.weapons)),
        **values,
    )


def _vehicle(name: str, kind: Models, columns: Columns) -> Target:
    front = number(kind.stats, columns.front)
    if front is None:
        raise InputError(f"{name} has no {columns.front[0]} armour")
    side = number(kind.stats, columns.side) or front
    return Target(
        name,
        wounds=number(kind.stats, columns.hull_points) or 1,
        armour=Armour(front, side, number(kind.stats, columns.rear) or side),
        invulnerable=number(kind.stats, columns.invulnerable),
        rules=kind.rules,
        traits=kind.traits,
    )
