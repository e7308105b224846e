"""What is selected in one list."""

from collections.abc import Callable, Collection
from typing import Literal

from armybuilder.app.document import Document
from armybuilder.engine import DetachmentView, Report, SettingView, UnitView
from armybuilder.present.editor.army import listed_units
from armybuilder.present.wording import brief, counted, title_of
from armybuilder.roster.model import Roster

ListPage = Literal["overview", "ledger"]


class Cursor:
    """Holds an id, so it outlives edits; when that is gone it falls back to the detachment.

    `changed` is called once for each edit or move, which is all that a window need listen for.
    """

    def __init__(self, document: Document, changed: Callable[[], object]) -> None:
        self.document, self._changed = document, changed
        report = document.report
        first_force = next((force.id for force in report.detachments), None)
        self.id = next((unit.id for unit in report.units if unit.model_count), first_force)
        self._others: frozenset[int] = frozenset()
        self.page: ListPage = "overview"  # Describes the whole list while nothing is selected.
        self._force_id = force.id if (force := self.force) else None
        document.subscribe(self._settle)

    @property
    def report(self) -> Report:
        return self.document.report

    @property
    def unit(self) -> UnitView | None:
        return None if self.id is None else self.report.unit(self.id)

    @property
    def units(self) -> list[UnitView]:
        """Every unit that is selected, in the order of the Army pane. No setting is one."""
        ids = {self.id, *self._others}
        return [unit for unit in listed_units(self.report) if unit.id in ids]

    @property
    def ids(self) -> frozenset[int]:
        return self._others if self.id is None else self._others | {self.id}

    @property
    def force(self) -> DetachmentView | None:
        """The selected detachment, or that of the selected unit."""
        unit = self.unit
        force_id = unit.force_id if unit else self.id
        return None if force_id is None else self.report.force(force_id)

    @property
    def record(self) -> UnitView | DetachmentView | None:
        return self.unit or self.force

    @property
    def title(self) -> str:
        if len(self.ids) > 1:
            return counted(len(self.ids), "unit")
        return brief(title_of(record)) if (record := self.record) else ""

    @property
    def faction_id(self) -> str:
        """That of the selected detachment, or else the army's."""
        return next((force.faction_id for force in (self.force, *self.report.forces) if force), "")

    @property
    def movable(self) -> bool:
        """Settings, and the force that stands for the army, stay where they are."""
        record = self.record
        if isinstance(record, DetachmentView):
            return not record.is_army or record.id != self.report.forces[0].id
        return record is not None and not isinstance(record, SettingView)

    def select(self, record_id: int | None, others: Collection[int] = ()) -> None:
        """`others` are units to select with it, while the sheet shows this one."""
        self.document.end_run()
        if (wanted := (record_id, frozenset(others))) != (self.id, self._others):
            self.id, self._others = wanted
            self._settle()

    def show_page(self, page: ListPage) -> None:
        self.document.end_run()
        self.id, self.page = None, page
        self._settle()

    def commit(
        self, label: str, roster: Roster, selected: int | None, others: Collection[int] = ()
    ) -> None:
        """An edit that also moves the selection, as one change."""
        before = self.id, self._others
        self.id, self._others = selected, frozenset(others)
        if not self.document.apply(label, lambda _: roster):
            self.id, self._others = before
            self._settle()

    def _settle(self) -> None:
        if self.id is not None and self.record is None and not self.document.refusal:
            self.id = self._force_id
            if self.force is None or self.unit:
                self.id = None
        if self._others:
            left = (each for each in self._others if self.unit and self.report.unit(each))
            self._others = frozenset(left)
        self._force_id = force.id if (force := self.force) else None
        self._changed()
