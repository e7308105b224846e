"""Works out what a click would show while the pointer rests, so that the click only paints.

All of it goes into caches that the click would fill anyway: nothing depends on its being done.
"""

from collections.abc import Iterator

from armybuilder.app.editing import arranging
from armybuilder.app.editing.cursor import Cursor
from armybuilder.engine import Report, UnitOffer, edits
from armybuilder.gui.editor.army.pane import ArmyPane
from armybuilder.gui.editor.detail import DetailPane
from armybuilder.gui.widgets.rows.view import RowList
from armybuilder.gui.widgets.spare_time import SpareTime
from armybuilder.present.editor.choices import picks_of
from armybuilder.present.rows import Row

# Long enough that a pointer passing over a row sets nothing to work.
_REST_MS = 50


class Rehearser:
    def __init__(self, cursor: Cursor, offers: RowList, army: ArmyPane, detail: DetailPane) -> None:
        self._cursor, self._army, self._detail = cursor, army, detail
        self._work = work = SpareTime(army, _REST_MS, lambda: cursor.document.is_typed_in)
        offers.pointed_at.connect(lambda row: work.start(self._adding(row)))
        army.view.pointed_at.connect(lambda row: work.start(self._selecting(row)))
        detail.foreseen.connect(lambda report: work.start(self._showing(report, cursor.id or 0)))

    def stop(self) -> None:
        self._work.stop()

    def _adding(self, row: Row | None) -> Iterator[object]:
        if row and isinstance(row.value, UnitOffer):
            unit_id = edits.next_id(self._cursor.report.roster)
            if report := arranging.with_unit_added(self._cursor, row.value):
                yield report
                yield from self._showing(report, unit_id)

    def _selecting(self, row: Row | None) -> Iterator[object]:
        if row and isinstance(row.key, int) and row.key != self._cursor.id:
            yield from self._detail.sheet.rehearse(self._cursor.report, row.key)

    def _showing(self, report: Report, unit_id: int) -> Iterator[object]:
        yield report.problems
        yield picks_of(report)
        yield from self._army.rehearse(report)
        yield from self._detail.sheet.rehearse(report, unit_id)
