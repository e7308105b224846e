"""The table and the line of progress that these dialogs share."""

from collections.abc import Callable, Collection, Sequence
from typing import TypeVar

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QProgressBar,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from armybuilder.gui import theme
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.labels import Label, plain_tooltip
from armybuilder.gui.widgets.layouts import row
from armybuilder.gui.widgets.tasks import Task, run_task
from armybuilder.present.tones import Tone

_Result = TypeVar("_Result")

_ROW_HEIGHT = 30
_CELL_MARGIN = 6
_STEPS = 1000
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class _Cell(QStyledItemDelegate):
    """Leaves a margin, and marks selection softly so that a verdict's icon stays readable."""

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        inner = QStyleOptionViewItem(option)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, theme.colours().accent_soft)
        inner.state &= ~(QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_HasFocus)
        inner.rect = option.rect.adjusted(_CELL_MARGIN, 0, -_CELL_MARGIN, 0)
        super().paint(painter, inner, index)


class Table(QTreeWidget):
    """Rows of plain text, and a sentence in their place while there are none."""

    def __init__(
        self, name: str, widths: dict[str, int], empty: str, figures: Collection[str] = ()
    ) -> None:
        super().__init__()
        self._empty = empty
        self._figures = [column for column, heading in enumerate(widths) if heading in figures]
        self.setAccessibleName(name)
        # An en space gives each heading the margin of its cells.
        self.setHeaderLabels([f"\u2002{heading}\u2002" for heading in widths])
        self.header().setFixedHeight(_ROW_HEIGHT)
        self.setItemDelegate(_Cell(self))
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.header().setSectionsMovable(False)
        for column, width in enumerate(widths.values()):
            self.setColumnWidth(column, width)
        for column in self._figures:
            self.headerItem().setTextAlignment(column, _RIGHT)

    @property
    def current_row(self) -> int | None:
        selected = self.selectedItems()
        return self.indexOfTopLevelItem(selected[0]) if selected else None

    def add_row(self, cells: Sequence[str]) -> QTreeWidgetItem:
        item = QTreeWidgetItem(self, [" ".join(cell.split()) for cell in cells])
        item.setSizeHint(0, QSize(0, _ROW_HEIGHT))
        for column, cell in enumerate(cells):
            item.setToolTip(column, plain_tooltip(cell) if cell else "")
        for column in self._figures:
            item.setTextAlignment(column, _RIGHT)
            item.setFont(column, theme.font("body", figures=True))
        return item

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.topLevelItemCount():
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme.colours().muted)
                room = self.viewport().rect().adjusted(Space.XL, 0, -Space.XL, 0)
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(room, flags, self._empty)


class Activity(QWidget):
    """Runs one piece of work at a time, and says how it is going or how it ended."""

    progressed = Signal()
    busy_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._task: Task | None = None
        self._if_cancelled = ""
        self.label = Label("", wrap=True)
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Progress")
        self.bar.setFixedSize(180, 8)
        self.cancel_button = Button("Cancel", self.cancel)
        self.setLayout(
            row(self.label, self.bar, self.cancel_button, spacing=Space.M, grow=self.label)
        )
        self._show_busy()

    @property
    def busy(self) -> bool:
        return self._task is not None

    def say(self, text: str, tone: Tone = "text") -> None:
        self.label.setText(text)
        self.label.set_tone(tone)

    def run(
        self,
        doing: str,
        work: Callable[[Task], _Result],
        done: Callable[[_Result], object],
        if_cancelled: str = "Cancelled.",
    ) -> None:
        self.say(doing)
        self._if_cancelled = if_cancelled
        self.bar.setRange(0, 0)
        self._task = run_task(self, work, done, failed=self._show_failure)
        self._task.finished.connect(self._finish)
        self._task.progressed.connect(self._show_progress)
        self._show_busy()

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()
            self.say("Stopping…")
            self.cancel_button.setEnabled(False)

    def _show_failure(self, error: Exception) -> None:
        self.say(str(error), "danger")

    def _show_progress(self, done: int, total: int | None) -> None:
        if total:
            self.bar.setRange(0, _STEPS)
            self.bar.setValue(_STEPS * done // total)
        self.progressed.emit()

    def _finish(self) -> None:
        if self._task and self._task.cancelled():
            self.say(self._if_cancelled)
        self._task = None
        self._show_busy()

    def _show_busy(self) -> None:
        self.bar.setVisible(self.busy)
        self.cancel_button.setVisible(self.busy)
        self.cancel_button.setEnabled(True)
        self.busy_changed.emit()
