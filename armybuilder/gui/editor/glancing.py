"""Shows a unit of the Add pane at a glance, once the pointer or the keyboard rests on it."""

from PySide6.QtCore import QEvent, QObject, QPoint, QTimer
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QToolTip

from armybuilder.app.editing.cursor import Cursor
from armybuilder.app.editing.offering import offering_force
from armybuilder.engine import UnitOffer
from armybuilder.gui.theme import TIP_MS
from armybuilder.gui.widgets.rows.view import RowList
from armybuilder.present.rows import Row

_REST_MS = 500


class Glancer(QObject):
    def __init__(self, offers: RowList, cursor: Cursor) -> None:
        super().__init__(offers)
        self._offers, self._cursor = offers, cursor
        self._timer = QTimer(self, singleShot=True, interval=_REST_MS)
        self._timer.timeout.connect(lambda: offers.hasFocus() and self._show(offers.current))
        offers.moved_to.connect(lambda _: self._timer.start())
        offers.chosen.connect(self._timer.stop)
        offers.menu_requested.connect(self._timer.stop)
        offers.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return isinstance(event, QHelpEvent) and self._show(self._offers.row_at(event.pos()))

    def _show(self, row: Row | None) -> bool:
        force = offering_force(self._cursor)
        if not (row and isinstance(row.value, UnitOffer) and force and force.id):
            return False
        from armybuilder.present.editor.glance import glance

        # Beside the list, so that it hides no other offer.
        viewport, area = self._offers.viewport(), self._offers.rect_of(row.key)
        at = viewport.mapToGlobal(QPoint(self._offers.width(), area.top() - area.height()))
        text = glance(self._cursor.report, force.id, row.value)
        QToolTip.showText(at, text, viewport, area, TIP_MS)
        return True
