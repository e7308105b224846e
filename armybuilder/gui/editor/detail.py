"""The right-hand pane: a datasheet, a detachment, the ledger of unlocks or the overview."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from armybuilder.app.editing.cursor import Cursor
from armybuilder.engine import SlotView, edits
from armybuilder.gui.sheet.header import icon_button
from armybuilder.gui.sheet.pane import SheetPane
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.fields import TextField
from armybuilder.gui.widgets.labels import ElidedLabel, Label
from armybuilder.gui.widgets.layouts import Card, Divider, column, row
from armybuilder.gui.widgets.painting import after_paint
from armybuilder.gui.widgets.rows.view import RowList
from armybuilder.gui.widgets.typing import Typing
from armybuilder.present.editor.pages import RowsPage, detachment_page, ledger_page
from armybuilder.present.rows import Row
from armybuilder.roster.model import Roster

if TYPE_CHECKING:
    from armybuilder.gui.overview.pane import OverviewPane


class RowsView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title = ElidedLabel("", "title")
        self.points = Label("", "title", figures=True)
        self.subtitle = Label("", tone="muted", wrap=True)
        self.list = RowList("Details", wrap=True)
        self.list.delegate.keep_pictures()
        top = column(
            row(self.title, self.points, grow=self.title),
            self.subtitle,
            spacing=2,
            margins=(Space.L, Space.M, Space.L, Space.XS),
        )
        rows = column(self.list, margins=(Space.XS, 0, 0, 0))
        self.setLayout(column(top, rows, spacing=0, grow=rows))

    def show_page(self, page: RowsPage) -> None:
        self.title.setText(page.title)
        self.points.setText(page.points)
        self.subtitle.setText(page.subtitle)
        self.list.setAccessibleName(page.title)
        self.list.set_rows(page.rows)


class DetailPane(Card):
    """Pages other than the datasheet have a strip for a name and a note."""

    control_requested = Signal(int, object)
    slot_chosen = Signal(int, str, QPoint)
    detachment_wanted = Signal()
    rule_requested = Signal(str)

    def __init__(self, cursor: Cursor) -> None:
        super().__init__()
        self._cursor = cursor
        self._shown_id = cursor.id
        self.name = TextField("Name", "Name this detachment", "edit")
        self.note = TextField("Note", icon="note")
        Typing(self.name, cursor.document, "Rename", self._named)
        Typing(self.note, cursor.document, "Change the note", self._noted)
        self.sheet = SheetPane(cursor.document)
        self.sheet.rule_requested.connect(self.rule_requested)
        self.rows = RowsView()
        self.rows.list.chosen.connect(self._choose)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.sheet)
        self._pages.addWidget(self.rows)
        self._force_buttons = icon_button("duplicate"), icon_button("remove")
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

        pane = OverviewPane()
        pane.control_requested.connect(self.control_requested)
        self._pages.addWidget(pane)
        return pane

    def refresh(self) -> None:
        """A new page follows a frame behind, so that the army answers the click at once."""
        if self._cursor.id == self._shown_id:
            self.catch_up()
        else:
            after_paint(self, self.catch_up)

    def catch_up(self) -> None:
        cursor = self._cursor
        report, unit, force = cursor.report, cursor.unit, cursor.force
        self._shown_id = cursor.id
        self._strip.setVisible(unit is None)
        if unit:
            self._pages.setCurrentWidget(self.sheet)
            self.sheet.show_unit(unit.id)
            return
        if force or cursor.page == "ledger":
            self.rows.show_page(detachment_page(report, force) if force else ledger_page(report))
            self._pages.setCurrentWidget(self.rows)
        else:
            self.overview.show_report(report)
            self._pages.setCurrentWidget(self.overview)
        self.name.show_text(force.custom_name if force else "")
        self.note.show_text((force or report.roster).note)
        self.note.setPlaceholderText("Add a note" if force else "Add a note to the list")
        for widget in (self.name, *self._force_buttons):
            widget.setVisible(cursor.movable)

    def take_focus(self) -> None:
        self.catch_up()
        if self._cursor.unit:
            self.sheet.focus_options()
        elif self._pages.currentWidget() is self.rows:
            self.rows.list.setFocus()
        else:
            self.overview.upgrades.setFocus()

    def start_renaming(self) -> None:
        self.catch_up()
        if self._cursor.unit:
            self.sheet.rename()
        elif self._cursor.movable:
            self.name.setFocus()
            self.name.selectAll()

    def find_option(self) -> None:
        self.catch_up()
        self.sheet.find_option()

    def _named(self, roster: Roster, name: str) -> Roster:
        return edits.set_custom_name(roster, self._shown_id, name) if self._shown_id else roster

    def _noted(self, roster: Roster, note: str) -> Roster:
        return edits.set_note(roster, self._shown_id, note)

    def _choose(self, chosen: Row) -> None:
        match chosen.value:
            case SlotView(category=category):
                self.slot_chosen.emit(self._shown_id, category, self.rows.list.below(chosen.key))
            case int(force_id):
                self._cursor.select(force_id)
            case str(rule):
                self.rule_requested.emit(rule)
            case _:
                self.detachment_wanted.emit()
