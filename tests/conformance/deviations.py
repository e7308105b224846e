"""The faults of New Recruit, and of the suite's adapter for it, that are not copied.

Each deviation puts right a single value of New Recruit's expectation, and only one that shows the
fault described. All the rest is still checked.
"""

import re
from decimal import Decimal

from armybuilder.engine import Breach
from tests.conformance.case_data import elements

LOST_NUMBER = "New Recruit loses a name that was set to a number when it appends to it"
FLOAT_NOISE = "New Recruit adds costs in floating point, and we add them exactly"
STALE_PAGE = "the adapter reads a page from before its modifiers"
HIDDEN_FORCE = "New Recruit passes a force that the data hides"
NO_FORCES = "New Recruit passes a list with no forces"
MISPLACED = "New Recruit passes a force that lies outside the one that offers it"
DROPPED = {
    "publications": "the adapter misses a force's publications",
    "customNotes": "New Recruit has no control for notes on a force or a slot",
    "customName": "New Recruit has no control for naming a slot",
}


def stricter(fault, reasons):
    """Whether this is an error that New Recruit never raises. Adds why to the set `reasons`."""
    if fault.breach is Breach.STRUCTURE:
        reasons.add(MISPLACED if fault.node.record else NO_FORCES)
    elif fault.breach is Breach.HIDDEN and not fault.node.root:
        reasons.add(HIDDEN_FORCE)
    else:
        return False
    return True


def without_faults(setup, theirs, base, reasons):
    """New Recruit's expectation, less its known faults. Adds why to the set `reasons`."""

    def mended(key, value, base_value):
        if fault := _fault_in(setup, base, key, value, base_value):
            reasons.add(fault[0])
            return fault[1]
        if isinstance(value, dict):
            others = base_value if isinstance(base_value, dict) else {}
            return {name: mended(name, item, others.get(name)) for name, item in value.items()}
        if isinstance(value, list):
            alike = isinstance(base_value, list) and len(base_value) == len(value)
            return [mended("", item, alike and base_value[at]) for at, item in enumerate(value)]
        return value

    expected = mended("", theirs, base)
    if "errors" in theirs:
        expected["errors"] = [e for e in theirs["errors"] if not _over_by_noise(setup, e, theirs)]
    return expected


def _fault_in(setup, base, key, value, base_value):
    """The reason and the right value, if this one shows a known fault."""
    modifiers = list(elements(setup, "modifiers")) if key in ("name", "page") else []
    if key == "value" and (exact := _without_noise(value)) is not None:
        return FLOAT_NOISE, str(exact)
    if key in DROPPED and base_value and not value:
        return DROPPED[key], base_value
    if key == "name":
        for number in (each.get("value", "") for each in modifiers if each.get("type") == "set"):
            if re.fullmatch(r"-?[\d.]+", number) and repr(f"{number} {value}") in repr(base):
                return LOST_NUMBER, f"{number} {value}"
    if key == "page" and base_value and any(each.get("field") == "page" for each in modifiers):
        if value != base_value and (not value or f"'page': {value!r}" in repr(setup)):
            return STALE_PAGE, base_value
    return None


def _without_noise(value):
    if not re.fullmatch(r"-?\d+\.\d{12,}", value):
        return None
    exact = round(Decimal(value), 9)
    return exact if abs(exact - Decimal(value)) < Decimal("1e-12") else None


def _over_by_noise(setup, error, theirs):
    return any(
        error == {"on": "roster", "from": f"costLimits/{cost_type['id']}"}
        and cost.get("typeId") == cost_type["id"]
        and _without_noise(cost.get("value", "")) == Decimal(cost_type["defaultCostLimit"])
        for cost_type in elements(setup, "costTypes")
        if cost_type.get("defaultCostLimit")
        for cost in theirs.get("costs", ())
    )
