"""Earlier versions of the collection."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtWidgets import QWidget

from armybuilder.files.errors import InputError
from armybuilder.formats.collection import read_collection
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.list_dialog import ListDialog
from armybuilder.present.collection.lists import size_of
from armybuilder.present.dates import when_text
from armybuilder.present.rows import Row
from armybuilder.roster.collection import Collection
from armybuilder.storage.collection import collection_versions


class VersionsDialog(ListDialog):
    def __init__(self, parent: QWidget, restore: Callable[[Collection], object]) -> None:
        intro = "Restoring one keeps today's among them."
        super().__init__(
            parent, "Earlier versions", intro, Button("Restore", self._restore, kind="primary")
        )
        self._act = restore
        rows = []
        for version in collection_versions():
            with suppress(InputError):
                kept = read_collection(version.read())
                rows.append(Row(version.number, when_text(version.when), size_of(kept), value=kept))
        self.show_rows(rows, "A version is kept at each change. There is none yet.")

    def _restore(self) -> None:
        if row := self.list.current:
            self.accept()
            self._act(row.value)
