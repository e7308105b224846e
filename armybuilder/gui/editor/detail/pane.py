"""Hosts the pages. Those other than the datasheet have a strip for a name and a note."""

from functools import cached_property
from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from armybuilder.engine import SlotView, edits
from armybuilder.gui.editor.adding.homes import Homes
from armybuilder.gui.editor.commands import Commands
from armybuilder.gui.editor.detail.pages import DetachmentPage, LedgerPage
from armybuilder.gui.sheet.pane import SheetPane
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import IconButton
from armybuilder.gui.widgets.fields import TextField
from armybuilder.gui.widgets.layouts import Card, Divider, column, row
from armybuilder.present.rows import Row

if TYPE_CHECKING:
    from armybuilder.gui.overview.pane import OverviewPane

ListPage = Literal["overview", "ledger"]


class DetailPane(Card):
    control_requested = Signal(int, object)
    detachment_wanted = Signal()
    rule_requested = Signal(str)

    def __init__(self, commands: Commands, homes: Homes) -> None:
        super().__init__()
        self._commands, self._homes, self._cursor = commands, homes, commands.cursor
        self._document = document = commands.document
        self._shown_unit: int | None = None
        # Which page describes the whole list while nothing in it is selected.
        self.list_page: ListPage = "overview"
        self.name = TextField("Name", "Name this detachment", "edit")
        self.note = TextField("Note", icon="note")
        self.name.textEdited.connect(self._rename)
        self.note.textEdited.connect(self._annotate)
        for field in (self.name, self.note):
            field.editingFinished.connect(document.end_run)
        self.move_button = IconButton("forward", "Move to another detachment", self.offer_move)
        self.duplicate_button = IconButton("copy", "Duplicate", commands.duplicate)
        self.remove_button = IconButton("trash", "Remove", commands.remove)
        self.sheet = SheetPane(document)
        self.sheet.rule_requested.connect(self.rule_requested)
        self.detachment, self.ledger = DetachmentPage(), LedgerPage()
        self._pages = QStackedWidget()
        self._pages.addWidget(self.sheet)
        for page in (self.detachment, self.ledger):
            self._pages.addWidget(page)
            page.row_chosen.connect(self._choose)
        for button in (self.move_button, self.duplicate_button, self.remove_button):
            self.sheet.add_action(button)
        self._force_buttons = (
            IconButton("copy", "Duplicate this detachment", commands.duplicate),
            IconButton("trash", "Remove this detachment", commands.remove),
        )
        buttons = row(*self._force_buttons, spacing=0)
        fields = row(self.name, self.note, buttons, margins=(Space.L, Space.S, Space.M, Space.XS))
        self._strip = QWidget()
        self._strip.setLayout(column(Divider(), fields, spacing=0))
        self.setMinimumWidth(340)
        parts = (self._pages, self._strip)
        self.setLayout(column(*parts, spacing=0, margins=(1, 0, 1, Space.XS), grow=self._pages))

    @cached_property
    def overview(self) -> "OverviewPane":
        from armybuilder.gui.overview.pane import OverviewPane

        pane = OverviewPane(self._document)
        pane.control_requested.connect(self.control_requested)
        self._pages.addWidget(pane)
        return pane

    @property
    def page(self) -> QWidget | None:
        return self._pages.currentWidget()

    def refresh(self) -> None:
        unit, force, report = self._cursor.unit, self._cursor.force, self._document.report
        if (unit_id := unit.id if unit else None) != self._shown_unit:
            self._shown_unit = unit_id
            self.sheet.show_unit(unit_id)
        if unit:
            self._pages.setCurrentWidget(self.sheet)
        elif force:
            self.detachment.show_force(report, force)
            self._pages.setCurrentWidget(self.detachment)
        elif self.list_page == "ledger":
            self.ledger.show_report(report)
            self._pages.setCurrentWidget(self.ledger)
        else:
            self._pages.setCurrentWidget(self.overview)
        self._strip.setVisible(unit is None)
        if unit is None:
            self.name.show_text(force.custom_name if force else "")
            self.note.show_text((force or report.roster).note)
            self.note.setPlaceholderText("Add a note" if force else "Add a note to the list")
            for widget in (self.name, *self._force_buttons):
                widget.setVisible(self._commands.movable)

    def take_focus(self) -> None:
        if self._cursor.unit:
            self.sheet.focus_options()
        elif self._cursor.force:
            self.detachment.setFocus()
        elif self.list_page == "ledger":
            self.ledger.setFocus()
        else:
            self.overview.upgrades.setFocus()

    def offer_move(self) -> None:
        self._homes.offer_move(self.move_button.mapToGlobal(QPoint(0, self.move_button.height())))

    def start_renaming(self) -> None:
        if self._cursor.unit:
            self.sheet.rename()
        elif self._commands.movable:
            self.name.setFocus()
            self.name.selectAll()

    def _rename(self, name: str) -> None:
        if (record_id := self._cursor.id) is not None:
            self._document.apply(
                "Rename", lambda r: edits.set_custom_name(r, record_id, name), ("name", record_id)
            )

    def _annotate(self, note: str) -> None:
        record_id = self._cursor.id
        self._document.apply(
            "Change the note", lambda r: edits.set_note(r, record_id, note), ("note", record_id)
        )

    def _choose(self, chosen: Row) -> None:
        match chosen.value:
            case SlotView(category=category) if self._cursor.id:
                rows = self.detachment.list
                at = rows.viewport().mapToGlobal(rows.rect_of(chosen.key).bottomLeft())
                self._homes.offer_for_slot(self._cursor.id, category, at)
            case int(force_id):
                self._cursor.select(force_id)
            case str(rule):
                self.rule_requested.emit(rule)
            case _:
                self.detachment_wanted.emit()
