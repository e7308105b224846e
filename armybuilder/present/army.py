"""Tells the units that take the field from the choices that hold for the whole army."""

from armybuilder.engine import Report, RuleView, UnitView
from armybuilder.present.units import rules_of


def army_choices(report: Report) -> list[UnitView]:
    return [*report.settings, *(unit for unit in report.units if not unit.takes_the_field)]


def army_rules(report: Report) -> list[RuleView]:
    """Those of the army-wide choices and of the detachments."""
    rules = [rule for choice in army_choices(report) for rule in rules_of(choice)]
    return rules + [rule for force in report.forces for rule in force.rules]
