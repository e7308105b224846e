"""The Army pane."""

from functools import partial

from PySide6.QtCore import QPoint, Signal

from armybuilder.app.editing import arranging
from armybuilder.app.editing.cursor import Cursor
from armybuilder.app.list_data import takes_allies
from armybuilder.engine import Report
from armybuilder.gui.editor.army.delegate import GUTTER
from armybuilder.gui.editor.army.view import ArmyView
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.commands import CommandButton, pop_up_commands, run_command
from armybuilder.gui.widgets.labels import ElidedLabel, Label
from armybuilder.gui.widgets.layouts import Card, Divider, column, row
from armybuilder.present.editor.army import (
    ADD_ALLIES,
    ADD_DETACHMENT,
    ArmyRow,
    Summaries,
    army_rows,
)
from armybuilder.present.wording import army_size

_COMMANDS = ("rename", "duplicate", "move", "cut", "copy", "paste", "remove")


class ArmyPane(Card):
    detachment_wanted = Signal()
    details_wanted = Signal()
    slot_chosen = Signal(int, str, QPoint)

    def __init__(self, cursor: Cursor) -> None:
        super().__init__()
        self._cursor, self._summaries = cursor, Summaries()
        self.view = ArmyView()
        self.view.moved_to.connect(self._follow)
        self.view.chosen.connect(self._choose)
        self.view.enter_pressed.connect(self._enter)
        self.view.dropped.connect(partial(arranging.drop, cursor))
        self.view.delete_pressed.connect(self._remove)
        self.view.menu_requested.connect(self._show_menu)
        self._tally = ElidedLabel("", "small", "muted")
        self.unlocks = CommandButton("ledger", "quiet")
        self.overview = CommandButton("overview", "quiet")
        for button in (self.unlocks, self.overview):
            button.setCheckable(True)
        top = row(
            Label("Army", "heading"),
            Space.XS,
            self._tally,
            self.unlocks,
            self.overview,
            spacing=Space.XS,
            margins=(Space.L, Space.S, Space.S, Space.S),
            grow=self._tally,
        )
        self.setLayout(column(top, Divider(), self.view, spacing=0, margins=(1, 0, 1, Space.XS)))
        self.setMinimumWidth(340)

    def show_report(self, report: Report) -> None:
        self._tally.setText(army_size(report))
        self.unlocks.setVisible(bool(report.ledger or report.budgets))
        self.view.set_rows(army_rows(report, self._summaries, takes_allies(report.catalogue)))

    def show_cursor(self) -> None:
        cursor = self._cursor
        self.view.set_current(cursor.id)
        self.overview.setChecked(cursor.id is None and cursor.page == "overview")
        self.unlocks.setChecked(cursor.id is None and cursor.page == "ledger")

    def _follow(self, row: ArmyRow) -> None:
        if isinstance(row.key, int):
            self._cursor.select(row.key)

    def _choose(self, row: ArmyRow) -> None:
        if row.key == ADD_DETACHMENT:
            self.detachment_wanted.emit()
        elif row.key == ADD_ALLIES:
            run_command(self, "allies")
        elif row.kind == "slot":
            below = self.view.below(row.key) + QPoint(GUTTER, 0)
            self.slot_chosen.emit(row.force_id, row.category, below)
        else:
            self._follow(row)

    def _enter(self) -> None:
        if (row := self.view.current) and row.key == self._cursor.id:
            self.details_wanted.emit()

    def _remove(self, row: ArmyRow) -> None:
        if row.key == self._cursor.id:
            run_command(self, "remove")

    def _show_menu(self, row: ArmyRow, at: QPoint) -> None:
        if row.force_id:
            self._cursor.select(row.key if isinstance(row.key, int) else row.force_id)
            pop_up_commands(self, at, ["paste"] if row.kind == "slot" else _COMMANDS)
