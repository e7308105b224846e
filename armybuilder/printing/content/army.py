"""Tells the units that take the field from the choices that hold for the whole army."""

from armybuilder.engine import Report, UnitView
from armybuilder.printing.content.gear import all_profiles


def takes_the_field(unit: UnitView) -> bool:
    """Community data lists a Rite of War or a battle size among its units."""
    return bool(unit.unknown or unit.points or unit.model_count or all_profiles(unit))


def fielded_units(report: Report) -> list[UnitView]:
    return [unit for unit in report.units if takes_the_field(unit)]


def army_choices(report: Report) -> list[UnitView]:
    return [*report.settings, *(unit for unit in report.units if not takes_the_field(unit))]
