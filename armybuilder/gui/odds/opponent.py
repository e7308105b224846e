"""Chooses whom to aim at: the preset targets, an open or saved list, a file or pasted text."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QComboBox, QFileDialog, QWidget

from armybuilder.app.library import library_lists
from armybuilder.app.opening import OpenedList, open_list, open_text
from armybuilder.engine import Report
from armybuilder.files.errors import InputError
from armybuilder.gui.widgets.messages import show_error
from armybuilder.gui.widgets.page import Page
from armybuilder.gui.widgets.tasks import run_task
from armybuilder.odds.rulebook import Rulebook
from armybuilder.present.odds.matchup import Army, army_of
from armybuilder.present.starting.library import LibraryList

_POPUP_MARGINS = 24
_FAILURE = "That cannot be the opponent"


class OpponentBox(QComboBox):
    """`army` is None for the preset targets."""

    changed = Signal()

    def __init__(self, mine: Report, within: QWidget | None, rulebook: Rulebook) -> None:
        super().__init__()
        self.army: Army | None = None
        self._rulebook = rulebook
        self._settled = self._wanted = 0
        self._listed_saved = False
        self.setAccessibleName("Opponent")
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(18)
        self._actions: list[Callable[[], object]] = []
        self._offer("Preset targets", partial(self._settle, None))
        for page in within.window().findChildren(Page) if within else ():
            if (report := page.list_report()) and report is not mine:
                opened = OpenedList(report)
                self._offer(f"Open: {report.roster.name}", partial(self._opened, opened))
        self._offer("A list or roster file…", self._ask_for_file)
        self._offer("The list on the clipboard", self._paste)
        self.activated.connect(self.choose)

    def choose(self, index: int) -> None:
        """The box goes on naming the present opponent until another has been read."""
        self._wanted = index
        self.setCurrentIndex(self._settled)
        self._actions[index]()

    def showPopup(self) -> None:
        if not self._listed_saved:
            self._listed_saved = True
            run_task(self, lambda task: library_lists(), self._offer_saved)
        super().showPopup()

    def open_file(self, path: str | Path) -> None:
        self._read(partial(open_list, path))

    def _offer(self, text: str, action: Callable[[], object]) -> None:
        self._actions.append(action)
        self.addItem(text)

    def _offer_saved(self, saved: list[LibraryList]) -> None:
        for each in saved:
            kind = "Example" if each.is_example else "Saved"
            self._offer(f"{kind}: {each.summary.name}", partial(self.open_file, each.path))
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + _POPUP_MARGINS)
        if saved and self.view().isVisible():
            super().showPopup()  # to make room for them

    def _ask_for_file(self) -> None:
        dialog = QFileDialog(self, "The opponent's list")
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(self.open_file)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _paste(self) -> None:
        self._read(partial(open_text, QGuiApplication.clipboard().text()))

    def _read(self, read: Callable[[], OpenedList]) -> None:
        run_task(self, lambda task: read(), self._added, title="Reading the list", failure=_FAILURE)

    def _added(self, opened: OpenedList) -> None:
        name = opened.report.roster.name
        if not self.itemText(self._wanted).endswith(f": {name}"):
            self._wanted = self.count()
            self._offer(f"Read: {name}", partial(self._opened, opened))
        self._opened(opened)

    def _opened(self, opened: OpenedList) -> None:
        army = army_of(opened.report, self._rulebook, doubts=opened.doubts)
        if army.units:
            self._settle(army)
        else:
            cause = f"{army.name} has no unit with a Horus Heresy profile"
            show_error(self, _FAILURE, InputError(cause))

    def _settle(self, army: Army | None) -> None:
        self.army, self._settled = army, self._wanted
        with QSignalBlocker(self):
            self.setCurrentIndex(self._settled)
        self.changed.emit()
