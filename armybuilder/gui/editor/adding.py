"""The Add pane: a searchable list of units, detachments and allies."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QAbstractButton, QApplication, QButtonGroup, QCheckBox, QWidget

from armybuilder.app.collecting import Shelf, shelf
from armybuilder.app.data.list_data import takes_allies
from armybuilder.app.editing import arranging
from armybuilder.app.editing.cursor import Cursor
from armybuilder.app.editing.offering import detachment_offers, hides_options, offering_force
from armybuilder.engine import DetachmentOffer, Report, UnitOffer
from armybuilder.gui.collection.changes import set_owned_only
from armybuilder.gui.editor.glancing import Glancer
from armybuilder.gui.editor.placing import Placer
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.commands import pop_up_row_commands, run_command
from armybuilder.gui.widgets.fields import SearchField
from armybuilder.gui.widgets.layouts import STRETCH, Card, Divider, column, row
from armybuilder.gui.widgets.rows.picker import Picker
from armybuilder.gui.widgets.rows.view import RowList
from armybuilder.gui.widgets.spare_time import SpareTime
from armybuilder.present.editor.offers import (
    ally_rows,
    detachment_rows,
    faction_rows,
    rows_by_contents,
    unit_rows,
)
from armybuilder.present.rows import Row, remark

# Pricing every offer waits until the edit is on the screen, and then makes way for clicks.
_DELAY_MS = 50
_ROWS_AT_A_TIME = 12
# Anything shorter is in nearly every unit.
_SHORTEST_WORD = 3


class AddPane(Card):
    entry_requested = Signal(str)

    def __init__(self, cursor: Cursor, placer: Placer, parent: QWidget) -> None:
        super().__init__(parent=parent)
        self._cursor, self._placer = cursor, placer
        self._offers_for: tuple[Report, str, Shelf] | None = None
        # Each keeps its price for the next search.
        self._offers: tuple[UnitOffer, ...] | None = None
        self._faction_shown, self._shelf = "", Shelf()
        self._work = SpareTime(self, _DELAY_MS, self._must_wait)
        self.list = RowList("Things to add", wrap=True)
        self.list.delegate.keep_pictures()
        self.list.chosen.connect(self._choose)
        self.list.menu_requested.connect(self._show_menu)
        Glancer(self.list, cursor)
        self.search = SearchField("Search to add", self.list)
        self.search.textChanged.connect(self._start_over)
        self.tabs = {
            name: Button(name, kind="quiet") for name in ("Units", "Detachments", "Allies")
        }
        if takes_allies(cursor.report.catalogue):
            self.tabs["Allies"].setText("Allies…")
        self._group = QButtonGroup(self)
        for button in self.tabs.values():
            button.setCheckable(True)
            self._group.addButton(button)
        self._last_tab: QAbstractButton = self.tabs["Units"]
        self._last_tab.setChecked(True)
        self._group.buttonClicked.connect(self._change_tab)
        self.hidden_toggle = QCheckBox("Show unavailable entries")
        self.hidden_toggle.toggled.connect(self._show_hidden)
        self.owned_toggle = QCheckBox("Only what I own")
        self.owned_toggle.clicked.connect(lambda ticked: set_owned_only(self, ticked))
        tabs = row(*self.tabs.values(), STRETCH, spacing=2, margins=Space.S)
        search = column(
            self.search,
            self.hidden_toggle,
            self.owned_toggle,
            margins=(Space.S, Space.S, Space.S, 0),
        )
        parts = (tabs, Divider(), search, self.list)
        self.setLayout(column(*parts, spacing=0, margins=(1, 0, 1, Space.XS)))

    def refresh(self) -> None:
        self.hidden_toggle.setVisible(hides_options(self._cursor))
        self._shelf = shelf()
        self.owned_toggle.setVisible(bool(self._shelf.collection))
        self.owned_toggle.setChecked(self._shelf.owned_only)
        if self._offers_for != (
            wanted := (self._cursor.report, self._cursor.faction_id, self._shelf)
        ):
            self._offers_for, self._offers = wanted, None
            self._work.start(self._filling())

    def show_tab(self, name: str) -> None:
        self.tabs[name].click()
        self.search.setFocus()

    def fill(self) -> None:
        self._work.finish()

    def _must_wait(self) -> bool:
        return self._cursor.document.is_typed_in or bool(QApplication.mouseButtons())

    def _filling(self) -> Iterator[None]:
        """The old rows stay until the new outnumber them."""
        rows, faction_id = [], self._cursor.faction_id
        if faction_id != self._faction_shown:
            self._faction_shown = faction_id
            self.list.set_rows(())
        for each in self._shelf.mark_offers(self._rows(), self._cursor.report):
            rows.append(each)
            # A faction's first prices take longest, and its first rows need not wait for all.
            if len(rows) >= len(self.list.rows) + _ROWS_AT_A_TIME:
                self.list.set_rows(rows)
            yield
        searching = self.search.text().strip()
        empty = (
            "No unit, weapon or rule here has that name."
            if searching
            else "There is nothing to add here."
        )
        self.list.set_rows(rows or [remark(empty)])

    def _rows(self) -> Iterator[Row]:
        cursor, report = self._cursor, self._cursor.report
        searching = bool(self.search.text().strip())
        matches, hidden = self.search.matches, self._placer.show_hidden
        others: list[UnitOffer] = []
        if self.tabs["Allies"].isChecked():
            yield from faction_rows(report, matches)
            return
        if (searching or self.tabs["Units"].isChecked()) and (force := offering_force(cursor)):
            self._offers = self._offers or report.unit_offers(force.id or 0)
            offers = (offer for offer in self._offers if hidden or not offer.hidden)
            shown: list[UnitOffer] = []
            for offer in offers:
                (shown if matches(offer.name, offer.role) else others).append(offer)
            yield from unit_rows(report, force, shown)
        if searching or self.tabs["Detachments"].isChecked():
            yield from detachment_rows(report, detachment_offers(cursor), matches, hidden)
        if len(self.search.text().strip()) >= _SHORTEST_WORD:
            yield from rows_by_contents(others, matches)

    def _change_tab(self) -> None:
        if self.tabs["Allies"].isChecked() and takes_allies(self._cursor.report.catalogue):
            self._last_tab.setChecked(True)
            run_command(self, "allies")
            return
        self._last_tab = self._group.checkedButton() or self._last_tab
        self.search.clear()
        self._start_over()

    def _show_hidden(self, shown: bool) -> None:
        self._placer.show_hidden = shown
        self._work.start(self._filling())
        self.fill()

    def _start_over(self) -> None:
        self._work.start(self._filling())
        self.fill()
        self.list.scrollToTop()

    def _choose(self, row: Row) -> None:
        # A unit's offer is good on any list of its faction, even before its new price is known.
        if not (
            isinstance(row.value, UnitOffer) and self._faction_shown == self._cursor.faction_id
        ):
            self.fill()
            if (fresh := next((r for r in self.list.rows if r.key == row.key), None)) is None:
                return
            row = fresh
        offer, at = row.value, self.list.below(row.key)
        add_detachment = partial(arranging.add_detachment, self._cursor)
        if isinstance(offer, UnitOffer):
            self._placer.add(offer, at)
        elif isinstance(offer, DetachmentOffer):
            add_detachment(offer)
        else:
            rows = ally_rows(self._cursor.report, offer, self._placer.show_hidden)
            Picker(self, f"Add {row.text} as", rows, at, add_detachment)

    def _show_menu(self, row: Row, at: QPoint) -> None:
        acts = {
            "add": partial(self._choose, row),
            "datasheet": partial(self.entry_requested.emit, row.text),
        }
        if isinstance(row.value, UnitOffer):
            pop_up_row_commands(self, at, acts, lambda command_id: acts[command_id]())
