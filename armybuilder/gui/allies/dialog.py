"""Add allies: a faction and the detachment that it joins with, getting the data if need be."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QDialog, QWidget

from armybuilder.app.data.allies import faction_groups, ways_to_join, with_allies
from armybuilder.app.data.game_data import installed_for, load_data
from armybuilder.app.data.list_data import for_allies, heresy_data
from armybuilder.app.document import Document
from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.catalogue.english import listed
from armybuilder.engine import DetachmentOffer, edits
from armybuilder.gui.allies.getting import DataOffer
from armybuilder.gui.allies.picker import FactionPicker, in_turn
from armybuilder.gui.community.parts import Activity
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.fields import captioned
from armybuilder.gui.widgets.labels import Label
from armybuilder.gui.widgets.layouts import column, list_card, resize_within_screen, row
from armybuilder.gui.widgets.rows.view import RowList
from armybuilder.gui.widgets.tasks import Task, run_task
from armybuilder.present.dates import short_date
from armybuilder.present.editor.allies import alliance_terms
from armybuilder.present.editor.wording import slots_summary
from armybuilder.present.rows import Row, remark

_PICKER_WIDTH = 300

_Result = TypeVar("_Result")


class AddAlliesDialog(QDialog):
    added = Signal(int)  # The new detachment's id.

    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Add allies")
        self._document = document
        self._catalogue: Catalogue | None = None
        self._loading: Task | None = None
        self._add_when_loaded = False
        self.activity = Activity()
        self.data_offer = DataOffer(self.activity)
        self.picker = FactionPicker("last_ally")
        self.data = QComboBox()
        self.data.setAccessibleName("Data for the allies")
        self.ways = RowList("Detachments", keeps_selection=True, wrap=True)
        self.add_button = Button("Add allies", self._add, kind="primary")
        self._lay_out()
        self.data_offer.installed.connect(self._find_data)
        self.data.activated.connect(self._load_data)
        self.picker.changed.connect(self._load_faction)
        self.picker.list.double_clicked.connect(self._add)
        self.picker.list.enter_pressed.connect(self._add)
        self.picker.search.returnPressed.connect(self._add)
        self.ways.double_clicked.connect(self._add)
        self.ways.enter_pressed.connect(self._add)
        self.ways.moved_to.connect(self._enable)
        self.finished.connect(self._stop)
        self._find_data()

    def _lay_out(self) -> None:
        self.picker.setFixedWidth(_PICKER_WIDTH)
        self._data_field = QWidget()
        self._data_field.setLayout(captioned("Data", self.data))
        card = list_card(self.ways)
        terms = Label(alliance_terms(self._document.report), tone="muted", wrap=True)
        right = column(
            Label("They join with", "caption", "muted"), card, terms, self._data_field, grow=card
        )
        self._choosing = QWidget()
        self._choosing.setLayout(row(self.picker, right, spacing=Space.XL, grow=right))
        body = column(self.data_offer, self._choosing)
        buttons = row(
            self.activity, Button("Cancel", self.reject), self.add_button, grow=self.activity
        )
        parts = (Label("Add allies", "title"), body, buttons)
        self.setLayout(column(*parts, spacing=Space.L, margins=Space.XL, grow=body))

    def _find_data(self) -> None:
        """A list that already uses a set stays on it; any other chooses among those installed."""
        wanted = heresy_data().id
        is_settled = any(each.info.id == wanted for each in self._document.report.sources)
        self.data.clear()
        for each in () if is_settled else installed_for(wanted):
            self.data.addItem(f"{each.name} of {short_date(each.date)}", each.path)
        has_data = is_settled or self.data.count() > 0
        self.data_offer.setVisible(not has_data)
        self._choosing.setVisible(has_data)
        self.add_button.setVisible(has_data)
        self._data_field.setVisible(not is_settled)
        resize_within_screen(self, *((720, 560) if has_data else (560, 280)))
        if has_data:
            self.picker.setFocus()
            self._load_data()

    def _load_data(self) -> None:
        path, own = self.data.currentData(), self._document.catalogue
        self._run(lambda: for_allies(own, load_data(path) if path else None), self._offer_factions)

    def _offer_factions(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        own = next((force.faction for force in self._document.roster.forces), "")
        self.picker.offer(faction_groups(catalogue), avoid=own)
        self._load_faction()

    def _load_faction(self) -> None:
        roster, catalogue, faction_id = (
            self._document.roster,
            self._catalogue,
            self.picker.faction_id,
        )
        assert catalogue

        def work() -> tuple[list[Row], str]:
            offers = ways_to_join(roster, catalogue, faction_id)
            roles = {each.entry.primary for each in catalogue.factions[faction_id].options.values()}
            return [_row(offer, roles) for offer in offers], _lacking(catalogue, faction_id)

        self._run(work, self._offer_ways)

    def _offer_ways(self, found: tuple[list[Row], str]) -> None:
        rows, lacking = found
        self.ways.set_rows(rows or [remark("This faction has no units that could join an army.")])
        self.ways.set_current(next((row.key for row in rows if not row.dimmed), None))
        self.activity.say(lacking, "warning")
        self._loading = None
        self._enable()
        if self._add_when_loaded:
            self._add_when_loaded = False
            self._add()

    def _run(self, work: Callable[[], _Result], done: Callable[[_Result], None]) -> None:
        if self._loading:
            self._loading.cancel()
        self.ways.set_rows([remark("Loading the data…")])
        self._enable()
        self._loading = run_task(self, partial(in_turn, work), done, failed=self._show_failure)

    def _show_failure(self, error: Exception) -> None:
        self._loading = None
        self.ways.set_rows([remark(str(error))])

    def _enable(self) -> None:
        self.add_button.setEnabled(bool(self.ways.current and not self.ways.current.dimmed))

    def _add(self) -> None:
        # Someone who types a name and presses Enter is quicker than the data.
        self._add_when_loaded = self._loading is not None
        if self.add_button.isEnabled() and self.ways.current and self._catalogue:
            before, catalogue = self._document.roster, self._catalogue
            roster = with_allies(before, catalogue, self.ways.current.value)
            self.picker.remember()
            self.add_button.setEnabled(False)
            self.accept()
            if self._document.switch("Add allies", roster, catalogue):
                self.added.emit(edits.next_id(before))

    def _stop(self) -> None:
        self.activity.cancel()
        if self._loading:
            self._loading.cancel()


def _row(offer: DetachmentOffer, roles: set[str]) -> Row:
    """The data also has slots for its own notes and settings, which say nothing here."""
    slots = (slot for slot in offer.slots if slot.allowed and slot.category in roles)
    detail = f"It {offer.barred}." if offer.barred else slots_summary(slots)
    return Row(offer.key, offer.name, detail, dimmed=bool(offer.barred), value=offer)


def _lacking(catalogue: Catalogue, faction_id: str) -> str:
    faction = catalogue.factions[faction_id]
    names = listed([f'"{name}"' for name in faction.missing], "and") if faction.missing else ""
    return names and f"This data lacks {names}, so some of these units and options are missing."
