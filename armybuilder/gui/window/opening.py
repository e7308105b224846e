"""Starting, opening and pasting lists. All reading is done off the window's thread."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication

from armybuilder.app.document import Document
from armybuilder.app.drift import move_to_data
from armybuilder.app.game_data import DataNotInstalled, load_data
from armybuilder.app.opening import OpenedList, open_list, open_text
from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.files.errors import WriteError
from armybuilder.files.folders import bundled_folder
from armybuilder.gui.editor.page import Editor
from armybuilder.gui.widgets.messages import ask, show_error
from armybuilder.gui.widgets.tasks import run_task
from armybuilder.gui.window.file_dialogs import ask_to_open
from armybuilder.roster.model import Roster

if TYPE_CHECKING:
    from armybuilder.gui.window.workspace import Workspace


class Opener:
    def __init__(self, workspace: "Workspace") -> None:
        self._space = workspace

    def new_list(self) -> None:
        from armybuilder.gui.library.new_list import NewListDialog

        dialog = NewListDialog(self._space)
        dialog.created.connect(self.start)
        dialog.open()

    def start(self, roster: Roster, catalogue: Catalogue) -> None:
        self._space.add(Document(roster, catalogue, self._space.journal))

    def browse(self) -> None:
        ask_to_open(self._space, self._space.settings, self.open_paths)

    def open_paths(self, paths: Sequence[Path], then: Callable[[], object] = bool) -> None:
        """One after another, so that the tabs come in this order."""
        if not paths:
            then()
            return
        path, go_on = paths[0], partial(self.open_paths, paths[1:], then)
        if editor := self._space.editor_of(path):
            self._space.bring_forward(editor)
            go_on()
        else:
            self._read(path.name, partial(open_list, path), go_on)

    def reload(self, editor: Editor) -> None:
        """Opens the file afresh. Unsaved edits stay in their own tab."""
        path = editor.document.path
        assert path

        def swap(opened: OpenedList) -> None:
            self._add(opened)
            if editor in self._space.editors and not editor.document.modified:
                self._space.discard(editor)

        editor.banners.withdraw("outside")
        run_task(self._space, lambda _: open_list(path), swap, failure="The file was not reloaded")

    def paste_text(self) -> None:
        if (text := QGuiApplication.clipboard().text()).strip():
            self._read("the pasted list", partial(open_text, text))
        else:
            show_error(self._space, "There is no list to paste", "Copy a list as text first.")

    def remember(self, path: Path) -> None:
        if not path.is_relative_to(bundled_folder("resources")):
            with suppress(WriteError):
                self._space.settings.add_recent(path)

    def explain(self, what: str, error: Exception, retry: Callable[[], object]) -> None:
        if not isinstance(error, DataNotInstalled):
            show_error(self._space, f"Could not open {what}", error)
            return
        game = error.wanted.name or error.wanted.id
        ask(
            self._space,
            f"Opening {what} needs more data",
            f"It was made with “{game}”, which is not installed. The list has not been changed.",
            {"Add the data…": partial(self._space.tools.manage_data, game, retry), "Cancel": None},
        )

    def _read(
        self, what: str, read: Callable[[], OpenedList], then: Callable[[], object] = bool
    ) -> None:
        def work(_: object) -> OpenedList:
            opened = read()
            opened.report.problems  # noqa: B018 (worked out here, so the window need not)
            return opened

        def done(opened: OpenedList) -> None:
            if editor := opened.path and self._space.editor_of(opened.path):
                self._space.bring_forward(editor)
            else:
                self._add(opened)
            then()

        def failed(error: Exception) -> None:
            self.explain(what, error, partial(self._read, what, read))
            then()

        task = run_task(self._space, work, done, title=f"Opening {what}", failed=failed)
        # Cancelled at the very start, it would leave no page showing.
        task.finished.connect(lambda: self._space.show_current_tab() if task.cancelled() else None)

    def _add(self, opened: OpenedList) -> None:
        editor = self._space.add(Document.opened(opened, self._space.journal))
        if opened.source:
            self.remember(opened.source)
        if opened.notes:
            untouched = ("The file stays as it is until you save.",) if opened.drift else ()
            editor.banners.post("notes", "\n".join((*opened.notes, *untouched)), "warning")
        if newer := opened.newer_data:
            text = f"This list is on the {newer.name} data it was saved with. A newer set is here."
            answers = {"See what would change…": partial(self._preview_move, editor, newer.path)}
            editor.banners.post("newer", text, answers=answers)

    def _preview_move(self, editor: Editor, data: Path) -> None:
        from armybuilder.gui.difference import DifferenceDialog

        def offer(catalogue: Catalogue) -> None:
            moved, drift = move_to_data(editor.document.report, catalogue)
            answers = {
                "Move": partial(move, moved.roster, moved.catalogue),
                "Stay on the old data": None,
            }
            intro = "You can undo the move, and the file is not changed until you save."
            title = "Move this list to the newer data?"
            DifferenceDialog(editor, title, intro, drift, answers).open()

        def move(roster: Roster, catalogue: Catalogue) -> None:
            editor.document.switch("Move to newer data", roster, catalogue)
            editor.banners.withdraw("newer")

        run_task(editor, lambda _: load_data(data), offer, title="Loading the newer data")
