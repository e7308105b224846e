"""The library of lists."""

import gc
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from armybuilder.app.library import bin_list, check_some, duplicate_list, library_lists
from armybuilder.files.errors import InputError, WriteError
from armybuilder.gui.library.bin_dialog import BinDialog
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.commands import CommandButton, pop_up_row_commands
from armybuilder.gui.widgets.fields import SearchField
from armybuilder.gui.widgets.labels import Label
from armybuilder.gui.widgets.layouts import STRETCH, Card, column, row
from armybuilder.gui.widgets.messages import show_error
from armybuilder.gui.widgets.notices import Banners
from armybuilder.gui.widgets.page import Handlers
from armybuilder.gui.widgets.rows.delegate import RowDelegate
from armybuilder.gui.widgets.rows.view import RowList
from armybuilder.gui.widgets.tasks import Task, run_task
from armybuilder.present.rows import Row, remark
from armybuilder.present.starting.library import LibraryList, library_rows
from armybuilder.storage.bin import Bin, BinnedList

_BATCH_SECONDS = 0.3
_WIDEST = 980


class LibraryPane(QWidget):
    open_requested = Signal(object)

    def __init__(self, is_open: Callable[[Path], bool]) -> None:
        super().__init__()
        self._is_open = is_open
        self._lists: list[LibraryList] | None = None
        self._loading: Task | None = None
        self.banners = Banners()
        self.list = RowList("Lists")
        self.list.set_delegate(RowDelegate(self.list, padding=9, style="heading"))
        self.list.chosen.connect(self._open)
        self.list.acted.connect(self._act)
        self.list.delete_pressed.connect(self._delete)
        self.list.menu_requested.connect(self._show_menu)
        self.search = SearchField("Search your lists", self.list)
        self.search.textChanged.connect(self._fill)
        self._new = CommandButton("new", "primary")
        self._browse = CommandButton("open")
        self._paste = CommandButton("paste text")
        self._bin = CommandButton("bin", "quiet")
        self._lay_out()
        self._fill()

    def handlers(self) -> Handlers:
        return {"find": self.search.start}

    def _lay_out(self) -> None:
        buttons = (self._paste, self._browse, self._new)
        lists = Card(column(self.list, margins=(Space.S, Space.XS, 1, Space.S)))
        hint = "You can also drop a list here: Army Builder, text, BattleScribe or New Recruit."
        page = QWidget()
        page.setMaximumWidth(_WIDEST)
        page.setLayout(
            column(
                row(Label("Your lists", "display"), STRETCH, *buttons),
                self.banners,
                self.search,
                lists,
                row(Label(hint, "small", "muted"), STRETCH, self._bin),
                spacing=Space.M,
                margins=(Space.XL, Space.XL, Space.XL, Space.M),
                grow=lists,
            )
        )
        centred = row(STRETCH, page, STRETCH, spacing=0)
        centred.setStretch(1, 100)
        self.setLayout(centred)
        self.setFocusProxy(self.search)

    def showEvent(self, event: QShowEvent) -> None:
        self.reload()

    def look_again(self) -> None:
        if self.isVisible():
            self.reload()

    def hideEvent(self, event: QHideEvent) -> None:
        """Checking would slow the list in front, and goes on from here at the next visit."""
        self._stop()

    def reload(self) -> None:
        self._load(library_lists)

    def _stop(self) -> None:
        if self._loading:
            self._loading.cancel()

    def _load(self, work: Callable[[], list[LibraryList]]) -> None:
        self._stop()
        failure = "Your lists could not be read"
        self._loading = run_task(self, lambda _: work(), self._loaded, failure=failure)

    def show_bin(self) -> None:
        dialog = BinDialog(self)
        dialog.finished.connect(self.look_again)
        dialog.open()

    def _loaded(self, lists: list[LibraryList]) -> None:
        self._lists = lists
        self._fill()
        if not all(each.summary.verdict for each in lists):
            # The collector rests while a task runs, and each list checked leaves a Report behind.
            gc.collect(0)
            self._load(partial(check_some, lists, _BATCH_SECONDS))

    def _fill(self) -> None:
        if self._lists is None:
            self.list.set_rows([remark("Reading your lists…")])
        else:
            searching = bool(self.search.text().strip())
            self.list.set_rows(library_rows(self._lists, self.search.matches, searching))

    def _open(self, chosen: Row) -> None:
        self.open_requested.emit(chosen.value.path)

    def _act(self, chosen: Row, command_id: str) -> None:
        acts = {"open file": self._open, "copy file": self._duplicate, "bin file": self._delete}
        acts[command_id](chosen)

    def _duplicate(self, chosen: Row) -> None:
        run_task(
            self,
            lambda _: duplicate_list(chosen.value.path),
            lambda _: self.reload(),
            failure="The list was not duplicated",
        )

    def _delete(self, chosen: Row) -> None:
        item: LibraryList = chosen.value
        if item.is_example:
            return
        if self._is_open(item.path):
            advice = "Close its tab before moving it to the bin."
            show_error(self, f"{item.summary.name} is open", advice)
            return
        try:
            binned = bin_list(item)
        except (InputError, WriteError) as error:
            show_error(self, "The list was not moved to the bin", error)
            return
        undo = {"Undo": partial(self._restore, binned)}
        self.banners.withdraw("bin")
        self.banners.post("bin", f"{item.summary.name} is in the bin.", answers=undo)
        self.reload()

    def _restore(self, binned: BinnedList) -> None:
        self.banners.withdraw("bin")
        try:
            Bin().restore(binned)
        except (InputError, WriteError) as error:
            show_error(self, "The list was not put back", error)
        self.reload()

    def _show_menu(self, chosen: Row, at: QPoint) -> None:
        pop_up_row_commands(self, at, ("open file", *chosen.actions), partial(self._act, chosen))
