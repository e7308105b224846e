"""The library of lists."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from armybuilder.app.commands import Need
from armybuilder.app.library import (
    LibraryList,
    bin_list,
    duplicate_list,
    example_lists,
    library_lists,
)
from armybuilder.files.errors import InputError, WriteError
from armybuilder.gui.library.bin_dialog import BinDialog
from armybuilder.gui.library.dates import when_text
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.commands import CommandButton
from armybuilder.gui.widgets.fields import SearchField
from armybuilder.gui.widgets.labels import Label
from armybuilder.gui.widgets.layouts import STRETCH, Card, column, row
from armybuilder.gui.widgets.menus import pop_up_menu
from armybuilder.gui.widgets.messages import show_error
from armybuilder.gui.widgets.notices import Banners
from armybuilder.gui.widgets.page import Handlers, Page
from armybuilder.gui.widgets.rows.delegate import RowDelegate
from armybuilder.gui.widgets.rows.view import RowList
from armybuilder.gui.widgets.tasks import Task, run_task
from armybuilder.present.editor.wording import VERDICTS, points_of_limit
from armybuilder.present.rows import Action, Cell, Row, heading, remark
from armybuilder.present.wording import counted
from armybuilder.storage.bin import Bin, BinnedList

_DUPLICATE = Action("copy", "Duplicate")
_DELETE = Action("trash", "Move to the bin")
_WIDEST = 980


class LibraryPage(Page):
    open_requested = Signal(object)
    icon = "library"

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
        self.new_button = CommandButton("new", "primary")
        self.open_button = CommandButton("open")
        self.paste_button = CommandButton("paste text")
        self.bin_button = CommandButton("bin", "quiet")
        self._lay_out()
        self._fill()

    @property
    def title(self) -> str:
        return "Library"

    def needs_met(self) -> set[Need]:
        return set()

    def handlers(self) -> Handlers:
        return {"find": self.search.start}

    def _lay_out(self) -> None:
        buttons = (self.paste_button, self.open_button, self.new_button)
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
                row(Label(hint, "small", "muted"), STRETCH, self.bin_button),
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

    def reload(self) -> None:
        if self._loading:
            self._loading.cancel()
        self._loading = run_task(
            self,
            lambda _: [*library_lists(), *example_lists()],
            self._loaded,
            failure="Your lists could not be read",
        )

    def show_bin(self) -> None:
        dialog = BinDialog(self)
        dialog.finished.connect(self.reload)
        dialog.open()

    def _loaded(self, lists: list[LibraryList]) -> None:
        self._lists = lists
        self._fill()

    def _fill(self) -> None:
        if self._lists is None:
            self.list.set_rows([remark("Reading your lists…")])
            return
        found = [item for item in self._lists if self.search.matches(item.name, item.summary)]
        own = [_row(item) for item in found if not item.is_example]
        examples = [_row(item) for item in found if item.is_example]
        nothing = "No list has that name."
        if not self.search.text().strip():
            nothing = "Lists that you save appear here. Start a new one, or open an example."
        self.list.set_rows(
            [
                heading("Saved", counted(len(own), "list") if own else ""),
                *(own or [remark(nothing)]),
                *([heading("Examples"), *examples] if examples else []),
            ]
        )

    def _open(self, chosen: Row) -> None:
        self.open_requested.emit(chosen.value.path)

    def _act(self, chosen: Row, action: str) -> None:
        if action == _DELETE.name:
            self._delete(chosen)
            return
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
            show_error(self, f"{item.name} is open", "Close its tab before moving it to the bin.")
            return
        try:
            binned = bin_list(item)
        except (InputError, WriteError) as error:
            show_error(self, "The list was not moved to the bin", error)
            return
        undo = {"Undo": partial(self._restore, binned)}
        self.banners.withdraw("bin")
        self.banners.post("bin", f"{item.name} is in the bin.", answers=undo)
        self.reload()

    def _restore(self, binned: BinnedList) -> None:
        self.banners.withdraw("bin")
        try:
            Bin().restore(binned)
        except (InputError, WriteError) as error:
            show_error(self, "The list was not put back", error)
        self.reload()

    def _show_menu(self, chosen: Row, at: QPoint) -> None:
        entries = [(a.name, partial(self._act, chosen, a.name)) for a in chosen.actions]
        pop_up_menu(self, at, [("Open", partial(self._open, chosen)), *entries])


def _row(item: LibraryList) -> Row:
    verdict, icon, tone = VERDICTS[item.verdict]
    points = "" if item.points is None else f"{points_of_limit(item.points, item.limit)} pts"
    when = "" if item.is_example else when_text(item.modified)
    return Row(
        item.path,
        item.name,
        item.error or item.summary or "No army-wide choices",
        cells=(
            Cell(points, width=140),
            Cell(verdict, tone, 132, icon, figure=False),
            # An example has one button fewer, and its columns must still line up.
            Cell(when, "muted", 160 + 26 * item.is_example, figure=False),
        ),
        actions=(_DUPLICATE,) if item.is_example else (_DUPLICATE, _DELETE),
        tooltip=item.error or ("" if item.is_example else str(item.path)),
        value=item,
    )
