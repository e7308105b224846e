"""The miniatures that a list needs."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any
from weakref import WeakKeyDictionary

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.catalogue.event import name_key
from armybuilder.engine import GearView, Report, UnitView, WeaponView
from armybuilder.files.folders import bundled_folder
from armybuilder.files.parsing import parse_toml
from armybuilder.files.reading import read_bytes
from armybuilder.present.units import models_in_order
from armybuilder.roster.collection import Kind

# A unit's models are slow to work out, and a click changes only one unit.
_kept: WeakKeyDictionary[Catalogue, dict[Hashable, Counter[Kind]]] = WeakKeyDictionary()
_MOST_KEPT = 500


def kinds_by_unit(report: Report) -> dict[UnitView, Counter[Kind]]:
    kept = _kept.setdefault(report.catalogue, {})
    if len(kept) > _MOST_KEPT:
        kept.clear()
    army, found = tuple(setting.selection for setting in report.settings), {}
    for unit in report.units:
        key = army, unit.faction, unit.selection, unit.points, unit.model_count
        if key not in kept:
            kept[key] = _kinds_of(unit)
        found[unit] = kept[key]
    return {unit: kinds for unit, kinds in found.items() if kinds}


def is_modelled(weapon: str) -> bool:
    words, table = set(name_key(weapon).split()), _table()
    return words.isdisjoint(table["not_modelled"]) or not words.isdisjoint(table["modelled"])


def _kinds_of(unit: UnitView) -> Counter[Kind]:
    kinds, for_all = Counter[Kind](), set(_chosen(unit.gear))
    loose = [w for w in unit.loose_weapons if w.name in for_all for _ in range(w.count)]
    for model in models_in_order(unit):
        chosen, count = for_all.union(_chosen(model.gear)), model.count
        # Community data gives a Rapier's gun to the unit, and leaves the carrier unarmed.
        while loose and count and not model.weapons:
            kinds[Kind(model.name, (loose.pop().name,))] += 1
            count -= 1
        kinds[Kind(model.name, _named([w for w in model.weapons if w.name in chosen]))] += count
    kinds.update(Kind(weapon.name) for weapon in loose)
    return +kinds


def _chosen(gear: Iterable[GearView]) -> Iterator[str]:
    for item in gear:
        names = (weapon.name for weapon in item.weapons) if item.chosen else _chosen(item.gear)
        yield from filter(is_modelled, names)


def _named(weapons: Sequence[WeaponView]) -> tuple[str, ...]:
    counts = Counter[str]()
    for weapon in weapons:
        counts[weapon.name] += weapon.count
    return tuple(name if n == 1 else f"{n}x {name}" for name, n in sorted(counts.items()))


@cache
def _table() -> dict[str, Any]:
    return parse_toml(read_bytes(bundled_folder("datasheets") / "community" / "miniatures.toml"))
