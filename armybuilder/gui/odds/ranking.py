"""The options of a choice as a table whose two main columns are bar charts."""

from collections.abc import Sequence
from enum import IntEnum

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPalette
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
)

from armybuilder.gui import theme
from armybuilder.gui.widgets.labels import plain_tooltip
from armybuilder.odds.comparison import Loadout, Row
from armybuilder.odds.wording import remarks, row_figures, row_name

_SHARE = Qt.ItemDataRole.UserRole  # of the longest bar in the column
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_Index = QModelIndex | QPersistentModelIndex


class Column(IntEnum):
    WEAPON = 0
    POINTS = 1
    TOTAL = 2
    PER_100 = 3
    STATUS = 4
    NOTES = 5
    TAKE = 6


_WIDTHS = {
    Column.POINTS: 62,
    Column.TOTAL: 150,
    Column.PER_100: 150,
    Column.STATUS: 56,
    Column.TAKE: 54,
}
_WIDEST_NAME = 300
_ROW_HEIGHT = 24
_GUTTER = 12
_INDENT = "\N{EN SPACE}"  # parts a left-aligned column from the figures before it


class Ranking(QTreeWidget):
    def __init__(self) -> None:
        super().__init__()
        self.rows: Sequence[Row] = ()
        self.setAccessibleName("Weapons, best first")
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAllColumnsShowFocus(True)
        self.setItemDelegate(_Bars(self))
        self.setHeaderLabels(
            ["Weapon", "Unit pts", "", f"{_INDENT}Per 100 pts", "Status", f"{_INDENT}Notes", ""]
        )
        titles = self.headerItem()
        titles.setToolTip(Column.POINTS, "What the whole unit costs when armed this way")
        titles.setToolTip(Column.STATUS, "The chance that the target survives with any Status")
        header = self.header()
        header.setStretchLastSection(False)
        header.setSectionsMovable(False)
        header.setSectionsClickable(True)
        # Sizing to the contents would measure every cell again at each change of text.
        for column, width in _WIDTHS.items():
            header.resizeSection(column, width)
        header.setSectionResizeMode(Column.NOTES, QHeaderView.ResizeMode.Stretch)
        for column in (Column.POINTS, Column.STATUS):
            titles.setTextAlignment(column, _RIGHT)

    @property
    def selected(self) -> Row | None:
        place = self.currentIndex().row()
        return self.rows[place] if place >= 0 else None

    def show_rows(self, rows: Sequence[Row], measure: str, keep: Loadout | None) -> None:
        """Updates in place, so that the scroll position and the focus stay."""
        if not self.rows:
            self._fit_names(rows)
        self.rows = rows
        self.headerItem().setText(Column.TOTAL, _INDENT + measure)
        longest = max((row.total for row in rows), default=0) or 1
        longest_per_100 = max((row.per_100_points or 0 for row in rows), default=0) or 1
        with QSignalBlocker(self):
            for place, row in enumerate(rows):
                item = self.topLevelItem(place) or QTreeWidgetItem(self)
                self._write(item, row)
                item.setData(Column.TOTAL, _SHARE, row.total / longest)
                item.setData(Column.PER_100, _SHARE, (row.per_100_points or 0) / longest_per_100)
                if row.loadout is keep:
                    self.setCurrentItem(item)

    def drawRow(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        option.palette.setColor(QPalette.ColorRole.Highlight, theme.colours().accent_soft)
        super().drawRow(painter, option, index)

    def _fit_names(self, rows: Sequence[Row]) -> None:
        metrics = QFontMetrics(theme.font("strong"))
        widest = max((metrics.horizontalAdvance(row_name(row)) for row in rows), default=100)
        self.header().resizeSection(Column.WEAPON, min(widest + _GUTTER, _WIDEST_NAME))

    def _write(self, item: QTreeWidgetItem, row: Row) -> None:
        loadout = row.loadout
        points, total, per_100, status = row_figures(row)
        notes = "; ".join(remarks(row))
        texts = {
            Column.WEAPON: row_name(row),
            Column.POINTS: points,
            Column.TOTAL: total,
            Column.PER_100: per_100,
            Column.STATUS: status,
            Column.NOTES: _INDENT + notes,
            Column.TAKE: "Taken" if loadout.taken else "" if loadout.unavailable else "Take",
        }
        for column, text in texts.items():
            item.setText(column, text)
        item.setToolTip(Column.WEAPON, plain_tooltip(loadout.name))
        item.setToolTip(Column.NOTES, plain_tooltip(notes))
        for column in (Column.POINTS, Column.STATUS):
            item.setTextAlignment(column, _RIGHT)
        for column in (Column.WEAPON, Column.TAKE):
            font = self.font()
            font.setBold(loadout.taken)
            font.setUnderline(column is Column.TAKE and not loadout.taken)
            item.setFont(column, font)


class _Bars(QStyledItemDelegate):
    def __init__(self, view: Ranking) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(0, _ROW_HEIGHT)

    def initStyleOption(self, option: QStyleOptionViewItem, index: _Index) -> None:
        super().initStyleOption(option, index)
        colours = theme.colours()
        inks = {Column.NOTES: colours.muted, Column.TAKE: colours.accent}
        if self._is_locked(index):
            inks[Column.WEAPON] = colours.muted
        for role in (QPalette.ColorRole.Text, QPalette.ColorRole.HighlightedText):
            option.palette.setColor(role, inks.get(Column(index.column()), colours.text))
        if index.data(_SHARE) is not None:
            option.text = ""

    def _is_locked(self, index: _Index) -> bool:
        return bool(self._view.rows[index.row()].loadout.unavailable)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        super().paint(painter, option, index)
        if (share := index.data(_SHARE)) is None:
            return
        colours = theme.colours()
        cell = QRectF(option.rect).adjusted(_GUTTER / 2, 0, -_GUTTER / 2, 0)
        figure = option.fontMetrics.horizontalAdvance("00.00")
        start, thickness = cell.left() + figure + 6, cell.height() * 0.45
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(colours.text)
        painter.setFont(theme.font(figures=True))
        painter.drawText(
            QRectF(cell.left(), cell.top(), figure, cell.height()), _RIGHT, index.data()
        )
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colours.outline if self._is_locked(index) else colours.accent)
        length = (cell.right() - start) * share
        painter.drawRoundedRect(
            QRectF(start, cell.center().y() - thickness / 2, length, thickness), 2, 2
        )
        painter.restore()
