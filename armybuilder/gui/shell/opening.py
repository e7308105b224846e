"""Starting, opening and pasting lists. All reading is done off the window's thread."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from armybuilder.app.data.game_data import DataNotInstalled, load_data
from armybuilder.app.document import Document
from armybuilder.app.incoming.drift import move_to_data
from armybuilder.app.opening import OpenedList, open_list, open_text, text_list_in
from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.engine import Report
from armybuilder.files.errors import WriteError
from armybuilder.files.folders import bundled_folder
from armybuilder.gui.dialogs.files import ask_to_open
from armybuilder.gui.shell.list_tab import ListTab
from armybuilder.gui.shell.pasting import review
from armybuilder.gui.shell.tabs import Tabs
from armybuilder.gui.shell.tools import OfferData
from armybuilder.gui.widgets.menus import literal
from armybuilder.gui.widgets.messages import show_error
from armybuilder.gui.widgets.painting import after_paint
from armybuilder.gui.widgets.tasks import run_task
from armybuilder.present.wording import brief
from armybuilder.roster.model import Roster
from armybuilder.storage.journal import Journal
from armybuilder.storage.settings import Settings


class Opener(QObject):
    added = Signal(object)
    event_given = Signal(object)

    def __init__(
        self, tabs: Tabs, settings: Settings, journal: Journal, offer_data: OfferData
    ) -> None:
        super().__init__(tabs)
        self._tabs, self._settings, self.journal = tabs, settings, journal
        self._offer_data = offer_data

    def add(self, document: Document) -> ListTab:
        tab = ListTab(document, self._tabs)
        self._tabs.add(tab)
        self.added.emit(tab)
        return tab

    def new_list(self) -> None:
        from armybuilder.gui.library.new_list import NewListDialog

        dialog = NewListDialog(self._tabs)
        dialog.created.connect(self.start)
        dialog.open()

    def start(self, roster: Roster, catalogue: Catalogue) -> None:
        self.add(Document(roster, catalogue, self.journal))

    def browse(self) -> None:
        ask_to_open(self._tabs, self._settings, self.open_paths)

    def open_paths(self, paths: Sequence[Path], then: Callable[[], object] = bool) -> None:
        """One after another, so that the tabs come in this order."""
        if not paths:
            then()
            return
        path, go_on = paths[0], partial(self.open_paths, paths[1:], then)
        if tab := self._tabs.list_at(path):
            self._tabs.bring_forward(tab)
            go_on()
        elif _is_event(path):
            self.event_given.emit(path)
            go_on()
        else:
            self._read(path.name, partial(open_list, path), go_on, path)

    def reload(self, tab: ListTab) -> None:
        """Opens the file afresh. Unsaved edits stay in their own tab."""
        path = tab.document.path
        assert path

        def swap(opened: OpenedList) -> None:
            self._add(opened)
            if tab in self._tabs.lists and not tab.document.modified:
                self._tabs.remove(tab)

        tab.banners.withdraw("outside")
        run_task(self._tabs, lambda _: open_list(path), swap, failure="The file was not reloaded")

    def paste_text(self) -> None:
        self.take(QGuiApplication.clipboard().text())

    def take(self, given: Path | str) -> None:
        """What was pasted or dropped."""
        source = given if isinstance(given, Path) else None
        is_other = source and (self._tabs.list_at(source) or _is_event(source))
        text = None if is_other else text_list_in(given)
        if text is not None or given == "":
            review(self._tabs, text or "", self._add, source)
        elif isinstance(given, Path):
            self.open_paths([given])
        else:
            self._read("the pasted list", partial(open_text, given))

    def remember(self, path: Path) -> None:
        if not path.is_relative_to(bundled_folder("resources")):
            with suppress(WriteError):
                self._settings.add_recent(path)

    def list_recent(self, menu: QMenu) -> None:
        def forget() -> None:
            with suppress(WriteError):
                self._settings.clear_recent()

        menu.clear()
        paths = self._settings.recent_files()
        for path in paths:
            menu.addAction(literal(path.name), partial(self.open_paths, [path]))
        menu.addSeparator()
        menu.addAction("Clear this list", forget).setEnabled(bool(paths))

    def convert(self, tab: ListTab) -> None:
        from armybuilder.gui.community.convert import convert_list

        convert_list(tab.document, self._tabs, lambda copy: self.start(copy.roster, copy.catalogue))

    def duplicate(self, tab: ListTab) -> None:
        from armybuilder.app.library import copy_of
        from armybuilder.gui.dialogs.compare import show_difference

        original = tab.document
        copy = self.add(Document(copy_of(original.roster), original.catalogue, self.journal))

        def compare() -> None:
            report = Report(original.roster, original.catalogue)
            show_difference(copy, f"“{brief(original.title)}”", lambda: report, copy.document)

        text = "This is a copy, to change as you like."
        copy.banners.post("copy", text, answers={"Compare with the original": compare})

    def compare(self, tab: ListTab) -> None:
        from armybuilder.gui.dialogs.compare import compare_with_another

        others = [each.document for each in self._tabs.lists if each is not tab]
        compare_with_another(tab, self._settings, tab.document, others)

    def explain(self, what: str, error: Exception, retry: Callable[[], object]) -> None:
        if isinstance(error, DataNotInstalled):
            text = "It was made with “{}”, which is not installed. The list has not been changed."
            self._offer_data(f"Opening {what} needs more data", text, error, retry)
        else:
            show_error(self._tabs, f"Could not open {what}", error)

    def _read(
        self,
        what: str,
        read: Callable[[], OpenedList],
        then: Callable[[], object] = bool,
        source: Path | None = None,
    ) -> None:
        def work(_: object) -> OpenedList:
            opened = read()
            opened.report.problems  # noqa: B018 (worked out here, so the window need not)
            return opened

        def done(opened: OpenedList) -> None:
            if tab := self._tabs.list_at(opened.path):
                self._tabs.bring_forward(tab)
            elif opened.doubts:
                review(self._tabs, opened.text, self._add, source)
            else:
                self._add(opened)
            then()

        def failed(error: Exception) -> None:
            if source and (text := text_list_in(source)):
                review(self._tabs, text, self._add, source)
            else:
                self.explain(what, error, partial(self._read, what, read))
            then()

        task = run_task(self._tabs, work, done, title=f"Opening {what}", failed=failed)
        task.finished.connect(lambda: then() if task.cancelled() else None)

    def _add(self, opened: OpenedList) -> None:
        tab = self.add(Document.opened(opened, self.journal))
        if opened.source:
            after_paint(self, partial(self.remember, opened.source))
        if opened.notes:
            untouched = ("The file stays as it is until you save.",) if opened.drift else ()
            tab.banners.post("notes", "\n".join((*opened.notes, *untouched)), "warning")
        if newer := opened.newer_data:
            text = f"This list is on the {newer.name} data it was saved with. A newer set is here."
            answers = {"See what would change…": partial(self._preview_move, tab, newer.path)}
            tab.banners.post("newer", text, answers=answers)

    def _preview_move(self, tab: ListTab, data: Path) -> None:
        from armybuilder.gui.difference import DifferenceDialog

        def offer(catalogue: Catalogue) -> None:
            moved, drift = move_to_data(tab.document.report, catalogue)
            answers = {
                "Move": partial(move, moved.roster, moved.catalogue),
                "Stay on the old data": None,
            }
            intro = "You can undo the move, and the file is not changed until you save."
            title = "Move this list to the newer data?"
            DifferenceDialog(tab, title, intro, drift, answers).open()

        def move(roster: Roster, catalogue: Catalogue) -> None:
            tab.document.switch("Move to newer data", roster, catalogue)
            tab.banners.withdraw("newer")

        run_task(tab, lambda _: load_data(data), offer, title="Loading the newer data")


def _is_event(path: Path) -> bool:
    return path.suffix.lower() == ".toml"
