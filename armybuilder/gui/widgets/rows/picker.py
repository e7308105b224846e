"""A list that pops up to offer a few things, with their prices and reasons."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from armybuilder.gui import theme
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.labels import Label
from armybuilder.gui.widgets.layouts import column
from armybuilder.gui.widgets.rows.view import RowList
from armybuilder.present.rows import Row

_WIDTH = 380
_TALLEST_LIST = 420


class Picker(QWidget):
    """`choose` is given the value of the row that the player picks."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        rows: Sequence[Row],
        at: QPoint,
        choose: Callable[[Any], object],
    ) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.title, self._act = title, choose
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setFixedWidth(_WIDTH)
        self.list = RowList(title, wrap=True)
        self.list.chosen.connect(self._choose)
        top = column(self._top(), margins=(Space.M, Space.S, Space.M, 0))
        layout = column(top, self.list, spacing=Space.XS, margins=Space.XS)
        self.setLayout(layout)
        self.list.set_rows(rows)
        # Rows wrap to the viewport, which has no true width until it is shown.
        self.list.viewport().resize(_WIDTH - Space.XL, _TALLEST_LIST)
        height = sum(self.list.delegate.height(row) for row in rows)
        self.list.setFixedHeight(min(height + Space.XS, _TALLEST_LIST))
        wraps = layout.hasHeightForWidth()
        self.setFixedHeight(layout.heightForWidth(_WIDTH) if wraps else layout.sizeHint().height())
        room = parent.window().geometry() & parent.screen().availableGeometry()
        self.move(
            max(room.left(), min(at.x(), room.right() - self.width())),
            max(room.top(), min(at.y(), room.bottom() - self.height())),
        )
        self.show()
        self.list.setFocus()
        allowed = (row for row in rows if not (row.inert or row.dimmed))
        if first := next(allowed, self.list.first_live_row()):
            self.list.set_current(first.key)

    def _top(self) -> QWidget:
        return Label(self.title, "strong", wrap=True)

    def _choose(self, row: Row) -> None:
        self.close()
        self._act(row.value)

    def paintEvent(self, event: QPaintEvent) -> None:
        c = theme.colours()
        with QPainter(self) as painter:
            theme.rounded_box(painter, self.rect(), c.surface, c.outline, radius=0)
