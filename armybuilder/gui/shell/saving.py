"""Saving, and the questions that keep a list from being lost."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from armybuilder.files.errors import WriteError
from armybuilder.gui.dialogs.files import ask_to_save
from armybuilder.gui.shell.list_tab import ListTab
from armybuilder.gui.shell.tabs import Tabs
from armybuilder.gui.widgets.messages import Answers, MessageDialog, ask
from armybuilder.gui.widgets.page import Page
from armybuilder.present.wording import brief
from armybuilder.storage.library import safe_file_name
from armybuilder.storage.saving import ChangedOnDisk
from armybuilder.storage.settings import Settings

Then = Callable[[], object]


class Saver(QObject):
    """`then` is called only once the list is safely saved."""

    saved = Signal(object)
    reload_wanted = Signal(object)

    def __init__(self, tabs: Tabs, settings: Settings, say: Callable[[str], object]) -> None:
        super().__init__(tabs)
        self._tabs, self._settings, self._say = tabs, settings, say

    def save(self, tab: ListTab, then: Then = bool) -> None:
        self._write(tab, tab.document.save, then)

    def save_as(self, tab: ListTab, then: Then = bool) -> None:
        document = tab.document
        ask_to_save(
            self._tabs,
            self._settings,
            "Save as",
            document.path or Path(f"{safe_file_name(document.title)}.army"),
            {".army": "Army Builder list"},
            lambda path: self._write(tab, partial(document.save_as, path), then, path),
        )

    def close(self, page: Page, then: Then = bool) -> None:
        """Once any unsaved edits have been saved or given up."""

        def go() -> None:
            self._tabs.remove(page)
            then()

        if isinstance(page, ListTab) and page.unsaved:
            self._tabs.bring_forward(page)
            answers = {"Save": partial(self.save, page, go), "Cancel": None, "Don’t save": go}
            ask(
                self._tabs,
                f"Save {brief(page.title)}?",
                "It has changes that are not saved.",
                answers,
            )
        else:
            go()

    def show_versions(self, tab: ListTab) -> None:
        from armybuilder.gui.dialogs.versions import VersionsDialog

        VersionsDialog(tab.document, self._tabs).open()

    def look_for_outside_changes(self) -> None:
        for tab in self._tabs.lists:
            if tab.document.changed_on_disk():
                answers = {"Open that version": partial(self.reload_wanted.emit, tab)}
                text = "Another program has changed this list’s file."
                tab.banners.post("outside", text, "warning", answers)
            if tab.document.file_has_gone:
                text = "This list’s file has been moved or deleted, so the list is not saved."
                tab.banners.post("gone", text, "warning", {"Save": partial(self.save, tab)})
            else:
                tab.banners.withdraw("gone")
            tab.changed.emit()

    def _write(
        self, tab: ListTab, write: Callable[[], Path], then: Then, chosen: Path | None = None
    ) -> None:
        elsewhere = {"Save as…": partial(self.save_as, tab, then)}
        try:
            path = write()
        except ChangedOnDisk as error:
            if chosen:
                self._report_failure(f"{error.file} is there already.", elsewhere)
                return
            overwrite = partial(tab.document.save, overwrite=True)
            ask(
                self._tabs,
                "Another program has changed this file",
                f"{error.file}\n\nIf you replace it, the other version is kept under "
                "File > Earlier versions.",
                {
                    **elsewhere,
                    "Cancel": None,
                    "Replace it": partial(self._write, tab, overwrite, then),
                },
            )
        except WriteError as error:
            self._report_failure(f"{error}.", elsewhere)
        else:
            for subject in ("outside", "gone", "notes"):
                tab.banners.withdraw(subject)
            self.saved.emit(path)
            kept = ". What it replaced is under File > Earlier versions"
            self._say(f"Saved as {path}{kept if tab.document.replaced else ''}")
            then()

    def _report_failure(self, cause: str, elsewhere: Answers) -> None:
        text = f"{cause}\n\nThe list is still open, and any earlier file is unharmed."
        answers = {**elsewhere, "Cancel": None}
        MessageDialog(self._tabs, "The list was not saved", text, answers, "error", "danger").open()
