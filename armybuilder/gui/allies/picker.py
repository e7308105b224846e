"""A list of factions under their headings, searched by any part of a name."""

import threading
from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from armybuilder.app.data.allies import FactionGroup
from armybuilder.gui.widgets.fields import SearchField
from armybuilder.gui.widgets.layouts import column, list_card
from armybuilder.gui.widgets.rows.view import RowList
from armybuilder.gui.widgets.tasks import Task
from armybuilder.present.rows import Row, heading, remark
from armybuilder.storage.datasets.download import stop_if
from armybuilder.storage.settings import Settings

_Result = TypeVar("_Result")

_reading = threading.Lock()


def in_turn(work: Callable[[], _Result], task: Task) -> _Result:
    """Arrowing down the list asks for many factions, of which only the last is wanted."""
    with _reading:
        stop_if(task.cancelled)
        return work()


class FactionPicker(QWidget):
    """It opens on the faction last remembered under `setting`."""

    changed = Signal()  # By the player.

    def __init__(self, setting: str) -> None:
        super().__init__()
        self._setting = setting
        self._groups: Sequence[FactionGroup] = ()
        self.faction_id = ""
        self.list = RowList("Factions", keeps_selection=True)
        self.search = SearchField("Search factions", self.list)
        card = list_card(self.list)
        self.setLayout(column(self.search, card, grow=card))
        self.setFocusProxy(self.search)
        self.search.textChanged.connect(self._narrow)
        self.list.moved_to.connect(self._pick)
        self.list.chosen.connect(self._pick)

    def offer(self, groups: Sequence[FactionGroup], avoid: str = "") -> None:
        """`avoid` is a faction that is on offer, but not to start on."""
        self._groups = groups
        offered = [faction.id for group in groups for faction in group.factions]
        wanted = (self.faction_id, Settings().get(self._setting, ""), *offered)
        fallback = offered[0] if offered else ""
        self.faction_id = next((key for key in wanted if key in offered and key != avoid), fallback)
        self._show()

    def remember(self) -> None:
        Settings().remember(self._setting, self.faction_id)

    def _narrow(self) -> None:
        self._show()
        if self.list.current is None and (first := self.list.first_live_row()):
            self._pick(first)

    def _show(self) -> None:
        rows: list[Row] = []
        for title, factions in self._groups:
            if found := [each for each in factions if self.search.matches(each.name, title)]:
                rows += [heading(title)] if len(self._groups) > 1 else []
                rows += [Row(faction.id, faction.name) for faction in found]
        self.list.set_rows(rows or [remark("No faction has that name.")])
        self.list.set_current(self.faction_id)

    def _pick(self, row: Row) -> None:
        self.list.set_current(row.key)
        if row.key != self.faction_id:
            self.faction_id = str(row.key)
            self.changed.emit()
