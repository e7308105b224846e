"""The list of entries beside the page."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QFrame, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from armybuilder.gui import theme
from armybuilder.gui.theme import Space
from armybuilder.present.reference.index import Entry

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_KIND = Qt.ItemDataRole.AccessibleDescriptionRole
_ROW_HEIGHT = 28


class EntryModel(QAbstractListModel):
    entries: Sequence[Entry] = ()

    def show(self, entries: Sequence[Entry]) -> None:
        self.beginResetModel()
        self.entries = entries
        self.endResetModel()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if not index.isValid():
            return None
        entry = self.entries[index.row()]
        return (
            entry.name
            if role == Qt.ItemDataRole.DisplayRole
            else entry.kind
            if role == _KIND
            else None
        )


class _Delegate(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(0, _ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        c, middle = theme.colours(), Qt.AlignmentFlag.AlignVCenter
        if option.state & QStyle.StateFlag.State_Selected:
            focused = option.state & QStyle.StateFlag.State_HasFocus
            theme.rounded_box(painter, option.rect, c.accent_soft, c.accent if focused else None)
        area: QRect = option.rect.adjusted(Space.S, 0, -Space.S, 0)
        kind, name = index.data(_KIND), index.data()
        spare = area.width() - QFontMetrics(theme.font()).horizontalAdvance(name) - Space.S
        small = QFontMetrics(theme.font("small"))
        kind = small.elidedText(kind, Qt.TextElideMode.ElideRight, max(spare, area.width() // 4))
        room = area.width() - small.horizontalAdvance(kind) - Space.XS
        painter.save()
        painter.setFont(theme.font("small"))
        painter.setPen(c.muted)
        painter.drawText(area, middle | Qt.AlignmentFlag.AlignRight, kind)
        painter.setFont(theme.font())
        painter.setPen(c.text)
        name = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, room)
        painter.drawText(area, middle, name)
        painter.restore()


class EntryList(QListView):
    def __init__(self) -> None:
        super().__init__()
        self.entries = EntryModel(self)
        self.setModel(self.entries)
        self.setItemDelegate(_Delegate(self))
        self.setUniformItemSizes(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName("Entries")
