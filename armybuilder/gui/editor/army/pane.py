"""The Army pane."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QPoint, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from armybuilder.app.data.list_data import takes_allies
from armybuilder.app.editing import arranging, benching, riding
from armybuilder.app.editing.cursor import Cursor
from armybuilder.engine import Report
from armybuilder.gui.editor.army.delegate import GUTTER
from armybuilder.gui.editor.army.view import ArmyView, is_extending
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.commands import (
    CommandButton,
    pop_up_commands,
    pop_up_row_commands,
    run_command,
)
from armybuilder.gui.widgets.labels import ElidedLabel, Label
from armybuilder.gui.widgets.layouts import Card, Divider, column, row
from armybuilder.present.editor.army import (
    ADD_ALLIES,
    ADD_DETACHMENT,
    ArmyRow,
    Summaries,
    army_rows,
)
from armybuilder.present.editor.bench import BenchKey, BenchRows
from armybuilder.present.rows import Row
from armybuilder.present.wording import army_size, points

_COMMANDS = ("rename", "duplicate", "alike", "move", "bench", "cut", "copy", "paste", "remove")


class ArmyPane(Card):
    detachment_wanted = Signal()
    details_wanted = Signal()
    slot_chosen = Signal(int, str, QPoint)
    fielded = Signal(object, QPoint)  # The ids of benched units that are wanted back.

    def __init__(self, cursor: Cursor, parent: QWidget) -> None:
        super().__init__(parent=parent)
        self._cursor, self._summaries = cursor, Summaries()
        self._bench, self._compact = BenchRows(), False
        self._size, self._following = "", False
        self.view = ArmyView(partial(riding.pairing, cursor))
        self.view.marked.connect(self._follow)
        self.view.acted.connect(self._act_on_bench)
        self.view.double_clicked.connect(lambda: self._act_on_bench(self.view.current))
        self.view.chosen.connect(self._choose)
        self.view.enter_pressed.connect(self._enter)
        self.view.dropped.connect(partial(arranging.drop, cursor))
        self.view.paired.connect(partial(riding.pair, cursor))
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
        self._size = army_size(report)
        self.unlocks.setVisible(bool(report.ledger or report.budgets))
        self.view.set_rows([*self._rows(report), *self._bench.of(report)])

    def rehearse(self, report: Report) -> Iterator[object]:
        for force in report.forces:
            yield force.slots
        yield self._rows(report)

    def set_compact(self, compact: bool) -> None:
        """Empty slots are then left to each detachment's own page."""
        if compact != self._compact:
            self._compact = compact
            self.view.set_compact(compact)
            self.show_report(self._cursor.report)
            self.show_cursor()

    def show_cursor(self) -> None:
        cursor = self._cursor
        if not self._following:
            self.view.mark(cursor.id, cursor.ids)
        if (count := len(cursor.ids)) > 1:
            total = points(sum(unit.points for unit in cursor.units))
            self._tally.setText(f"{count} selected, {total}")
        else:
            self._tally.setText(self._size)
        self.overview.setChecked(cursor.id is None and cursor.page == "overview")
        self.unlocks.setChecked(cursor.id is None and cursor.page == "ledger")

    def _rows(self, report: Report) -> list[ArmyRow]:
        rows = army_rows(report, self._summaries, takes_allies(report.catalogue))
        return [each for each in rows if not (self._compact and each.kind == "slot")]

    def _follow(self) -> None:
        """The view's selection is left as it is, since a range grows from where it began."""
        rows, current = self.view.marked_rows, self.view.current
        wanted = rows if len(rows) == 1 else [each for each in rows if each.kind == "unit"]
        ids = [each.key for each in wanted if isinstance(each.key, int)]
        self._following = True
        if ids:
            shown = next((i for i in ids if current and i == current.key), ids[-1])
            self._cursor.select(shown, ids if len(ids) > 1 else ())
        elif not rows or isinstance(rows[0].key, BenchKey):
            # No command may then act on a unit that is not marked.
            self._cursor.select(None)
        else:
            self._cursor.select(self._cursor.id)
        self._following = False

    def _choose(self, row: ArmyRow) -> None:
        if is_extending(QGuiApplication.keyboardModifiers()):
            return
        if row.key == ADD_DETACHMENT:
            self.detachment_wanted.emit()
        elif row.key == ADD_ALLIES:
            run_command(self, "allies")
        elif row.kind == "slot":
            below = self.view.below(row.key) + QPoint(GUTTER, 0)
            self.slot_chosen.emit(row.force_id, row.category, below)

    def _enter(self) -> None:
        if (row := self.view.current) and row.key == self._cursor.id:
            self.details_wanted.emit()
        else:
            self._act_on_bench(row)

    def _remove(self, row: ArmyRow) -> None:
        if row.key in self._cursor.ids or len(self._cursor.ids) > 1:
            run_command(self, "remove")
        else:
            self._act_on_bench(row, "discard")

    def _act_on_bench(self, row: Row | None, command_id: str = "field") -> None:
        if not (row and isinstance(row.key, BenchKey)):
            return
        rows = marked if row in (marked := self.view.marked_rows) else [row]
        ids = [each.key.unit_id for each in rows if isinstance(each.key, BenchKey)]
        if command_id == "field":
            self.fielded.emit(ids, self.view.below(row.key))
        else:
            benching.discard(self._cursor, ids)

    def _show_menu(self, row: ArmyRow, at: QPoint) -> None:
        if row.actions:
            pop_up_row_commands(self, at, row.actions, partial(self._act_on_bench, row))
        elif row.force_id:
            if row.key not in self._cursor.ids:
                self._cursor.select(row.key if isinstance(row.key, int) else row.force_id)
            pop_up_commands(self, at, ["paste"] if row.kind == "slot" else _COMMANDS)
