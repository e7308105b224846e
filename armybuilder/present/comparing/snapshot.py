"""A list's choices by name: the same in any file format, and small enough to keep many of."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from armybuilder.catalogue.event import name_key
from armybuilder.catalogue.numbers import Number
from armybuilder.engine import GearView, Report, UnitView
from armybuilder.formats.bridge.homeward import brought_home


@dataclass(frozen=True, slots=True)
class UnitShot:
    id: int
    name: str
    custom_name: str
    detachment: str
    faction: str
    place: int  # Of its detachment among the list's.
    points: Number
    choices: tuple[tuple[str, int], ...]  # Its models and options, each with its number.


@dataclass(frozen=True)
class Snapshot:
    name: str
    points: Number
    limit: Number | None
    verdict: str
    settings: tuple[tuple[str, tuple[str, ...]], ...]
    units: tuple[UnitShot, ...]
    # The same list on our datasheets, if it has the community's Militia, which is built otherwise.
    at_home: "Snapshot | None" = None

    @cached_property
    def fingerprint(self) -> str:
        """ "7F3A-91C2". Prices, the limit, the player's names and the order play no part in it."""
        if self.at_home:
            return self.at_home.fingerprint
        detachments: dict[int, list[object]] = {}
        for unit in self.units:
            choices = sorted((name_key(name), number) for name, number in unit.choices)
            names = [*map(name_key, (unit.faction, unit.detachment, unit.name))]
            detachments.setdefault(unit.place, []).append((names, choices))
        settings = sorted(name_key(choice) for _, chosen in self.settings for choice in chosen)
        army = sorted(sorted(map(ascii, units)) for units in detachments.values())
        digits = hashlib.sha256(ascii((settings, army)).encode()).hexdigest().upper()
        return f"{digits[:4]}-{digits[4:8]}"


def snapshot_of(report: Report) -> Snapshot:
    units = (
        UnitShot(
            unit.id,
            unit.name,
            unit.custom_name,
            force.name,
            force.faction,
            place,
            unit.points,
            choices,
        )
        for place, force in enumerate(report.forces)
        for unit in force.units
        if (choices := _choices(unit)) or unit.takes_the_field
    )
    settings = tuple((each.name, tuple(sorted(each.chosen))) for each in report.settings)
    home, left_out = brought_home(report) or (None, ())
    at_home = snapshot_of(home) if home and not left_out else None
    return Snapshot(
        report.roster.name,
        report.points,
        report.limit,
        report.verdict,
        settings,
        tuple(units),
        at_home,
    )


def _choices(unit: UnitView) -> tuple[tuple[str, int], ...]:
    found: Counter[str] = Counter()
    alone = len({model.base_name for model in unit.models}) == 1
    for model in unit.models:
        found[model.base_name] += model.count
    for model in unit.models:
        for name, number in _chosen(model.gear, model.count):
            found[name if alone else f"{name} on {model.base_name}"] += number
    for name, number in _chosen(unit.gear, 1):
        found[name] += number
    return tuple(found.items())


def _chosen(held: Iterable[GearView], times: int) -> Iterator[tuple[str, int]]:
    for gear in held:
        if gear.chosen:
            mounts = {weapon.mount for weapon in gear.weapons}
            mount = mounts.pop() if len(mounts) == 1 else ""
            name = gear.name
            is_said = name_key(mount).partition(" ")[0] in name_key(name)
            yield name if is_said else f"{name} ({mount})", gear.count * times
        yield from _chosen(gear.gear, gear.count * times)
