"""Earlier versions of a saved list."""

from PySide6.QtWidgets import QWidget

from armybuilder.app.document import Document
from armybuilder.app.kept import version_row
from armybuilder.app.opening import open_list
from armybuilder.catalogue.english import lower_first
from armybuilder.files.errors import InputError
from armybuilder.gui.dialogs.compare import show_difference
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.list_dialog import ListDialog
from armybuilder.gui.widgets.messages import show_error
from armybuilder.gui.widgets.tasks import run_task
from armybuilder.present.rows import Row


class VersionsDialog(ListDialog):
    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(
            parent,
            "Earlier versions",
            "You can undo restoring one, and the file is not changed until you save.",
            Button("What changed since…", self._compare),
            Button("Restore", self._restore, kind="primary"),
        )
        self._document = document
        self.show_rows([], "Reading…")
        run_task(self, lambda _: list(map(version_row, document.versions())), self._fill)

    def _fill(self, rows: list[Row]) -> None:
        self.show_rows(rows, "A version is kept each time you save. There is none yet.")

    def _compare(self) -> None:
        if row := self.list.current:
            name = f"the version of {lower_first(row.text)}"
            show_difference(self, name, lambda: open_list(row.value.file).report, self._document)

    def _restore(self) -> None:
        if row := self.list.current:
            try:
                self._document.restore(row.value)
            except InputError as error:
                show_error(self, "That version was not restored", error)
            else:
                self.accept()
