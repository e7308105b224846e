"""Goes to an option by name, wherever in a long sheet it is folded away."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from armybuilder.engine import Choice, Control
from armybuilder.gui.widgets.fields import SearchField
from armybuilder.gui.widgets.rows.picker import Picker
from armybuilder.present.richtext.datasheet import group_name
from armybuilder.present.rows import Row, remark
from armybuilder.present.sheet.lines import Path

GoTo = Callable[[Path], None]


class Finder(Picker):
    def __init__(
        self, parent: QWidget, controls: Sequence[Control], go_to: GoTo, at: QPoint
    ) -> None:
        self._rows = sorted(_option_rows(controls, (), go_to), key=lambda row: row.dimmed)
        super().__init__(parent, "Find an option", self._rows or [remark("It has none.")], at)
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


def _option_rows(
    controls: Sequence[Control], within: tuple[str, ...], go_to: GoTo
) -> Iterator[Row]:
    for control in controls:
        if not isinstance(control, Choice):
            yield from _option_rows(control.controls, (*within, group_name(control)), go_to)
        elif control.count or not control.hidden:
            if not control.fixed:
                yield Row(
                    control.path,
                    control.name,
                    " · ".join(filter(None, (*within, control.locked))),
                    dimmed=bool(control.locked),
                    value=partial(go_to, control.path),
                )
            yield from _option_rows(control.controls, (*within, control.name), go_to)
