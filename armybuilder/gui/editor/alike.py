"""Offers to carry the selected unit's options over to its like."""

from dataclasses import replace

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from armybuilder.app.editing.cursor import Cursor
from armybuilder.engine import edits, evaluate
from armybuilder.gui.widgets.rows.picker import Picker
from armybuilder.gui.widgets.tasks import run_task
from armybuilder.present.editor.alike import spread_name, spread_rows, spread_title
from armybuilder.present.rows import Row


def offer_to_like_units(cursor: Cursor, parent: QWidget, at: QPoint) -> None:
    """To those of them that are selected, if any is, and otherwise to all."""
    report, unit = cursor.report, cursor.unit
    if unit is None:
        return
    alike = [each.id for each in edits.like_units(report, unit)]
    others = [each for each in alike if each in cursor.ids] or alike

    def find(_: object) -> list[Row]:
        own = evaluate(replace(report.roster), report.catalogue)
        return spread_rows(edits.spreads(own, unit.id, others), len(others))

    def take(spread: edits.Spread) -> None:
        cursor.document.apply(f"{spread_name(spread)} (like units)", lambda _: spread.roster)

    def show(rows: list[Row]) -> None:
        if cursor.report is report:
            Picker(parent, spread_title(unit, len(others)), rows, at, take)

    run_task(parent, find, show, title="Comparing like units")
