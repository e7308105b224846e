"""Getting a list out: as a file, on paper, or as text on the clipboard."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from armybuilder.app.data.game_data import DataNotInstalled
from armybuilder.engine import Report
from armybuilder.gui.dialogs.files import ask_to_save
from armybuilder.gui.shell.list_tab import ListTab
from armybuilder.gui.shell.tools import OfferData
from armybuilder.gui.widgets.messages import ask, show_error
from armybuilder.gui.widgets.tasks import run_task
from armybuilder.outputs.text.styles import Style
from armybuilder.storage.library import safe_file_name
from armybuilder.storage.settings import Settings


class Exporter:
    def __init__(
        self,
        parent: QWidget,
        settings: Settings,
        say: Callable[[str], object],
        offer_data: OfferData,
    ) -> None:
        self._parent, self._settings = parent, settings
        self._say, self._offer_data = say, offer_data

    def export(
        self,
        tab: ListTab,
        title: str = "Export",
        ending: str = "",
        style: Style | None = None,
    ) -> None:
        """`ending` is the one kind of file to offer; without it, all are."""
        from armybuilder.app.exporting import WRITERS

        kinds = {own: writer.label for own, writer in WRITERS.items() if ending in ("", own)}
        # With a dot in the name, the dialog would not add the chosen ending.
        name = Path(safe_file_name(tab.document.title.replace(".", " ")))
        write = partial(self._write, tab.document.report, style)
        ask_to_save(self._parent, self._settings, title, name, kinds, write)

    def export_phone_page(self, tab: ListTab) -> None:
        self.export(tab, "Save a page to send to your phone", ".html")

    def print_list(self, tab: ListTab, units: tuple[int, ...] = ()) -> None:
        from armybuilder.gui.print_preview.dialog import PrintDialog

        dialog = PrintDialog(tab.document.report, self._parent, units, tab.document.versions())
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def share(self, tab: ListTab) -> None:
        from armybuilder.gui.sharing.share import ShareDialog

        def save(style: Style) -> None:
            ending = ".md" if style is Style.MARKDOWN else ".txt"
            self.export(tab, "Save as text", ending, style)

        dialog = ShareDialog(self._parent, tab.document.report, self._settings, save)
        dialog.copied.connect(self._say_copied)
        dialog.open()

    def copy_text(self, tab: ListTab) -> None:
        from armybuilder.outputs.text.writing import write_text

        QGuiApplication.clipboard().setText(text := write_text(tab.document.report))
        self._say_copied(text)

    def _say_copied(self, text: str) -> None:
        self._say(f"Copied as text, {len(text):,} characters")

    def _write(self, report: Report, style: Style | None, path: Path) -> None:
        from armybuilder.app.exporting import Exported, export_list

        def done(exported: Exported) -> None:
            self._say(f"Exported to {path}")
            if exported.warnings:
                state = "leaves out part of the list" if exported.left_out else "was exported"
                text = "\n".join(exported.warnings)
                ask(self._parent, f"{path.name} {state}", text, {"OK": None})

        def failed(error: Exception) -> None:
            if isinstance(error, DataNotInstalled):
                text = "Other builders read lists made with “{}”, which is not installed."
                retry = partial(self._write, report, style, path)
                self._offer_data("This export needs more data", text, error, retry)
            else:
                show_error(self._parent, "The list was not exported", error)

        run_task(
            self._parent,
            # A Report fills itself in on first use, so the thread gets one of its own.
            lambda _: export_list(Report(report.roster, report.catalogue), path, style=style),
            done,
            title=f"Exporting {path.name}",
            failed=failed,
            cancellable=False,
        )
