"""The Army pane."""

from PySide6.QtCore import QPoint, Signal

from armybuilder.app.list_data import takes_allies
from armybuilder.gui.editor.adding.homes import Homes
from armybuilder.gui.editor.army.delegate import GUTTER
from armybuilder.gui.editor.army.view import ArmyView
from armybuilder.gui.editor.commands import Commands
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.labels import ElidedLabel, Label
from armybuilder.gui.widgets.layouts import Card, Divider, column, row
from armybuilder.gui.widgets.menus import pop_up_menu
from armybuilder.present.editor.army import ADD_ALLIES, ADD_DETACHMENT, ArmyRow, army_rows
from armybuilder.present.editor.wording import title_of
from armybuilder.present.wording import counted, dotted


class ArmyPane(Card):
    detachment_wanted = Signal()
    allies_wanted = Signal()
    details_wanted = Signal()
    rename_wanted = Signal()
    paste_wanted = Signal()

    def __init__(self, commands: Commands, homes: Homes) -> None:
        super().__init__()
        self._commands, self._homes, self._cursor = commands, homes, commands.cursor
        self.view = ArmyView()
        self.view.moved_to.connect(self._follow)
        self.view.chosen.connect(self._choose)
        self.view.enter_pressed.connect(self._enter)
        self.view.dropped.connect(self._drop)
        self.view.delete_pressed.connect(self._remove)
        self.view.menu_requested.connect(self._show_menu)
        self._tally = ElidedLabel("", "small", "muted")
        self.unlocks = Button("Unlocks", kind="quiet", icon="unlock")
        self.overview = Button("Overview", kind="quiet", icon="chart")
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

    def refresh(self) -> None:
        report = self._cursor.document.report
        models = counted(report.model_count, "model")
        units = sum(unit.takes_the_field for unit in report.units)
        self._tally.setText(dotted(counted(units, "unit"), models))
        self.unlocks.setVisible(bool(report.ledger or report.budgets))
        self.view.set_rows(army_rows(report, takes_allies(report.catalogue)))

    def show_cursor(self) -> None:
        self.view.set_current(self._cursor.id)

    def _follow(self, row: ArmyRow) -> None:
        if isinstance(row.key, int):
            self._cursor.select(row.key)

    def _choose(self, row: ArmyRow) -> None:
        if row.key == ADD_DETACHMENT:
            self.detachment_wanted.emit()
        elif row.key == ADD_ALLIES:
            self.allies_wanted.emit()
        elif row.kind == "slot" and row.force_id:
            corner = self.view.rect_of(row.key).bottomLeft() + QPoint(GUTTER, 0)
            at = self.view.viewport().mapToGlobal(corner)
            self._homes.offer_for_slot(row.force_id, row.category, at)
        else:
            self._follow(row)

    def _enter(self) -> None:
        if (row := self.view.current) and row.key == self._cursor.id:
            self.details_wanted.emit()

    def _drop(self, force_id: int, before: int | None) -> None:
        own, target = self._cursor.force, self._cursor.document.report.force(force_id)
        if not (own and target) or target.is_frame or target.faction_id != own.faction_id:
            return
        if unit := self._cursor.unit:
            moved = self._commands.moved_unit(unit.id, before)
            self._commands.place(f"Move {title_of(unit)}", moved, force_id)

    def _remove(self, row: ArmyRow) -> None:
        if row.key == self._cursor.id:
            self._commands.remove()

    def _show_menu(self, row: ArmyRow, at: QPoint) -> None:
        commands = self._commands
        if not row.force_id:
            return
        self._cursor.select(row.key if isinstance(row.key, int) else row.force_id)
        editable = commands.movable and row.kind != "slot"
        entries = (
            ("Rename", self.rename_wanted.emit, editable),
            ("Duplicate", commands.duplicate, editable),
            ("Move to…", lambda: self._homes.offer_move(at), editable and row.kind == "unit"),
            ("Cut", commands.cut, editable),
            ("Copy", commands.copy, editable),
            ("Paste", self.paste_wanted.emit, commands.copied() is not None),
            ("Remove", commands.remove, editable),
        )
        if shown := [(text, act) for text, act, wanted in entries if wanted]:
            pop_up_menu(self, at, shown)
