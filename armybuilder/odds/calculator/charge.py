"""The chance that a charge reaches its target."""

import math
from fractions import Fraction
from typing import NamedTuple

from armybuilder.odds.calculator.line import line_of
from armybuilder.odds.meanings import ModelMechanism
from armybuilder.odds.profiles import Side
from armybuilder.odds.rulebook import Rulebook


class ChargeOdds(NamedTuple):
    chance: Fraction
    set_up: int = 0  # inches
    needed: int = 0  # on the highest die; 1 or less cannot fail
    why_not: str = ""


def charge(side: Side, distance: float, rulebook: Rulebook) -> ChargeOdds:
    """Over open ground, with no casualties from a Volley. The slowest model sets the pace."""
    rules, unit = rulebook.melee.charge, side.unit
    line = line_of(unit, rulebook, melee=True)
    barred = [status for status in unit.statuses if status in rules.barred_by]
    if unit.is_vehicle or not all(kind.movement for kind in line.kinds):
        return ChargeOdds(Fraction(0), why_not="it cannot charge")
    if barred:
        return ChargeOdds(Fraction(0), why_not=f"it is {barred[0]}")
    if distance > rules.furthest:
        return ChargeOdds(Fraction(0), why_not=f'no charge is declared past {rules.furthest}"')
    nimble = not line.has(ModelMechanism.SLOW_SET_UP)
    pace = min(kind.movement + kind.initiative * nimble for kind in line.kinds)
    set_up = max((inches for least, inches in rules.set_up.items() if pace >= least), default=0)
    if side.disordered or unit.statuses:
        set_up = 0
    bonus = min(each.values.get(ModelMechanism.CHARGES_FURTHER, 0) for each in line.kind_rules)
    needed = math.ceil(distance - set_up) - bonus
    too_low = Fraction(min(max(needed - 1, 0), 6), 6)
    return ChargeOdds(1 - too_low**rules.dice, set_up, needed)
