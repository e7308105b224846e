"""Bundled units for the tests of the calculator's clients."""

from armybuilder.odds.army.choices import weapon_choices
from armybuilder.odds.army.units import fielded, find_unit, resized
from tests.lists import bundled


def unit_named(name, models=None):
    report, unit = fielded(bundled(), find_unit(bundled(), name))
    return resized(report, unit, models) if models else (report, unit)


def group_named(report, unit_id, heading):
    groups = weapon_choices(report.sheet(unit_id))
    return next(group for name, group in groups if heading in name)
