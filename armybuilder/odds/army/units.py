"""Any unit in the data, as it comes: to shoot with, or to shoot at."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.catalogue.queries import UPGRADE
from armybuilder.engine import Choice, Report, UnitView, edits, evaluate, walk_controls
from armybuilder.files.errors import InputError, closest_is
from armybuilder.odds.army.loadouts import as_target
from armybuilder.odds.profiles import Target
from armybuilder.odds.reading import typed_target
from armybuilder.odds.rulebook import Rulebook


@dataclass(frozen=True, slots=True)
class DataUnit:
    name: str
    faction_id: str
    key: str


def units_of(catalogue: Catalogue, faction_id: str) -> list[DataUnit]:
    units = {
        option.entry.name: DataUnit(option.entry.name, faction_id, option.key)
        for option in catalogue.factions[faction_id].options.values()
        if not option.entry.setting and option.entry.type != UPGRADE
    }
    return [units[name] for name in sorted(units, key=str.casefold)]


def find_unit(catalogue: Catalogue, name: str) -> DataUnit:
    """The first faction's that has one of this name."""
    names: set[str] = set()
    for faction in catalogue.factions.values():
        for unit in units_of(catalogue, faction.id) if faction.playable else ():
            if unit.name.casefold() == name.strip().casefold():
                return unit
            names.add(unit.name)
    advice = closest_is(name, sorted(names))
    raise InputError(f'{catalogue.info.name} has no unit "{name}"{advice}')


def fielded(catalogue: Catalogue, unit: DataUnit) -> tuple[Report, UnitView]:
    """The unit with its default models and wargear, alone in a list of its own."""
    roster = edits.new_roster(catalogue, unit.name, faction_id=unit.faction_id)
    roster = edits.add_primary(roster, catalogue)
    forces = evaluate(roster, catalogue).forces
    if not forces or forces[-1].id is None:
        raise InputError(f"the data has no detachment to hold {unit.name}")
    unit_id = edits.next_id(roster)
    report = evaluate(edits.add_unit(roster, catalogue, forces[-1].id, unit.key), catalogue)
    view = report.unit(unit_id)
    if view is None:
        raise InputError(f"{unit.name} cannot be fielded alone")
    return report, view


def resized(report: Report, unit: UnitView, models: int) -> tuple[Report, UnitView]:
    """Adds or removes the first kind of model that can bring the unit to this size."""
    if models == unit.model_count:
        return report, unit
    for choice in walk_controls(report.sheet(unit.id)):
        if isinstance(choice, Choice) and choice.is_model and choice.count:
            each = _with_count(report, unit, choice, choice.count + 1)[1].model_count
            more, odd = divmod(models - unit.model_count, max(1, each - unit.model_count))
            count = choice.count + more
            if not odd and max(1, choice.least) <= count <= (choice.most or count):
                return _with_count(report, unit, choice, count)
    raise InputError(f"{unit.name} cannot have {models} models")


def _with_count(
    report: Report, unit: UnitView, choice: Choice, count: int
) -> tuple[Report, UnitView]:
    roster = edits.set_count(report.roster, report.catalogue, unit.id, choice.path, count)
    changed = evaluate(roster, report.catalogue)
    return changed, next(each for each in changed.units if each.id == unit.id)


def find_target(
    catalogue: Catalogue, text: str, rulebook: Rulebook, elsewhere: Iterable[Catalogue] = ()
) -> Target:
    """By a preset's key or name, typed values, or the name of a unit here or `elsewhere`."""
    if "=" in text:
        return typed_target(text, rulebook)
    for key, preset in rulebook.targets.items():
        if text.strip().casefold() in (key.casefold(), preset.name.casefold()):
            return preset
    try:
        unit = find_unit(catalogue, text)
    except InputError as error:
        for other in elsewhere:
            with suppress(InputError):
                return as_target(*fielded(other, find_unit(other, text)), rulebook)
        if advice := closest_is(text, rulebook.targets):
            raise InputError(f'there is no target "{text}"{advice}') from None
        raise InputError(f"{error.cause}. Preset targets: {', '.join(rulebook.targets)}") from None
    return as_target(*fielded(catalogue, unit), rulebook)
