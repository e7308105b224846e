"""A read-only table that is as tall as its rows, with an optional column of bars."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QFrame,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeView,
)

from armybuilder.gui import theme
from armybuilder.gui.theme import Space
from armybuilder.present.editor.overview import Entry
from armybuilder.present.tones import Tone

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_ROW_HEIGHT = 26
_BAR_HEIGHT = 12


@dataclass(frozen=True, slots=True)
class Heading:
    title: str
    width: int = 0  # With none, it shares the spare room.
    figures: bool = False
    tone: Tone = "text"
    bars: bool = False

    @property
    def alignment(self) -> Qt.AlignmentFlag:
        side = Qt.AlignmentFlag.AlignRight if self.figures else Qt.AlignmentFlag.AlignLeft
        return side | Qt.AlignmentFlag.AlignVCenter


class TableModel(QAbstractTableModel):
    def __init__(self, headings: Sequence[Heading]) -> None:
        super().__init__()
        self.headings = headings
        self.entries: Sequence[Entry] = ()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.headings)

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> str | None:
        shown = index.isValid() and role == _Role.DisplayRole
        return self.entries[index.row()].cells[index.column()] if shown else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> str | None:
        shown = orientation == Qt.Orientation.Horizontal and role == _Role.DisplayRole
        return self.headings[section].title if shown else None


class _Header(QHeaderView):
    def __init__(self, headings: Sequence[Heading]) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._headings = headings
        self.setFixedHeight(_ROW_HEIGHT)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        c, heading = theme.colours(), self._headings[section]
        painter.fillRect(rect, c.surface)
        painter.fillRect(rect.x(), rect.bottom(), rect.width(), 1, c.line)
        painter.setFont(theme.font("caption"))
        painter.setPen(c.muted)
        painter.drawText(rect.adjusted(Space.S, 0, -Space.S, 0), heading.alignment, heading.title)


class _Delegate(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(0, _ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        model = index.model()
        assert isinstance(model, TableModel)
        c, heading, entry = (
            theme.colours(),
            model.headings[index.column()],
            model.entries[index.row()],
        )
        area: QRect = option.rect.adjusted(Space.S, 0, -Space.S, 0)
        if heading.bars:
            top = area.center().y() - _BAR_HEIGHT // 2 + 1
            bar = QRect(area.x(), top, max(2, round(area.width() * entry.bar)), _BAR_HEIGHT)
            theme.rounded_box(painter, bar, c.accent, radius=3)
            return
        painter.save()
        painter.setFont(theme.font(figures=heading.figures))
        painter.setPen(c.tone(heading.tone))
        cut = painter.fontMetrics().elidedText(
            index.data(), Qt.TextElideMode.ElideRight, area.width()
        )
        painter.drawText(area, heading.alignment, cut)
        painter.restore()


class Table(QTreeView):
    chosen = Signal(object)

    def __init__(self, name: str, headings: Sequence[Heading]) -> None:
        super().__init__()
        self.table = TableModel(headings)
        self.table.setParent(self)
        self.setHeader(header := _Header(headings))
        self.setModel(self.table)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleName(name)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        header.setStretchLastSection(False)
        for place, heading in enumerate(headings):
            if heading.width:
                header.setSectionResizeMode(place, QHeaderView.ResizeMode.Fixed)
                header.resizeSection(place, heading.width)
            else:
                header.setSectionResizeMode(place, QHeaderView.ResizeMode.Stretch)
        self.clicked.connect(self._choose)

    def show_entries(self, entries: Sequence[Entry]) -> None:
        """The cursor keeps its place, which suits trimming one upgrade after another."""
        if entries != self.table.entries:
            place = min(self.currentIndex().row(), len(entries) - 1)
            self.table.beginResetModel()
            self.table.entries = entries
            self.table.endResetModel()
            self.setCurrentIndex(self.table.index(place, 0))
        self.setFixedHeight(_ROW_HEIGHT * (len(entries) + 1))
        self.setVisible(bool(entries))

    def drawRow(self, painter: QPainter, options: QStyleOptionViewItem, index: _Index) -> None:
        c, current = theme.colours(), index.row() == self.currentIndex().row()
        if current and self.hasFocus():
            theme.rounded_box(painter, options.rect, c.accent_soft, c.accent)
        for place in range(self.table.columnCount()):
            cell, option = self.table.index(index.row(), place), QStyleOptionViewItem(options)
            option.rect = self.visualRect(cell)
            self.itemDelegate().paint(painter, option, cell)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._choose(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _choose(self, index: QModelIndex) -> None:
        if index.isValid():
            self.chosen.emit(self.table.entries[index.row()])
