"""What a unit is called, the same in the window, on paper and on the phone."""

from collections import Counter

from armybuilder.engine import Report


def unit_numbers(report: Report) -> dict[int, int]:
    """By id, the place in the list of each unit that shares its name with another."""
    names = {unit.id: (unit.name, unit.custom_name) for unit in report.units}
    totals, seen = Counter(names.values()), Counter[tuple[str, str]]()
    numbers = {}
    for unit_id, name in names.items():
        seen[name] += 1
        if totals[name] > 1:
            numbers[unit_id] = seen[name]
    return numbers


def numbered(name: str, number: int | None) -> str:
    return f"{name} #{number}" if number else name


def unit_labels(report: Report) -> dict[int, str]:
    """By id: "Infantry Troop #2", or the name that the player gave it."""
    numbers = unit_numbers(report)
    return {u.id: numbered(u.custom_name or u.name, numbers.get(u.id)) for u in report.units}
