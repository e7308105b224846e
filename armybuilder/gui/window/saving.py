"""Saving, and the questions that keep a list from being lost."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from armybuilder.files.errors import WriteError
from armybuilder.gui.editor.page import Editor
from armybuilder.gui.widgets.messages import Answers, MessageDialog, ask
from armybuilder.gui.window.file_dialogs import ask_to_save
from armybuilder.storage.library import safe_file_name
from armybuilder.storage.saving import ChangedOnDisk

if TYPE_CHECKING:
    from armybuilder.gui.window.workspace import Workspace

Then = Callable[[], object]


class Saver:
    """`then` is called only once the list is safely saved."""

    def __init__(self, workspace: "Workspace") -> None:
        self._space = workspace

    def save(self, editor: Editor, then: Then = bool) -> None:
        self._write(editor, editor.document.save, then)

    def save_as(self, editor: Editor, then: Then = bool) -> None:
        document = editor.document
        ask_to_save(
            self._space,
            self._space.settings,
            "Save as",
            document.path or Path(f"{safe_file_name(document.title)}.army"),
            {".army": "Army Builder list"},
            lambda path: self._write(editor, partial(document.save_as, path), then, path),
        )

    def settle(self, editor: Editor, then: Then) -> None:
        """Calls `then` once any unsaved edits have been saved or given up."""
        if not editor.document.modified:
            then()
            return
        self._space.bring_forward(editor)
        ask(
            self._space,
            f"Save {editor.document.title}?",
            "It has changes that are not saved.",
            {"Save": partial(self.save, editor, then), "Cancel": None, "Don’t save": then},
        )

    def show_versions(self, editor: Editor) -> None:
        from armybuilder.gui.window.versions import VersionsDialog

        VersionsDialog(editor.document, self._space).open()

    def look_for_outside_changes(self) -> None:
        for editor in self._space.editors:
            if editor.document.changed_on_disk():
                answers = {"Open that version": partial(self._space.opener.reload, editor)}
                text = "Another program has changed this list’s file."
                editor.banners.post("outside", text, "warning", answers)
            if editor.document.file_has_gone:
                text = "This list’s file has been moved or deleted, so the list is not saved."
                editor.banners.post("gone", text, "warning", {"Save": partial(self.save, editor)})
            else:
                editor.banners.withdraw("gone")
        self._space.refresh()

    def _write(
        self, editor: Editor, write: Callable[[], Path], then: Then, chosen: Path | None = None
    ) -> None:
        elsewhere = {"Save as…": partial(self.save_as, editor, then)}
        try:
            path = write()
        except ChangedOnDisk as error:
            if chosen:
                self._report_failure(f"{error.file} is there already.", elsewhere)
                return
            overwrite = partial(editor.document.save, overwrite=True)
            ask(
                self._space,
                "Another program has changed this file",
                f"{error.file}\n\nIf you replace it, the other version is kept under "
                "File > Earlier versions.",
                {
                    **elsewhere,
                    "Cancel": None,
                    "Replace it": partial(self._write, editor, overwrite, then),
                },
            )
        except WriteError as error:
            self._report_failure(f"{error}.", elsewhere)
        else:
            for subject in ("outside", "gone", "notes"):
                editor.banners.withdraw(subject)
            self._space.opener.remember(path)
            kept = ". What it replaced is under File > Earlier versions"
            self._space.toast.say(f"Saved as {path}{kept if editor.document.replaced else ''}")
            then()

    def _report_failure(self, cause: str, elsewhere: Answers) -> None:
        text = f"{cause}\n\nThe list is still open, and any earlier file is unharmed."
        answers = {**elsewhere, "Cancel": None}
        MessageDialog(
            self._space, "The list was not saved", text, answers, "error", "danger"
        ).open()
