"""The list view for rows."""

from collections.abc import Hashable, Sequence

from PySide6.QtCore import QEvent, QItemSelectionModel, QPoint, QRect, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QHelpEvent,
    QHoverEvent,
    QKeyEvent,
    QMouseEvent,
)
from PySide6.QtWidgets import QAbstractItemView, QFrame, QListView, QToolTip

from armybuilder.app.commands import ROW_COMMANDS
from armybuilder.gui.widgets.commands import tooltip
from armybuilder.gui.widgets.layouts import give_plain_viewport
from armybuilder.gui.widgets.rows.delegate import RowDelegate
from armybuilder.gui.widgets.rows.model import Index, RowsView
from armybuilder.present.rows import Row


class RowList(RowsView):
    """Without `keeps_selection` it is a list of things to do, marked only while it has focus."""

    chosen = Signal(object)  # By a click or by Enter.
    enter_pressed = Signal()
    double_clicked = Signal()
    moved_to = Signal(object)  # The player made it the current row.
    pointed_at = Signal(object)  # A row, or None.
    acted = Signal(object, str)  # With the id of the command whose button it was.
    menu_requested = Signal(object, QPoint)
    delete_pressed = Signal(object)

    def __init__(self, name: str, *, keeps_selection: bool = False, wrap: bool = False) -> None:
        super().__init__()
        self.keeps_selection = keeps_selection
        self._quiet = False
        self._pressed_action: tuple[Row, str] | None = None
        give_plain_viewport(self)
        self.setModel(self._model)
        self.set_delegate(RowDelegate(self, wrap=wrap))
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.verticalScrollBar().setSingleStep(20)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Its track is not painted, and rows keep their width when the list grows.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.viewport().setAutoFillBackground(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.clicked.connect(self._choose)

    def set_delegate(self, delegate: RowDelegate) -> None:
        self.delegate = delegate
        self.setItemDelegate(delegate)

    @property
    def current(self) -> Row | None:
        return self._row(self.currentIndex())

    def set_rows(self, rows: Sequence[Row]) -> None:
        current, scrolled = self.current, self.verticalScrollBar().value()
        old = self.rows
        self._quiet = True
        changed = self._model.replace(rows)
        self._quiet = False
        if changed and not self._lie_alike(old, self.rows):
            self.doItemsLayout()
            self.set_current(current.key if current else None)
            self.verticalScrollBar().setValue(scrolled)

    def set_current(self, key: Hashable) -> None:
        """Scrolls to the row if it was not current already, and signals nothing."""
        index = self._index(key)
        self._quiet = True
        self.selectionModel().setCurrentIndex(
            index, QItemSelectionModel.SelectionFlag.ClearAndSelect
        )
        self._quiet = False

    def first_live_row(self) -> Row | None:
        return next((row for row in self.rows if not row.inert), None)

    def rect_of(self, key: Hashable) -> QRect:
        """In the viewport, having scrolled the row into sight."""
        index = self._index(key)
        self.scrollTo(index)
        return self.visualRect(index)

    def below(self, key: Hashable) -> QPoint:
        """On the screen, for whatever pops up from the row."""
        return self.viewport().mapToGlobal(self.rect_of(key).bottomLeft())

    def row_at(self, point: QPoint) -> Row | None:
        return self._row(self.indexAt(point))

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if not self._quiet and (row := self._row(current)):
            self.moved_to.emit(row)

    def dataChanged(self, first: Index, last: Index, roles: Sequence[int] = ()) -> None:
        # QListView would lay out and repaint every row. `set_rows` knows when that is needed.
        QAbstractItemView.dataChanged(self, first, last, roles)

    def focusInEvent(self, event: QFocusEvent) -> None:
        # Qt makes the first row current here, which is no choice of the player's.
        self._quiet = True
        super().focusInEvent(event)
        self._quiet = False
        if self.current and not self.keeps_selection:
            self.set_current(self.current.key)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row = self.current
        if row and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.chosen.emit(row)
            self.enter_pressed.emit()
        elif row and event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.delete_pressed.emit(row)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        found = self._action_at(event.position().toPoint())
        if found and event.button() == Qt.MouseButton.LeftButton:
            self._pressed_action = found
        else:
            super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed_action = self._pressed_action, None
        if pressed is None:
            super().mouseReleaseEvent(event)
        elif pressed == self._action_at(event.position().toPoint()):
            self.acted.emit(*pressed)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # The first click has acted already, and another row may lie under the pointer by now.
        self._pressed_action = (Row(None, ""), "")
        if self.row_at(event.position().toPoint()) is self.current is not None:
            self.double_clicked.emit()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        row = self.row_at(event.pos()) if by_mouse else self.current
        if row and not row.inert:
            point = event.pos() if by_mouse else self.rect_of(row.key).center()
            self.menu_requested.emit(row, self.viewport().mapToGlobal(point))

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHoverEvent):
            self._point_at(self.indexAt(event.position().toPoint()))
        elif isinstance(event, QHelpEvent) and (found := self._action_at(event.pos())):
            QToolTip.showText(event.globalPos(), tooltip(ROW_COMMANDS[found[1]]), self)
            return True
        return super().viewportEvent(event)

    def _point_at(self, index: Index) -> None:
        """Qt repaints the rows. A pointer that leaves is at (-1, -1)."""
        if index.row() != self.pointed:
            self.pointed = index.row()
            self.pointed_at.emit(self._row(index))

    def _lie_alike(self, old: Sequence[Row], new: Sequence[Row]) -> bool:
        height = self.delegate.height
        return len(old) == len(new) and all(
            was.look == now.look or (was.key == now.key and height(was) == height(now))
            for was, now in zip(old, new, strict=True)
        )

    def _action_at(self, point: QPoint) -> tuple[Row, str] | None:
        index = self.indexAt(point)
        if row := self._row(index):
            rects = self.delegate.action_rects(self.visualRect(index), row)
            for action, rect in zip(row.actions, rects, strict=True):
                if rect.contains(point):
                    return row, action
        return None

    def _choose(self, index: Index) -> None:
        if (row := self._row(index)) and not row.inert:
            self.chosen.emit(row)

    def _row(self, index: Index) -> Row | None:
        return self.rows[index.row()] if index.isValid() else None

    def _index(self, key: Hashable) -> Index:
        place = next((i for i, row in enumerate(self.rows) if row.key == key), -1)
        return self._model.index(place)
