"""Narrows the table by verdict and by words."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QWidget

from armybuilder.app.events.entries import Entry, Status
from armybuilder.gui.events.table import cells_of
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.fields import TextField
from armybuilder.gui.widgets.layouts import row

_ALL = "All"
_FILTERS: dict[str, Callable[[Status], bool]] = {
    _ALL: lambda status: status is not Status.WITHDRAWN,
    "Illegal": lambda status: status is Status.ILLEGAL,
    "To look at": lambda status: status in (Status.UNCHECKED, Status.UNREADABLE),
    "Approved": lambda status: status.is_approved,
    "Withdrawn": lambda status: status is Status.WITHDRAWN,
}


class Filters(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.search = TextField("Search the entries", "Player, unit, fingerprint", "search")
        self.search.setFixedWidth(200)
        self.search.textChanged.connect(self.changed)
        self.buttons = {name: Button(name, self.changed.emit, kind="quiet") for name in _FILTERS}
        group = QButtonGroup(self)
        for button in self.buttons.values():
            button.setCheckable(True)
            group.addButton(button)
        self.setLayout(row(self.search, *self.buttons.values()))
        self.clear()

    def clear(self) -> None:
        self.buttons[_ALL].setChecked(True)
        self.search.clear()

    def show_counts(self, entries: Sequence[Entry]) -> None:
        statuses = [entry.status for entry in entries]
        for name, button in self.buttons.items():
            count = sum(map(_FILTERS[name], statuses))
            button.setText(f"{name}  {count}")
            button.setVisible(bool(count) or button.isChecked() or name == _ALL)

    def passing(self, entries: Sequence[Entry]) -> list[Entry]:
        passes = next(_FILTERS[name] for name, each in self.buttons.items() if each.isChecked())
        words = self.search.text().casefold().split()
        return [each for each in entries if passes(each.status) and _has_all(each, words)]


def _has_all(entry: Entry, words: Sequence[str]) -> bool:
    if not words:
        return True
    units = (unit.name for unit in entry.snapshot.units) if entry.snapshot else ()
    text = " ".join((*cells_of(entry), entry.submission.list_name, *units)).casefold()
    return all(word in text for word in words)
