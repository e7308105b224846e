"""Tells the units that take the field from the choices that hold for the whole army."""

from armybuilder.engine import Report, UnitView


def fielded_units(report: Report) -> list[UnitView]:
    return [unit for unit in report.units if unit.takes_the_field]


def army_choices(report: Report) -> list[UnitView]:
    return [*report.settings, *(unit for unit in report.units if not unit.takes_the_field)]
