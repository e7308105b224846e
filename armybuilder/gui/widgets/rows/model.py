"""The item model that holds rows."""

from collections.abc import Sequence
from typing import TypeAlias

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QListView

from armybuilder.gui.widgets.labels import plain_tooltip
from armybuilder.present.rows import Row

Index: TypeAlias = QModelIndex | QPersistentModelIndex

_ROOT = QModelIndex()
_INERT = Qt.ItemFlag.NoItemFlags
_LIVE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled


class RowModel(QAbstractListModel):
    rows: tuple[Row, ...] = ()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _LIVE if index.isValid() and not self.rows[index.row()].inert else _INERT

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if not index.isValid():
            return None
        row = self.rows[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return row.text
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return row.spoken
        if role == Qt.ItemDataRole.ToolTipRole:
            return plain_tooltip(row.tooltip)
        return None

    def replace(self, rows: Sequence[Row]) -> bool:
        """Tells the view only of the stretch whose keys differ. False if nothing changed."""
        old, new = self.rows, tuple(rows)
        if [row.look for row in old] == [row.look for row in new]:
            self.rows = new
            return False
        shortest = min(len(old), len(new))
        head = next((i for i in range(shortest) if old[i].key != new[i].key), shortest)
        rest = shortest - head
        tail = next((i for i in range(rest) if old[-1 - i].key != new[-1 - i].key), rest)
        if head + tail < len(old):
            self.beginRemoveRows(_ROOT, head, len(old) - tail - 1)
            self.rows = old[:head] + old[len(old) - tail :]
            self.endRemoveRows()
        if head + tail < len(new):
            self.beginInsertRows(_ROOT, head, len(new) - tail - 1)
            self.rows = new
            self.endInsertRows()
        self.rows = new
        earlier = {row.key: row.look for row in old}
        for place, row in enumerate(new):
            if row.key in earlier and earlier[row.key] != row.look:
                self.dataChanged.emit(self.index(place), self.index(place))
        return True


class RowsView(QListView):
    """As much of a list of rows as its delegate needs to know."""

    keeps_selection = False
    pointed = -1  # The place of the row under the pointer.

    def __init__(self) -> None:
        super().__init__()
        self._model = RowModel(self)

    @property
    def rows(self) -> tuple[Row, ...]:
        return self._model.rows
