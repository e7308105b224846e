"""Bundled units for the tests of the calculator's clients."""

from functools import cache

from armybuilder.firepower.army.choices import weapon_choices
from armybuilder.firepower.army.units import fielded, find_unit, resized
from armybuilder.sources.datasheets import load_bundled

catalogue = cache(load_bundled)


def unit_named(name, models=None):
    report, unit = fielded(catalogue(), find_unit(catalogue(), name))
    return resized(report, unit, models) if models else (report, unit)


def group_named(report, unit_id, heading):
    groups = weapon_choices(report.sheet(unit_id))
    return next(group for name, group in groups if heading in name)
