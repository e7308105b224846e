"""Reads weapons and targets from characteristics as the data prints them."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from armybuilder.files.errors import InputError, nearest
from armybuilder.odds.mechanisms import model_rules
from armybuilder.odds.profiles import Armour, Target, Weapon
from armybuilder.odds.rulebook import (
    Columns,
    ModelMechanism,
    Rulebook,
    target_fault,
    whole_number,
)

Stats = Mapping[str, str]  # by heading

_NOTHING = ("", "-", "–", "—")
_MOST_FIREPOWER = 30
_RANGE = re.compile(r'(?:(>?)\s*([0-9]{1,3})"?\s*[-–]\s*|(<)\s*)?([0-9]{1,4})"?')
_HAIR = 0.001  # keeps ">30" and "<15" from including 30 and 15


@dataclass(frozen=True, slots=True)
class Models:
    """Models of one profile, with their types, sub-types and special rules."""

    count: int
    stats: Stats
    rules: tuple[str, ...]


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


def types_in(stats: Stats, columns: Columns) -> tuple[str, ...]:
    """Reads "Vehicle (Flyer, Transport)"."""
    names = (name.strip() for name in re.split(r"[(),]", _text(stats, columns.type)))
    return tuple(name for name in names if name not in _NOTHING)


def target_from(name: str, kinds: Sequence[Models], rulebook: Rulebook) -> Target:
    """Every model is taken to be like the commonest; of a squadron, one vehicle is shot at."""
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
    columns = rulebook.columns
    by_toughness: Counter[int] = Counter()
    for kind in kinds:
        by_toughness[number(kind.stats, columns.toughness) or 0] += kind.count
    toughness = max(by_toughness, key=lambda value: (by_toughness[value], value))
    usual = max(kinds, key=lambda kind: kind.count)
    leaders = [kind for kind in kinds if ModelMechanism.LEADS in model_rules(kind.rules, rulebook)]

    def nerve(headings: Sequence[str]) -> int:
        def values(among: Sequence[Models]) -> list[int]:
            return [value for kind in among if (value := number(kind.stats, headings)) is not None]

        return max([min(values(kinds), default=Target("").leadership), *values(leaders)])

    wounds = number(usual.stats, columns.wounds)
    return Target(
        name,
        wounds=1 if wounds is None else wounds,
        models=sum(kind.count for kind in kinds),
        toughness=toughness,
        save=number(usual.stats, columns.save),
        invulnerable=number(usual.stats, columns.invulnerable),
        leadership=nerve(columns.leadership),
        cool=nerve(columns.cool),
        rules=usual.rules,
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
    )
