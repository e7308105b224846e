"""Installs, updates and removes the community's game data."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialog, QFileDialog, QLineEdit, QWidget

from armybuilder.app.data.game_data import data_sets
from armybuilder.app.data.missing import missing_from
from armybuilder.files.errors import WriteError
from armybuilder.gui.community.parts import Activity, Table
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.labels import Label
from armybuilder.gui.widgets.layouts import STRETCH, Divider, column, row
from armybuilder.gui.widgets.messages import ask
from armybuilder.present.dates import short_date
from armybuilder.storage.datasets.download import SUGGESTED_SOURCE
from armybuilder.storage.datasets.installed import DataSet
from armybuilder.storage.datasets.store import Installation

_PURPOSE = (
    "The Militia's datasheets are built in. Add the community's data to field allies or another "
    "army, and to exchange lists with New Recruit and BattleScribe."
)
_NETWORK = "Army Builder goes online only when you press Download, or update a set from GitHub."
_COLUMNS = {"Game": 230, "Dated": 110, "Version": 120, "Source": 200}
_MOST_NAMED = 5


class DataDialog(QDialog):
    """`wanted` names data that a list needs; `in_use` gives the hashes of open lists' data."""

    changed = Signal()

    def __init__(
        self, parent: QWidget | None = None, wanted: str = "", in_use: Iterable[str] = ()
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Game data")
        self._store = data_sets()
        self._in_use = tuple(in_use)
        self._sets: list[DataSet] = self._store.installed()
        self.table = Table("Installed data", _COLUMNS, "No community data is installed yet.")
        self.update_button = Button("Update", self._update, icon="refresh")
        self.remove_button = Button("Remove", self._confirm_removal, icon="trash")
        self.repository = QLineEdit(SUGGESTED_SOURCE, placeholderText="owner/repository")
        self.repository.setAccessibleName("GitHub repository")
        self.download_button = Button("Download", self._download, kind="primary", icon="download")
        self.folder_button = Button("Add a folder…", self._choose_folder, icon="folder")
        self.zip_button = Button("Add a zip…", self._choose_zip, icon="file")
        self.activity = Activity()
        self._lay_out()
        self.table.itemSelectionChanged.connect(self._enable)
        self.repository.textChanged.connect(self._enable)
        self.repository.returnPressed.connect(self.download_button.click)
        self.activity.busy_changed.connect(self._refresh)
        self.finished.connect(self.activity.cancel)
        self._fill()
        if wanted:
            self.activity.say(f"The list needs the data of {wanted}.", "warning")

    def add(self, source: str | Path) -> None:
        """Installs a folder, a zip or, given as text, a GitHub "owner/repo"."""
        doing = f"Reading {source.name}…" if isinstance(source, Path) else f"Fetching {source}…"
        self.activity.run(
            doing,
            lambda task: _surveyed(self._store.add(source, task.progress, task.cancelled)),
            self._show_installation,
        )

    def _lay_out(self) -> None:
        sources = row(
            self.repository,
            self.download_button,
            Space.S,
            self.folder_button,
            self.zip_button,
            grow=self.repository,
        )
        close = Button("Close", self.reject)
        self.setLayout(
            column(
                Label("Game data", "title"),
                Label(_PURPOSE, tone="muted", wrap=True),
                Space.XS,
                self.table,
                row(self.update_button, self.remove_button, STRETCH),
                Space.S,
                Label("Add from GitHub or this computer", "caption", "muted"),
                sources,
                Label(_NETWORK, "small", "muted", wrap=True),
                Space.XS,
                Divider(),
                Space.XS,
                row(self.activity, close, grow=self.activity),
                margins=Space.XL,
                grow=self.table,
            )
        )
        self.resize(800, 520)

    @property
    def _selected(self) -> DataSet | None:
        at = self.table.current_row
        return None if at is None else self._sets[at]

    def _refresh(self) -> None:
        """Looks at the disk after any work, since Cancel may have come too late to stop it."""
        if (installed := self._store.installed()) != self._sets:
            self.table.clear()
            self._sets = installed
            self._fill()
            self.changed.emit()
        self._enable()

    def _fill(self) -> None:
        for data_set in self._sets:
            source = data_set.source if data_set.from_github else Path(data_set.source).name
            self.table.add_row(
                (data_set.name, short_date(data_set.date), data_set.short_hash, source)
            )
        self._select(0)
        self._enable()

    def _select(self, at: int) -> None:
        if item := self.table.topLevelItem(at):
            self.table.setCurrentItem(item)

    def _enable(self) -> None:
        idle = not self.activity.busy
        for button in (self.update_button, self.remove_button):
            button.setEnabled(idle and self._selected is not None)
        self.download_button.setEnabled(idle and bool(self.repository.text().strip()))
        for button in (self.folder_button, self.zip_button):
            button.setEnabled(idle)

    def _download(self) -> None:
        self.add(self.repository.text().strip())

    def _choose_folder(self) -> None:
        if chosen := QFileDialog.getExistingDirectory(self, "Add a folder of game data"):
            self.add(Path(chosen))

    def _choose_zip(self) -> None:
        kinds = "Zip files (*.zip);;All files (*)"
        if chosen := QFileDialog.getOpenFileName(self, "Add a zip of game data", "", kinds)[0]:
            self.add(Path(chosen))

    def _update(self) -> None:
        if old := self._selected:
            self.activity.run(
                f"Updating {old.name}…",
                lambda task: _surveyed(
                    self._store.update(old, self._in_use, task.progress, task.cancelled)
                ),
                self._show_installation,
            )

    def _show_installation(self, surveyed: tuple[Installation, list[str]]) -> None:
        result, missing = surveyed
        new = result.data_set
        words = f"Installed {new.name} of {short_date(new.date)}."
        if not result.is_new:
            words = f"You already have this version of {new.name}."
        if result.kept:
            words += " The older data stays, because a list uses it."
        self.activity.say(" ".join((words, *missing)), "warning" if missing else "good")
        self._select(next((at for at, s in enumerate(self._sets) if s.hash == new.hash), 0))

    def _confirm_removal(self) -> None:
        if (data_set := self._selected) is None:
            return
        users = [file.stem for file in self._store.files_using(data_set)]
        if len(users) > _MOST_NAMED:
            users[_MOST_NAMED:] = [f"{len(users) - _MOST_NAMED} more"]
        if not users and data_set.hash in self._in_use:
            users = ["a list that is open"]
        text = "No saved list uses it."
        if users:
            text = (
                f"It is used by {', '.join(users)}. Your lists are kept, but need this or other "
                "data of the same game to open."
            )
        title = f"Remove {data_set.name} of {short_date(data_set.date)}?"
        ask(self, title, text, {"Remove": lambda: self._remove(data_set), "Cancel": None})

    def _remove(self, data_set: DataSet) -> None:
        try:
            self._store.remove(data_set)
        except WriteError as error:
            self.activity.say(str(error), "danger")
        else:
            self.activity.say(f"Removed {data_set.name} of {short_date(data_set.date)}.")
        self._refresh()


def _surveyed(result: Installation) -> tuple[Installation, list[str]]:
    return result, missing_from(result.data_set.path)
