"""A shaded grid of figures, which fills in a column at a time."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSignalBlocker, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
)

from armybuilder.gui import theme
from armybuilder.gui.widgets.labels import plain_tooltip
from armybuilder.present.odds.grid import Cell, Heading

_SHADE = Qt.ItemDataRole.UserRole
_DEEPEST = 0.5  # of the accent, so that the figure stays easy to read
_WIDEST_NAME = 335
_NARROWEST_COLUMN = "Infantry Troop"
_HEADING_LINES = 3
_HEADING_MARGINS = 8


class ShadedGrid(QTableWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._across: Sequence[Heading] = ()
        self.setAccessibleName(name)
        self.setItemDelegate(_Shades(self))
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setShowGrid(False)
        self.setHorizontalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        across, down = self.horizontalHeader(), self.verticalHeader()
        across.setFont(theme.font("small"))
        metrics = QFontMetrics(theme.font("small"))
        across.setMinimumSectionSize(
            metrics.horizontalAdvance(_NARROWEST_COLUMN) + _HEADING_MARGINS + 2
        )
        across.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        across.setFixedHeight(metrics.lineSpacing() * _HEADING_LINES + 8)
        across.sectionResized.connect(self._column_resized)
        down.setMinimumSectionSize(1)
        down.setDefaultSectionSize(self.fontMetrics().height() + 7)
        down.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        down.setMaximumWidth(_WIDEST_NAME)
        down.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        for header in (across, down):
            header.setHighlightSections(False)

    def show_headings(self, down: Sequence[Heading], across: Sequence[Heading]) -> None:
        """Empties every cell, and keeps the place of the cursor if it can."""
        place = max(0, self.currentRow()), max(0, self.currentColumn())
        with QSignalBlocker(self):
            self.clearContents()
            self.setRowCount(len(down))
            self.setColumnCount(len(across))
            for row, heading in enumerate(down):
                self.setVerticalHeaderItem(row, _heading(heading, "body"))
            for column, heading in enumerate(across):
                self.setHorizontalHeaderItem(column, _heading(heading, "small"))
            self._across = across
            self._wrap_headings()
            self.setCurrentCell(min(place[0], len(down) - 1), min(place[1], len(across) - 1))

    def show_column(self, column: int, cells: Sequence[Cell]) -> None:
        for row, cell in enumerate(cells):
            item = QTableWidgetItem(cell.text)
            item.setData(_SHADE, cell.shade)
            item.setToolTip(plain_tooltip(cell.tip))
            self.setItem(row, column, item)

    def _column_resized(self, column: int) -> None:
        if column == self.columnCount() - 1:
            self._wrap_headings()

    def _wrap_headings(self) -> None:
        """Each name goes on up to two lines, above the heading's own last line."""
        metrics = QFontMetrics(theme.font("small"))
        for column, heading in enumerate(self._across):
            name, _, last = heading.text.rpartition("\n")
            width, words = self.columnWidth(column) - _HEADING_MARGINS, name.split()
            widths = (
                metrics.horizontalAdvance(" ".join(words[: n + 1])) for n in range(len(words))
            )
            first = max(1, sum(each < width for each in widths))
            lines = (" ".join(words[:first]), " ".join(words[first:]))
            short = (
                metrics.elidedText(line, Qt.TextElideMode.ElideMiddle, width) for line in lines
            )
            if item := self.horizontalHeaderItem(column):
                item.setText("\n".join([*short, last]))


def _heading(heading: Heading, style: theme.TextStyle) -> QTableWidgetItem:
    item = QTableWidgetItem(heading.text)
    item.setToolTip(plain_tooltip(f"{heading.text}\n{heading.tip}".strip()))
    font = theme.font("strong" if heading.strong else style)
    item.setFont(font)
    if heading.muted:
        item.setForeground(theme.colours().muted)
    return item


class _Shades(QStyledItemDelegate):
    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        colours, cell = theme.colours(), option.rect.adjusted(1, 1, -1, -1)
        shade = QColor(colours.accent)
        shade.setAlphaF(_DEEPEST * (index.data(_SHADE) or 0))
        painter.save()
        painter.fillRect(option.rect, colours.surface)
        painter.fillRect(cell, shade)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.setPen(QPen(colours.text, 2))
            painter.drawRect(cell)
        painter.setPen(colours.text if index.data(_SHADE) else colours.muted)
        painter.setFont(theme.font(figures=True))
        painter.drawText(cell, Qt.AlignmentFlag.AlignCenter, index.data() or "…")
        painter.restore()
