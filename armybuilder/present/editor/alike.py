"""What can be carried over from one unit to its like."""

from collections.abc import Iterable

from armybuilder.catalogue.numbers import signed
from armybuilder.engine import UnitView
from armybuilder.engine.edits import Spread
from armybuilder.present.rows import Cell, Row, remark
from armybuilder.present.wording import counted, dotted


def spread_title(unit: UnitView, others: int) -> str:
    return f"From this {unit.name} to {counted(others, 'other')}" if others else unit.name


def spread_rows(spreads: Iterable[Spread], others: int) -> list[Row]:
    """Each has a Spread for a value."""
    if not others:
        return [remark("The army has no other unit of this kind.")]
    rows = [
        Row(
            place,
            spread_name(each),
            dotted(each.holder, f"changes {counted(each.changed, 'unit')}", *each.new_problems[:1]),
            icon="warning" if each.new_problems else "",
            icon_tone="warning",
            cells=(Cell(signed(each.price)),),
            value=each,
        )
        for place, each in enumerate(spreads)
    ]
    rows.sort(key=lambda row: bool(row.value.option))
    return rows or [remark("They have all that this one has, as far as they may.")]


def spread_name(spread: Spread) -> str:
    if not spread.option:
        return "Arm them all as this one"
    if spread.count > 1:
        return f"{spread.count} × {spread.option}"
    return f"{'Take' if spread.count else 'Remove'} {spread.option}"
