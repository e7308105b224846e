"""Sending units to the bench and bringing them back, each time as one undo step."""

from collections.abc import Collection
from functools import partial

from armybuilder.app.editing.arranging import Placement, remove
from armybuilder.app.editing.cursor import Cursor
from armybuilder.engine import edits
from armybuilder.present.editor.bench import name_on_bench
from armybuilder.present.wording import counted
from armybuilder.roster.model import Benched, Roster


def bench(cursor: Cursor) -> None:
    remove(cursor, "Bench", edits.bench_unit)


def returning(cursor: Cursor, unit_ids: Collection[int]) -> list[Placement]:
    def put(unit_id: int, roster: Roster, force_id: int) -> tuple[Roster, int]:
        return edits.field_unit(roster, cursor.report.catalogue, unit_id, force_id), unit_id

    return [
        Placement("Field", name_on_bench(b), b.unit.key, b.faction, partial(put, b.unit.id))
        for b in _benched(cursor, unit_ids)
    ]


def discard(cursor: Cursor, unit_ids: Collection[int]) -> None:
    if gone := _benched(cursor, unit_ids):
        what = name_on_bench(gone[0]) if len(gone) == 1 else counted(len(gone), "unit")
        cursor.document.apply(f"Remove {what}", partial(edits.without_benched, unit_ids=unit_ids))


def _benched(cursor: Cursor, unit_ids: Collection[int]) -> list[Benched]:
    return [each for each in cursor.report.roster.bench if each.unit.id in unit_ids]
