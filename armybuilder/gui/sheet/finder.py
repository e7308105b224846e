"""Goes to an option by name."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from armybuilder.gui.widgets.fields import SearchField
from armybuilder.gui.widgets.rows.picker import Picker
from armybuilder.present.rows import Row, remark
from armybuilder.present.sheet.lines import Path


class Finder(Picker):
    def __init__(
        self, parent: QWidget, rows: Sequence[Row], at: QPoint, go_to: Callable[[Path], None]
    ) -> None:
        self._rows = rows
        super().__init__(parent, "Find an option", rows or [remark("It has none.")], at, go_to)
        self.search.setFocus()

    def _top(self) -> QWidget:
        self.search = SearchField(self.title, self.list)
        self.search.textChanged.connect(self._filter)
        return self.search

    def _filter(self) -> None:
        found = [row for row in self._rows if self.search.matches(row.text, row.detail)]
        found.sort(key=lambda row: not self.search.matches(row.text))
        self.list.set_rows(found or [remark("No option has that name.")])
        self.list.scrollToTop()
