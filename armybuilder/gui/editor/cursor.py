"""What is selected in one list."""

from PySide6.QtCore import QObject, Signal

from armybuilder.app.document import Document
from armybuilder.engine import DetachmentView, UnitView


class Cursor(QObject):
    """Holds an id, so it outlives edits; when that is gone it falls back to the detachment."""

    moved = Signal()

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.document = document
        self.id: int | None = None
        self._force_id: int | None = None

    @property
    def unit(self) -> UnitView | None:
        return None if self.id is None else self.document.report.unit(self.id)

    @property
    def force(self) -> DetachmentView | None:
        """The selected detachment, or that of the selected unit."""
        unit = self.unit
        force_id = unit.force_id if unit else self.id
        return None if force_id is None else self.document.report.force(force_id)

    @property
    def record(self) -> UnitView | DetachmentView | None:
        return self.unit or self.force

    def select(self, record_id: int | None) -> None:
        self.id = record_id
        self.settle()
        self.moved.emit()

    def settle(self) -> None:
        if self.id is not None and self.record is None:
            self.id = self._force_id
            if self.force is None or self.unit:
                self.id = None
        self._force_id = force.id if (force := self.force) else None
