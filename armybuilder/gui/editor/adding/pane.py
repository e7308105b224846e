"""The Add pane: a searchable list of units, detachments and allies."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QPoint, QTimer, Signal
from PySide6.QtWidgets import QAbstractButton, QButtonGroup, QCheckBox

from armybuilder.app.allies import ways_to_join
from armybuilder.app.list_data import takes_allies
from armybuilder.catalogue.catalogue import Faction
from armybuilder.engine import DetachmentOffer, DetachmentView, Report, UnitOffer
from armybuilder.gui.editor.adding.homes import Homes
from armybuilder.gui.editor.commands import Commands
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.fields import SearchField
from armybuilder.gui.widgets.layouts import STRETCH, Card, Divider, column, row
from armybuilder.gui.widgets.menus import pop_up_menu
from armybuilder.gui.widgets.rows.picker import Picker
from armybuilder.gui.widgets.rows.view import RowList
from armybuilder.present.editor.offers import detachment_row, detachment_rows, unit_rows
from armybuilder.present.rows import Row, heading, remark

# Pricing every offer can wait until the edit itself is on the screen.
_DELAY_MS = 80


class AddPane(Card):
    entry_requested = Signal(str)
    allies_wanted = Signal()

    def __init__(self, commands: Commands, homes: Homes) -> None:
        super().__init__()
        self._commands, self._homes, self._cursor = commands, homes, commands.cursor
        self._shown_for: tuple[Report, DetachmentView | None] | None = None
        self.list = RowList("Things to add", wrap=True)
        self.list.delegate.keep_pictures()
        self.list.chosen.connect(self._choose)
        self.list.menu_requested.connect(self._show_menu)
        self.search = SearchField("Search to add", self.list)
        self.search.textChanged.connect(self._start_over)
        self.tabs = {
            name: Button(name, kind="quiet") for name in ("Units", "Detachments", "Allies")
        }
        if takes_allies(self._report.catalogue):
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
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self._fill)
        tabs = row(*self.tabs.values(), STRETCH, spacing=2, margins=Space.S)
        search = column(self.search, self.hidden_toggle, margins=(Space.S, Space.S, Space.S, 0))
        parts = (tabs, Divider(), search, self.list)
        self.setLayout(column(*parts, spacing=0, margins=(1, 0, 1, Space.XS)))

    @property
    def up_to_date(self) -> bool:
        return self._shown_for == (self._report, self._source())

    def refresh(self) -> None:
        faction = self._faction(self._source())
        self.hidden_toggle.setVisible(bool(faction and faction.hides_options))
        if not self.up_to_date:
            self._timer.start()

    def show_detachments(self) -> None:
        self.tabs["Detachments"].click()
        self.search.setFocus()

    @property
    def _report(self) -> Report:
        return self._cursor.document.report

    def _source(self) -> DetachmentView | None:
        """The first detachment of the selected faction, whose offers stand for the rest."""
        forces = self._report.detachments or self._report.forces
        selected = self._cursor.force
        same = (force for force in forces if selected and force.faction_id == selected.faction_id)
        return next(same, None) or next(iter(forces), None)

    def _faction(self, force: DetachmentView | None) -> Faction | None:
        return self._report.catalogue.factions.get(force.faction_id) if force else None

    def _detachment_offers(self, source: DetachmentView | None) -> list[DetachmentOffer]:
        """In a Heresy list, those of the selected side only: each has officers of its own."""
        report, faction = self._report, self._faction(source)
        offers = list(report.detachment_offers)
        if faction is None:
            return offers
        if not takes_allies(report.catalogue):
            return [*offers, *(report.top_offers(faction.id) if faction.has_roster_ids else ())]
        # A faction with two frames offers the same twice; the selected frame's come first.
        home = self._cursor.force and self._cursor.force.parent_id
        offers.sort(key=lambda offer: offer.parent_id != home)
        own = [offer for offer in offers if offer.faction_id == faction.id and not offer.joins]
        joining = ways_to_join(report.roster, report.catalogue, faction.id)
        by_name: dict[str, DetachmentOffer] = {}
        for offer in sorted([*own, *joining], key=lambda offer: offer.hidden):
            by_name.setdefault(offer.name, offer)
        return list(by_name.values())

    def show_units(self) -> None:
        self.tabs["Units"].click()
        self.search.setFocus()

    def _change_tab(self) -> None:
        if self.tabs["Allies"].isChecked() and takes_allies(self._report.catalogue):
            self._last_tab.setChecked(True)
            self.allies_wanted.emit()
            return
        self._last_tab = self._group.checkedButton() or self._last_tab
        self.search.clear()
        self._start_over()

    def _show_hidden(self, shown: bool) -> None:
        self._homes.show_hidden = shown
        self._fill()

    def _start_over(self) -> None:
        self._fill()
        self.list.scrollToTop()

    def _fill(self) -> None:
        self._timer.stop()
        report, source = self._shown_for = self._report, self._source()
        searching = bool(self.search.text().strip())
        matches, hidden = self.search.matches, self._homes.show_hidden
        rows: list[Row] = []
        if source and (searching or self.tabs["Units"].isChecked()):
            rows += unit_rows(report, source, matches, hidden)
        if searching or self.tabs["Detachments"].isChecked():
            rows += detachment_rows(report, self._detachment_offers(source), matches, hidden)
        if self.tabs["Allies"].isChecked():
            rows = list(self._ally_rows())
        empty = "Nothing has that name." if searching else "There is nothing to add here."
        self.list.set_rows(rows or [remark(empty)])

    def _ally_rows(self) -> Iterator[Row]:
        catalogue = self._report.catalogue
        yield heading("Factions")
        for faction in sorted(catalogue.factions.values(), key=lambda faction: faction.name):
            if faction.playable and self.search.matches(faction.name):
                yield Row(("faction", faction.id), faction.name, value=faction.id)

    def _choose(self, row: Row) -> None:
        if not self.up_to_date:
            self._fill()
            if (fresh := next((r for r in self.list.rows if r.key == row.key), None)) is None:
                return
            row = fresh
        at = self.list.viewport().mapToGlobal(self.list.rect_of(row.key).bottomLeft())
        offer = row.value
        if isinstance(offer, UnitOffer):
            self._homes.place("Add", offer.name, offer.key, self._commands.new_unit(offer.key), at)
        elif isinstance(offer, DetachmentOffer):
            self._commands.add_detachment(offer)
        else:
            self._offer_allies(row.text, offer, at)

    def _offer_allies(self, name: str, faction_id: str, at: QPoint) -> None:
        offers = self._report.top_offers(faction_id)
        rows = [
            detachment_row(offer, partial(self._commands.add_detachment, offer))
            for offer in sorted(offers, key=lambda offer: bool(offer.locked))
            if self._homes.show_hidden or not offer.hidden
        ]
        Picker(self, f"Add {name} as", rows or [remark("It has no force to add.")], at)

    def _show_menu(self, row: Row, at: QPoint) -> None:
        if isinstance(row.value, UnitOffer):
            entries = (
                ("Add", partial(self._choose, row)),
                ("Read its datasheet", partial(self.entry_requested.emit, row.text)),
            )
            pop_up_menu(self, at, entries)
