"""Units as they come, each added to a list that exists only to hold it."""

from collections.abc import Sequence

from armybuilder.catalogue.catalogue import Catalogue, Faction
from armybuilder.catalogue.definitions import Option
from armybuilder.engine import Report, UnitView, edits, evaluate
from armybuilder.files.errors import InputError, closest_is


def units_as_they_come(
    catalogue: Catalogue, names: Sequence[str], faction_id: str | None
) -> list[UnitView]:
    """Without a faction, each comes from the first that has a unit of its name."""
    if not names:
        raise InputError("name at least one unit to print")
    return [_added(catalogue, *_find(catalogue, name, faction_id)) for name in names]


def _find(catalogue: Catalogue, name: str, faction_id: str | None) -> tuple[Faction, Option]:
    known = []
    playable = [faction for faction in catalogue.factions.values() if faction.playable]
    for faction in [catalogue.factions[faction_id]] if faction_id else playable:
        for option in faction.options.values():
            if option.entry.setting:
                continue
            if option.entry.name.casefold() == name.strip().casefold():
                return faction, option
            known.append(option.entry.name)
    raise InputError(f'{catalogue.info.name} has no unit "{name}"{closest_is(name, known)}')


def _added(catalogue: Catalogue, faction: Faction, option: Option) -> UnitView:
    if found := unit_alone(catalogue, faction.id, option.key):
        return found[1]
    raise InputError(f"{faction.name} has no detachment that could hold {option.entry.name}")


def unit_alone(catalogue: Catalogue, faction_id: str, key: str) -> tuple[Report, UnitView] | None:
    roster = edits.add_primary(edits.new_roster(catalogue, "", None, faction_id), catalogue)
    forces = evaluate(roster, catalogue).forces
    if not forces or (force_id := forces[-1].id) is None:
        return None
    report = evaluate(edits.add_unit(roster, catalogue, force_id, key), catalogue)
    unit = report.unit(edits.next_id(roster))
    return (report, unit) if unit else None
