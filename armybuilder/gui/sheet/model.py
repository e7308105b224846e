"""The sheet as a screen reader finds it: an item for each row."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractListModel, QModelIndex, Qt

from armybuilder.gui.sheet.rows import SheetRow
from armybuilder.gui.widgets.rows.model import Index
from armybuilder.present.sheet.lines import Mark, OptionLine

_Role = Qt.ItemDataRole
_ROOT = QModelIndex()


class SpokenModel(QAbstractListModel):
    rows: Sequence[SheetRow] = ()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> str | Qt.CheckState | None:
        if not index.isValid():
            return None
        row = self.rows[index.row()]
        if role == _Role.AccessibleTextRole:
            return row.spoken
        if role == _Role.AccessibleDescriptionRole:
            return row.description
        line = row.line
        if role == _Role.CheckStateRole and isinstance(line, OptionLine):
            state = Qt.CheckState.Checked if line.ticked else Qt.CheckState.Unchecked
            return None if line.mark is Mark.STEPPER else state
        return None

    def replace(self, rows: Sequence[SheetRow]) -> None:
        old = self.rows
        if [row.line.key for row in rows] != [row.line.key for row in old]:
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()
            return
        self.rows = rows
        for place, (was, now) in enumerate(zip(old, rows, strict=True)):
            if was is not now:
                self.dataChanged.emit(self.index(place), self.index(place))
