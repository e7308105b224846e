"""The army's list, in which units can be selected together and dragged."""

from collections.abc import Callable, Collection, Hashable

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QMimeData, QPoint, QRect, Qt, Signal
from PySide6.QtGui import (
    QDrag,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)

from armybuilder.app.editing.riding import Pairing
from armybuilder.gui import theme
from armybuilder.gui.editor.army.delegate import GUTTER, ArmyDelegate, CompactDelegate
from armybuilder.gui.editor.army.pairing import paint_pairing
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.rows.view import RowList
from armybuilder.present.editor.army import ArmyRow
from armybuilder.present.rows import Row

_UNIT_TYPE = "application/x-armybuilder-unit"


def is_extending(held: Qt.KeyboardModifier) -> bool:
    return bool(held & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier))


class ArmyView(RowList):
    # The selected unit was dropped: on which force, and ahead of which unit, if any.
    dropped = Signal(int, object)
    paired = Signal(object)  # It was dropped on a transport, or on a unit to join: a Pairing.
    marked = Signal()  # The player changed which rows are selected.

    def __init__(self, pairing_with: Callable[[int], Pairing | None]) -> None:
        super().__init__("Army", keeps_selection=True)
        self.set_compact(False)
        self.setSelectionMode(RowList.SelectionMode.ExtendedSelection)
        self.setDragEnabled(True)
        self.setAcceptDrops(True)
        self.setAutoScrollMargin(32)
        self._target: tuple[int, int | None] | None = None
        self._pairing_with = pairing_with
        self._pairing: Pairing | None = None

    @property
    def marked_rows(self) -> list[Row]:
        return [self.rows[place] for place in sorted(i.row() for i in self.selectedIndexes())]

    def set_compact(self, compact: bool) -> None:
        self.set_delegate(CompactDelegate(self) if compact else ArmyDelegate(self))
        self.delegate.keep_pictures()

    def mark(self, current: Hashable, keys: Collection[Hashable]) -> None:
        """Signals nothing."""
        self.set_current(current)
        self._quiet = True
        for key in keys:
            self.selectionModel().select(self._index(key), QItemSelectionModel.SelectionFlag.Select)
        self._quiet = False

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        if not self._quiet:
            self.marked.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and is_extending(event.modifiers()):
            toggle = QItemSelectionModel.SelectionFlag.Toggle
            self.selectionModel().select(self.currentIndex(), toggle)
        else:
            super().keyPressEvent(event)

    def dragged_data(self) -> QMimeData:
        data = QMimeData()
        data.setData(_UNIT_TYPE, self._token())
        return data

    def startDrag(self, actions: Qt.DropAction) -> None:
        row = self.current
        if row and row.kind == "unit" and row.cells:
            drag = QDrag(self)
            drag.setMimeData(self.dragged_data())
            drag.setPixmap(self.viewport().grab(self.rect_of(row.key).adjusted(GUTTER, 0, 0, 0)))
            drag.setHotSpot(QPoint(-Space.M, -Space.M))
            drag.exec(Qt.DropAction.MoveAction)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().data(_UNIT_TYPE).data() == self._token())

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)  # Scrolls near the edges.
        point = event.position().toPoint()
        self._aim(self._target_at(point), self._pairing_at(point))
        event.setDropAction(Qt.DropAction.MoveAction)
        event.setAccepted(self._target is not None)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        super().dragLeaveEvent(event)
        self._aim(None)

    def dropEvent(self, event: QDropEvent) -> None:
        target = self._target_at(event.position().toPoint())
        self.dragLeaveEvent(QDragLeaveEvent())
        if pairing := self._pairing_at(event.position().toPoint()):
            event.accept()
            self.paired.emit(pairing)
        elif target:
            event.accept()
            self.dropped.emit(*target)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The Problems pane must not cover the selected unit as it grows."""
        super().resizeEvent(event)
        bottom = self.visualRect(self.currentIndex()).bottom()
        if event.size().height() < bottom <= event.oldSize().height():
            self.scrollTo(self.currentIndex())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.hasFocus() and not self.selectionModel().isSelected(self.currentIndex()):
            with QPainter(self.viewport()) as painter:
                ring = self.visualRect(self.currentIndex()).adjusted(Space.S, 0, 0, 0)
                theme.rounded_box(painter, ring, None, theme.colours().accent, dashed=True)
        if self._pairing:
            paint_pairing(self, self._pairing)
        if self._pairing or self._target is None:
            return
        force_id, before = self._target
        frame, accent = QRect(), theme.colours().accent
        with QPainter(self.viewport()) as painter:
            for place, row in enumerate(self.rows):
                if isinstance(row, ArmyRow) and row.force_id == force_id:
                    rect = self.visualRect(self.model().index(place, 0))
                    frame |= rect
                    if row.key == before:
                        painter.fillRect(GUTTER, rect.y(), rect.width(), 2, accent)
            top = 0 if isinstance(self.delegate, CompactDelegate) else 6
            theme.rounded_box(painter, frame.adjusted(6, top, 0, 2), None, accent, width=2)

    def _token(self) -> bytes:
        return str(id(self)).encode()

    def _aim(self, target: tuple[int, int | None] | None, pairing: Pairing | None = None) -> None:
        self._target, self._pairing = target, pairing
        self.viewport().update()

    def _pairing_at(self, point: QPoint) -> Pairing | None:
        """The edges of a row are left for moving a unit next to it."""
        row, rect = self.row_at(point), self.visualRect(self.indexAt(point))
        is_central = abs(point.y() - rect.center().y()) <= rect.height() // 3
        return (
            self._pairing_with(row.key) if row and isinstance(row.key, int) and is_central else None
        )

    def _target_at(self, point: QPoint) -> tuple[int, int | None] | None:
        index = self.indexAt(point)
        row, dragged = self.row_at(point), self.current
        if not (isinstance(row, ArmyRow) and isinstance(dragged, ArmyRow) and row.force_id):
            return None
        force_id = row.force_id
        if row.kind == "unit" and point.y() > self.visualRect(index).center().y():
            row = self.rows[index.row() + 1]
            assert isinstance(row, ArmyRow)
        among_peers = row.kind == "unit" and row.category == dragged.category
        return force_id, row.key if among_peers and isinstance(row.key, int) else None
