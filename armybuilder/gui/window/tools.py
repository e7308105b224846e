"""The other windows and dialogs, each imported when it is first wanted."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialog

from armybuilder.app.document import Document
from armybuilder.app.game_data import bundled_data
from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.files.errors import WriteError
from armybuilder.files.folders import user_folder
from armybuilder.files.writing import make_folder
from armybuilder.gui.editor.page import Editor
from armybuilder.gui.widgets.messages import ask, show_error
from armybuilder.gui.widgets.tasks import run_task
from armybuilder.present.wording import counted

if TYPE_CHECKING:
    from armybuilder.gui.reference.window import ReferenceWindow
    from armybuilder.gui.window.workspace import Workspace


class Tools:
    def __init__(self, workspace: "Workspace") -> None:
        self._space = workspace
        self._reference: tuple[tuple[Catalogue, str | None], ReferenceWindow] | None = None

    def show_reference(self, name: str = "") -> None:
        self._with_data(partial(self._open_reference, name))

    def show_scatter(self) -> None:
        from armybuilder.gui.odds import ScatterDialog

        dialog = ScatterDialog(self._space)
        dialog.finished.connect(dialog.deleteLater)
        dialog.show()

    def check_lists(self) -> None:
        from armybuilder.gui.community.check_lists import CheckListsDialog

        dialog = CheckListsDialog(self._space)
        dialog.open_requested.connect(lambda path: self._space.opener.open_paths([path]))
        dialog.finished.connect(dialog.deleteLater)
        dialog.show()

    def manage_data(self, wanted: str = "", added: Callable[[], object] | None = None) -> None:
        """With `added`, the dialog closes as soon as the data has changed, and that is called."""
        from armybuilder.gui.community.data import DataDialog

        in_use = [
            each.info.hash
            for editor in self._space.editors
            for each in editor.document.report.sources
        ]
        dialog = DataDialog(self._space, wanted, in_use)
        if added:
            dialog.changed.connect(dialog.accept)
            dialog.changed.connect(added)
        _open(dialog)

    def convert(self) -> None:
        from armybuilder.gui.community.convert import convert_list

        def opened(document: Document) -> None:
            self._space.opener.start(document.roster, document.catalogue)

        if editor := self._space.editor:
            convert_list(editor.document, self._space, opened)

    def open_datasheet_folder(self) -> None:
        try:
            folder = make_folder(user_folder("datasheets"))
        except WriteError as error:
            show_error(self._space, "The datasheet folder could not be made", error)
            return
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(folder)):
            ask(self._space, "Your datasheet folder", str(folder), {"OK": None})

    def warn_of_data(self, editor: Editor) -> None:
        """Only of the player's own datasheets: community data nearly always has a few faults."""
        ours = (each for each in editor.document.report.sources if not each.info.community)
        if warnings := [warning for each in ours for warning in each.warnings]:
            faults = counted(len(warnings), "fault")
            text = f"Your own datasheets have {faults}, so not all of them are in use."
            editor.banners.post("data", text, "warning", {"Show…": self.show_data_warnings})

    def show_data_warnings(self) -> None:
        def show(catalogue: Catalogue) -> None:
            text = (
                "\n\n".join(w for each in catalogue.sources for w in each.warnings)
                or "No fault was found."
            )
            ask(self._space, f"Warnings for {catalogue.info.name}", text, {"OK": None})

        self._with_data(show)

    def show_about(self) -> None:
        from armybuilder.gui.window.help import AboutDialog

        self._with_data(lambda catalogue: _open(AboutDialog(catalogue.info, self._space)))

    def show_shortcuts(self) -> None:
        from armybuilder.gui.window.help import ShortcutsDialog

        _open(ShortcutsDialog(self._space.menus.actions.values(), self._space))

    def close_windows(self) -> None:
        if self._reference:
            self._reference[1].close()

    def _with_data(self, use: Callable[[Catalogue], object]) -> None:
        """The data of the list in front, or else the built-in data."""
        if editor := self._space.editor:
            use(editor.document.catalogue)
        else:
            run_task(self._space, lambda _: bundled_data(), use, title="Loading the datasheets")

    def _open_reference(self, name: str, catalogue: Catalogue) -> None:
        from armybuilder.gui.reference.window import ReferenceWindow

        editor = self._space.editor
        force = editor.selected.force if editor else None
        forces = editor.document.report.forces if editor else ()
        faction_id = next((each.faction_id for each in (force, *forces) if each), None)
        subject = catalogue, faction_id
        if self._reference is None or self._reference[0] != subject:
            if self._reference:
                self._reference[1].deleteLater()
            self._reference = subject, ReferenceWindow(catalogue, self._space, faction_id)
        window = self._reference[1]
        if name:
            window.show_entry(name)
        window.show()
        window.raise_()
        window.activateWindow()


def _open(dialog: QDialog) -> None:
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()
