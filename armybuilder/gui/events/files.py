"""Lists into an event, and its papers out."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from armybuilder.app.events.desk import Desk
from armybuilder.app.events.papers import write_approved, write_table
from armybuilder.gui.dialogs.files import ask_to_save
from armybuilder.gui.print_preview.remembered import remembered_options
from armybuilder.gui.widgets.messages import ask
from armybuilder.gui.widgets.tasks import run_task
from armybuilder.outputs.pdf.options import PrintOptions
from armybuilder.storage.settings import Settings


class EventFiles(QObject):
    chosen = Signal(list)  # Files or a folder of entries.
    pasted = Signal(str)  # With the player whose entry it became.
    said = Signal(str)

    def __init__(self, desk: Desk, settings: Settings, parent: QWidget) -> None:
        super().__init__(parent)
        self._desk, self._settings, self._over = desk, settings, parent

    def choose_folder(self) -> None:
        self._choose("Add a folder of entries", QFileDialog.FileMode.Directory)

    def choose_files(self) -> None:
        self._choose("Add entries", QFileDialog.FileMode.ExistingFiles)

    def paste(self) -> None:
        pass

    def choose_csv(self) -> None:
        suggested, kinds = self._desk.path.with_suffix(".csv"), {".csv": "Spreadsheet"}
        ask_to_save(self._over, self._settings, "Save the table", suggested, kinds, self.save_csv)

    def choose_pdf(self) -> None:
        def choose(summary: bool) -> None:
            suggested, kinds = self._desk.path.with_suffix(".pdf"), {".pdf": "PDF"}
            title = "Save the approved lists"
            ask_to_save(
                self._over,
                self._settings,
                title,
                suggested,
                kinds,
                lambda path: self.save_pdf(path, summary),
            )

        text = "A contents page comes first. Should each list have its profiles and rules too?"
        answers = {
            "Lists only": lambda: choose(True),
            "With profiles and rules": lambda: choose(False),
            "Cancel": None,
        }
        ask(self._over, "One PDF of the approved lists", text, answers)

    def save_csv(self, path: Path) -> None:
        run_task(
            self._over,
            lambda _: write_table(self._desk, path),
            lambda notes: self._saved(path, notes),
            failure="The table was not saved",
        )

    def save_pdf(self, path: Path, summary: bool) -> None:
        options = PrintOptions(paper=remembered_options().paper, summary=summary)
        run_task(
            self._over,
            lambda task: write_approved(self._desk, path, options, task.progress, task.cancelled),
            lambda notes: self._saved(path, notes),
            title="Laying out the approved lists…",
            failure="The PDF was not saved",
        )

    def _choose(self, title: str, mode: QFileDialog.FileMode) -> None:
        dialog = QFileDialog(self._over, title, str(self._desk.path.parent), fileMode=mode)
        dialog.accepted.connect(lambda: self.chosen.emit([*map(Path, dialog.selectedFiles())]))
        dialog.finished.connect(dialog.deleteLater, Qt.ConnectionType.QueuedConnection)
        dialog.open()

    def _saved(self, path: Path, notes: Sequence[str]) -> None:
        if notes:
            ask(self._over, f"Saved {path.name}", "\n".join(notes), {"OK": None})
        else:
            self.said.emit(f"Saved {path.name}")
