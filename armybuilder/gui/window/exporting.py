"""Getting a list out: as a file, on paper, or as text on the clipboard."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication

from armybuilder.app.exporting import WRITERS, Exported, export_list
from armybuilder.app.game_data import DataNotInstalled
from armybuilder.engine import Report
from armybuilder.formats.text.writing import write_text as list_as_text
from armybuilder.gui.editor.page import Editor
from armybuilder.gui.widgets.messages import ask, show_error
from armybuilder.gui.widgets.tasks import run_task
from armybuilder.gui.window.file_dialogs import ask_to_save
from armybuilder.storage.library import safe_file_name

if TYPE_CHECKING:
    from armybuilder.gui.window.workspace import Workspace

_KINDS = {ending: writer.label for ending, writer in WRITERS.items()}


class Exporter:
    def __init__(self, workspace: "Workspace") -> None:
        self._space = workspace

    def export(self, editor: Editor) -> None:
        # With a dot in the name, the dialog would not add the chosen ending.
        name = Path(safe_file_name(editor.document.title.replace(".", " ")))
        write = partial(self._write, editor.document.report)
        ask_to_save(self._space, self._space.settings, "Export", name, _KINDS, write)

    def print_list(self, editor: Editor, units: tuple[int, ...] = ()) -> None:
        from armybuilder.gui.print_preview.dialog import PrintDialog

        dialog = PrintDialog(editor.document.report, self._space, selected_units=units)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def print_card(self, unit_id: int) -> None:
        if editor := self._space.editor:
            self.print_list(editor, (unit_id,))

    def copy_text(self, editor: Editor, short: bool = False) -> None:
        text = list_as_text(editor.document.report, short)
        QGuiApplication.clipboard().setText(text)
        self._space.toast.say(f"Copied as text, {len(text):,} characters")

    def _write(self, report: Report, path: Path) -> None:
        space = self._space

        def done(exported: Exported) -> None:
            space.toast.say(f"Exported to {path}")
            if exported.warnings:
                state = "leaves out part of the list" if exported.left_out else "was exported"
                ask(space, f"{path.name} {state}", "\n".join(exported.warnings), {"OK": None})

        def failed(error: Exception) -> None:
            if not isinstance(error, DataNotInstalled):
                show_error(space, "The list was not exported", error)
                return
            game = error.wanted.name or error.wanted.id
            add = partial(space.tools.manage_data, game, partial(self._write, report, path))
            text = f"Other builders read lists made with “{game}”, which is not installed."
            ask(space, "This export needs more data", text, {"Add the data…": add, "Cancel": None})

        run_task(
            space,
            # A Report fills itself in on first use, so the thread gets one of its own.
            lambda _: export_list(Report(report.roster, report.catalogue), path),
            done,
            title=f"Exporting {path.name}",
            failed=failed,
            cancellable=False,
        )
