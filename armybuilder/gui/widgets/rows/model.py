"""Rows as plain values, and the item model that holds them."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, Qt

from armybuilder.gui.theme import Tone
from armybuilder.gui.widgets.labels import plain_tooltip

Index: TypeAlias = QModelIndex | QPersistentModelIndex

_ROOT = QModelIndex()
_INERT = Qt.ItemFlag.NoItemFlags
_LIVE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled


class Cell(NamedTuple):
    """A column to the right of a row's text. Without a width it is a right-aligned figure."""

    text: str
    tone: Tone = "text"
    width: int = 0
    icon: str = ""
    figure: bool = True


class Action(NamedTuple):
    """A small button at the end of a row."""

    icon: str
    name: str


@dataclass(frozen=True)
class Row:
    key: Hashable
    text: str
    detail: str = ""
    kind: str = "item"
    icon: str = ""
    icon_tone: Tone = "muted"
    dimmed: bool = False
    cells: tuple[Cell, ...] = ()
    actions: tuple[Action, ...] = ()
    tooltip: str = ""
    value: Any = field(default=None, compare=False)

    @property
    def inert(self) -> bool:
        return self.kind in ("heading", "remark")

    @property
    def spoken(self) -> str:
        return ", ".join(filter(None, (self.text, self.detail, *(c.text for c in self.cells))))


def heading(text: str, aside: str = "", tone: Tone = "muted") -> Row:
    return Row(("heading", text), text, kind="heading", cells=(Cell(aside, tone),) if aside else ())


def remark(text: str) -> Row:
    """A sentence among the rows, which wraps and cannot be chosen."""
    return Row(("remark", text), "", text, kind="remark")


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
        if old == new:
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
        earlier = {row.key: row for row in old}
        for place, row in enumerate(new):
            if earlier.get(row.key, row) != row:
                self.dataChanged.emit(self.index(place), self.index(place))
        return True
