"""The other windows and dialogs, each imported when it is first wanted."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QDialog

from armybuilder.app.commands import Command
from armybuilder.app.data.game_data import DataNotInstalled, bundled_data
from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.files.errors import WriteError
from armybuilder.files.folders import user_folder
from armybuilder.files.writing import make_folder
from armybuilder.gui.shell.list_tab import ListTab
from armybuilder.gui.shell.tabs import Tabs
from armybuilder.gui.widgets.commands import key_text, run_command
from armybuilder.gui.widgets.messages import ask, show_error
from armybuilder.gui.widgets.tasks import run_task
from armybuilder.present.richtext.links import Link
from armybuilder.present.wording import counted
from armybuilder.storage.settings import Settings

if TYPE_CHECKING:
    from armybuilder.gui.reference.window import ReferenceWindow

# A heading, a sentence with "{}" for the data's name, the error, and what to try again.
OfferData = Callable[[str, str, DataNotInstalled, Callable[[], object]], object]


class Tools:
    def __init__(self, tabs: Tabs) -> None:
        self._tabs = tabs
        self._reference: tuple[tuple[Catalogue, str | None], ReferenceWindow] | None = None

    def show_reference(self, name: str | Link = "") -> None:
        self._with_data(partial(self._open_reference, name))

    def show_palette(self, commands: Sequence[Command]) -> None:
        from armybuilder.gui.dialogs.palette import Palette
        from armybuilder.present import palette
        from armybuilder.present.reference.index import entries_of

        tab = self._tabs.current_list

        def go(kind: palette.Kind, value: Any) -> None:
            if kind is palette.Kind.COMMAND:
                run_command(self._tabs, value)
            elif kind is palette.Kind.ENTRY:
                self.show_reference(value)
            elif tab:
                (tab.select if kind is palette.Kind.UNIT else tab.add_unit)(value)

        def show(catalogue: Catalogue) -> None:
            faction_id = tab.faction_id if tab else next(iter(catalogue.factions))
            others = (each for each in commands if each.id != "palette")
            findings = [
                *(palette.command_finding(c.id, c.name, key_text(c), c.also) for c in others),
                *(palette.unit_findings(tab.document.report, faction_id) if tab else ()),
                *palette.entry_findings(
                    entries_of(catalogue, catalogue.factions.get(faction_id or ""))
                ),
            ]
            dialog = Palette(self._tabs, findings)
            dialog.chosen.connect(go)
            dialog.show()

        self._with_data(show)

    def show_matchup(self) -> None:
        from armybuilder.gui.odds.matchup_dialog import MatchupDialog

        if tab := self._tabs.current_list:
            _open(MatchupDialog(tab.document.report, self._tabs))

    def show_collection(self) -> None:
        from armybuilder.gui.collection.dialog import CollectionDialog

        CollectionDialog(self._tabs, Settings(), self._tabs.current.list_report()).open()

    def show_scatter(self) -> None:
        from armybuilder.gui.odds.scatter_dialog import ScatterDialog

        dialog = ScatterDialog(self._tabs)
        dialog.finished.connect(dialog.deleteLater)
        dialog.show()

    def manage_data(self, wanted: str = "", added: Callable[[], object] | None = None) -> None:
        """With `added`, the dialog closes as soon as the data has changed, and that is called."""
        from armybuilder.gui.community.data import DataDialog

        in_use = [
            each.info.hash for tab in self._tabs.lists for each in tab.document.report.sources
        ]
        dialog = DataDialog(self._tabs, wanted, in_use)
        if added:
            dialog.changed.connect(dialog.accept)
            dialog.changed.connect(added)
        _open(dialog)

    def offer_data(
        self, title: str, text: str, error: DataNotInstalled, retry: Callable[[], object]
    ) -> None:
        game = error.wanted.name or error.wanted.id
        add = partial(self.manage_data, game, retry)
        ask(self._tabs, title, text.format(game), {"Add the data…": add, "Cancel": None})

    def open_datasheet_folder(self) -> None:
        from PySide6.QtCore import QUrl
        from PySide6.QtGui import QDesktopServices

        try:
            folder = make_folder(user_folder("datasheets"))
        except WriteError as error:
            show_error(self._tabs, "The datasheet folder could not be made", error)
            return
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(folder)):
            ask(self._tabs, "Your datasheet folder", str(folder), {"OK": None})

    def warn_of_data(self, tab: ListTab) -> None:
        """Only of the player's own datasheets: community data nearly always has a few faults."""
        ours = (each for each in tab.document.report.sources if not each.info.community)
        if warnings := [warning for each in ours for warning in each.warnings]:
            faults = counted(len(warnings), "fault")
            text = f"Your own datasheets have {faults}, so not all of them are in use."
            tab.banners.post("data", text, "warning", {"Show…": self.show_data_warnings})

    def show_data_warnings(self) -> None:
        def show(catalogue: Catalogue) -> None:
            text = (
                "\n\n".join(w for each in catalogue.sources for w in each.warnings)
                or "No fault was found."
            )
            ask(self._tabs, f"Warnings for {catalogue.info.name}", text, {"OK": None})

        self._with_data(show)

    def show_about(self) -> None:
        from armybuilder.gui.dialogs.help import AboutDialog

        self._with_data(lambda catalogue: _open(AboutDialog(catalogue.info, self._tabs)))

    def show_guide(self) -> None:
        from armybuilder.gui.dialogs.guide import GuideDialog

        GuideDialog(self._tabs).show()

    def show_shortcuts(self) -> None:
        from armybuilder.gui.dialogs.help import ShortcutsDialog

        _open(ShortcutsDialog(self._tabs))

    def close_windows(self) -> None:
        if self._reference:
            self._reference[1].close()

    def _with_data(self, use: Callable[[Catalogue], object]) -> None:
        """The data of the list in front, or else the built-in data."""
        if tab := self._tabs.current_list:
            use(tab.document.catalogue)
        else:
            run_task(self._tabs, lambda _: bundled_data(), use, title="Loading the datasheets")

    def _open_reference(self, name: str | Link, catalogue: Catalogue) -> None:
        from armybuilder.gui.reference.window import ReferenceWindow

        tab = self._tabs.current_list
        faction_id = tab.faction_id if tab else None
        subject = catalogue, faction_id
        if self._reference is None or self._reference[0] != subject:
            if self._reference:
                self._reference[1].deleteLater()
            self._reference = subject, ReferenceWindow(catalogue, self._tabs, faction_id)
        window = self._reference[1]
        if name:
            window.show_entry(name)
        window.show()
        window.raise_()
        window.activateWindow()


def _open(dialog: QDialog) -> None:
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()
