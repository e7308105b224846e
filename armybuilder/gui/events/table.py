"""One row a player, sorted by any column."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QTreeWidgetItem

from armybuilder.app.events.entries import Entry, Status
from armybuilder.catalogue.event import after_dash
from armybuilder.catalogue.numbers import show_number
from armybuilder.gui import theme
from armybuilder.gui.community.parts import Table
from armybuilder.present.tones import Tone

SIGNS: dict[Status, tuple[str, Tone]] = {
    Status.ILLEGAL: ("error", "danger"),
    Status.UNCHECKED: ("help", "warning"),
    Status.UNREADABLE: ("warning", "warning"),
    Status.WAITING: ("history", "muted"),
    Status.WAIVED: ("unlock", "good"),
    Status.BY_HAND: ("check", "good"),
    Status.LEGAL: ("legal", "good"),
    Status.WITHDRAWN: ("close", "muted"),
}
_EMPTY = (
    "No entries to show.\nAdd the folder that they arrive in, drop files here, or paste a list. "
    "Army Builder keeps its own copy, and never alters theirs."
)


class _Column(NamedTuple):
    width: int
    value: Callable[[Entry], Any]


def _told(field: str) -> Callable[[Entry], Any]:
    return lambda entry: getattr(entry.result, field, None)


def _factions(entry: Entry) -> list[str]:
    return [*map(after_dash, entry.result.factions if entry.result else ())]


_COLUMNS = {
    "Player": _Column(132, lambda entry: entry.player),
    "Team": _Column(80, lambda entry: entry.team),
    "Verdict": _Column(112, lambda entry: entry.status),
    "Faction": _Column(126, lambda entry: "".join(_factions(entry)[:1])),
    "Allies": _Column(96, lambda entry: ", ".join(_factions(entry)[1:])),
    "Allegiance": _Column(80, lambda entry: entry.allegiance),
    "Mode": _Column(98, _told("mode")),
    "Claimed": _Column(70, _told("claimed")),
    "Points": _Column(60, _told("points")),
    "Fingerprint": _Column(88, lambda entry: entry.snapshot and entry.snapshot.fingerprint),
}
_NAMES = {"Player", "Team", "Faction", "Allies", "Mode"}
_AT = {heading: place for place, heading in enumerate(_COLUMNS)}


def cells_of(entry: Entry) -> list[str]:
    values = (each.value(entry) for each in _COLUMNS.values())
    return ["" if v is None else str(v) if isinstance(v, str) else show_number(v) for v in values]


class EntryTable(Table):
    chosen = Signal()  # The selection, or the entry selected, may have changed.

    def __init__(self) -> None:
        widths = {heading: each.width for heading, each in _COLUMNS.items()}
        super().__init__("Entries", widths, _EMPTY, figures=("Claimed", "Points"))
        self.entries: list[Entry] = []
        header = self.header()
        header.setStretchLastSection(False)
        header.setSectionsClickable(True)
        header.setSortIndicatorShown(True)
        header.setSortIndicator(_AT["Player"], Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(self._show_again)
        theme.signals().changed.connect(self._show_again)
        self.itemSelectionChanged.connect(self.chosen)

    @property
    def entry(self) -> Entry | None:
        return None if self.current_row is None else self.entries[self.current_row]

    def show_teams(self, shown: bool) -> None:
        if shown == self.isColumnHidden(_AT["Team"]):
            self.setColumnHidden(_AT["Team"], not shown)
            self._share_width()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _share_width(self) -> None:
        """Names give way, so that the last column stays in sight."""
        shown = {
            name: each.width
            for name, each in _COLUMNS.items()
            if not self.isColumnHidden(_AT[name])
        }
        names = sum(shown.get(name, 0) for name in _NAMES)
        scale = max(0.6, (self.viewport().width() - sum(shown.values()) + names) / names)
        for name in shown.keys() & _NAMES:
            self.setColumnWidth(_AT[name], int(shown[name] * scale))

    def show_entries(self, entries: Sequence[Entry], player: str = "") -> None:
        """Keeps the scrolling, and the selection unless a player is named."""
        wanted = player or (self.entry.player if self.entry else "")
        place, top = self.current_row or 0, self.verticalScrollBar().value()
        descending = self.header().sortIndicatorOrder() is Qt.SortOrder.DescendingOrder
        self.blockSignals(True)
        self.clear()
        self.entries = sorted(entries, key=self._rank, reverse=descending)
        items = [self._add(entry) for entry in self.entries]
        if items:
            players = [entry.player for entry in self.entries]
            place = players.index(wanted) if wanted in players else min(place, len(items) - 1)
            self.setCurrentItem(items[place])
        if not player:
            self.doItemsLayout()
            self.verticalScrollBar().setValue(top)
        self.blockSignals(False)
        self.chosen.emit()

    def _show_again(self) -> None:
        self.show_entries(self.entries)

    def _rank(self, entry: Entry) -> tuple[object, ...]:
        value = list(_COLUMNS.values())[self.header().sortIndicatorSection()].value(entry)
        if isinstance(value, Status):
            value = list(Status).index(value)
        elif isinstance(value, str):
            value = value.casefold() or None
        return value is None, value or 0, entry.player.casefold()

    def _add(self, entry: Entry) -> QTreeWidgetItem:
        item = self.add_row(cells_of(entry))
        item.setIcon(_AT["Verdict"], theme.icon(*SIGNS[entry.status]))
        item.setFont(_AT["Fingerprint"], theme.font("small", figures=True))
        if (result := entry.result) and result.claimed not in (None, result.points):
            item.setFont(_AT["Claimed"], theme.font("strong", figures=True))
            item.setForeground(_AT["Claimed"], theme.colours().warning)
        return item
