"""The command palette: one field that finds commands, units and rules."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QDialog, QWidget

from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.fields import Steering, TextField
from armybuilder.gui.widgets.labels import Label
from armybuilder.gui.widgets.layouts import column
from armybuilder.gui.widgets.rows.view import RowList
from armybuilder.present.palette import Finding, palette_rows
from armybuilder.present.rows import Row

_WIDTH, _HEIGHT = 640, 480
_HINT = "Up and Down to choose, Enter to go, Esc to close"


class Palette(QDialog):
    chosen = Signal(object, object)  # The kind of finding, and its value.

    def __init__(self, parent: QWidget, findings: Sequence[Finding]) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self._findings = findings
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAccessibleName("Find anything")
        self._search = TextField("Find", "Type a command, a unit or a rule", "search")
        self._search.textChanged.connect(self._fill)
        self._list = RowList("Results", keeps_selection=True)
        Steering(self._search, self._list)
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._list.chosen.connect(self._choose)
        self._search.returnPressed.connect(lambda: self._choose(self._list.current))
        hint = Label(_HINT, "small", "muted")
        self.setLayout(column(self._search, self._list, hint, margins=Space.M, grow=self._list))
        self.resize(min(_WIDTH, parent.width()), min(_HEIGHT, parent.height()))
        self.move(parent.mapToGlobal(QPoint((parent.width() - self.width()) // 2, Space.XS)))
        self._fill()
        self._search.setFocus()

    def _fill(self) -> None:
        self._list.set_rows(palette_rows(self._findings, self._search.text()))
        first = self._list.first_live_row()
        self._list.set_current(first.key if first else None)
        self._list.scrollToTop()

    def _choose(self, row: Row | None) -> None:
        if row:
            kind = next(each.kind for each in self._findings if each.row is row)
            self.accept()
            self.chosen.emit(kind, row.value)
