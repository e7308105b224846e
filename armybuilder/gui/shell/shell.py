"""Puts the window together, and says what each command does. No part of it is handed the whole."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from armybuilder.app.commands import RECENT
from armybuilder.catalogue.english import lower_first
from armybuilder.gui import APP_NAME
from armybuilder.gui.shell.actions import Actions
from armybuilder.gui.shell.events import Events
from armybuilder.gui.shell.exporting import Exporter
from armybuilder.gui.shell.frame import MainWindow
from armybuilder.gui.shell.library_tab import LibraryTab
from armybuilder.gui.shell.list_tab import ListTab
from armybuilder.gui.shell.looks import Looks
from armybuilder.gui.shell.opening import Opener
from armybuilder.gui.shell.recovery import Recovery
from armybuilder.gui.shell.saving import Saver
from armybuilder.gui.shell.tabs import Tabs
from armybuilder.gui.shell.tools import Tools
from armybuilder.gui.shell.top_bar import TopBar
from armybuilder.gui.widgets.focus import FocusRings
from armybuilder.gui.widgets.layouts import column
from armybuilder.gui.widgets.notices import Toast
from armybuilder.gui.widgets.page import Handlers
from armybuilder.gui.widgets.painting import after_paint
from armybuilder.storage.journal import Journal
from armybuilder.storage.settings import Settings


class Shell(QWidget):
    first_shown = Signal()

    def __init__(self, window: MainWindow, settings: Settings, paths: Sequence[Path]) -> None:
        super().__init__(window)
        self._window, self._settings = window, settings
        self.journal = Journal(defer=self._after_the_sheet)
        self.tabs = tabs = Tabs()
        self.top_bar = TopBar(tabs.bar)
        self.setLayout(column(self.top_bar, tabs, spacing=0, grow=tabs))
        self.toast = Toast(self)
        FocusRings(self)
        self.commands = Actions(window, self._run)
        self.library = LibraryTab(lambda path: tabs.list_at(path) is not None)
        self._tools = Tools(tabs)
        self._opener = Opener(tabs, settings, self.journal, self._tools.offer_data)
        self._saver = Saver(tabs, settings, self.toast.say)
        self._exporter = Exporter(self, settings, self.toast.say, self._tools.offer_data)
        self._events = Events(tabs, settings, self._opener, self.toast.say)
        self._looks = Looks(window, tabs, settings, self.commands, self._saver)
        self._connect()
        tabs.add(self.library)
        self._opener.open_paths(paths, then=partial(self._take_the_window, paths))

    def handlers(self) -> Handlers:
        """What the commands do, where the page in front has no handler of its own."""
        tabs, opener, saver = self.tabs, self._opener, self._saver
        tools, exporter, on_list = self._tools, self._exporter, self._on_list
        return {
            "new": opener.new_list,
            "open": opener.browse,
            "save": on_list(saver.save),
            "save as": on_list(saver.save_as),
            "copy list": on_list(opener.duplicate),
            "versions": on_list(saver.show_versions),
            "difference": on_list(opener.compare),
            "bin": lambda: self.library.pane.show_bin(),
            "print": on_list(exporter.print_list),
            "phone": on_list(exporter.export_phone_page),
            "export": on_list(exporter.export),
            "close": lambda: saver.close(tabs.current),
            "quit": self._window.close,
            "paste": opener.paste_text,
            "copy text": on_list(exporter.copy_text),
            "share": on_list(exporter.share),
            "paste text": opener.paste_text,
            "library": partial(tabs.bring_forward, self.library),
            "next tab": partial(tabs.cycle, 1),
            "previous tab": partial(tabs.cycle, -1),
            "palette": lambda: tools.show_palette(self.commands.applicable()),
            **self._looks.handlers(),
            "reference": tools.show_reference,
            "collection": tools.show_collection,
            "matchup": tools.show_matchup,
            "scatter": tools.show_scatter,
            "enter": on_list(self._events.enter),
            "new event": self._events.new,
            "open event": self._events.browse,
            "data": tools.manage_data,
            "convert": on_list(opener.convert),
            "datasheets": tools.open_datasheet_folder,
            "warnings": tools.show_data_warnings,
            "shortcuts": tools.show_shortcuts,
            "guide": tools.show_guide,
            "about": tools.show_about,
        }

    def _connect(self) -> None:
        window, opener, saver = self._window, self._opener, self._saver
        window.may_close = self._shut_down
        window.files_given.connect(opener.open_paths)
        window.dropped.connect(opener.take)
        window.activated.connect(saver.look_for_outside_changes)
        window.activated.connect(self.library.look_again)
        self.tabs.changed.connect(self._refresh)
        self.tabs.close_requested.connect(saver.close)
        self.library.open_requested.connect(lambda path: opener.open_paths([path]))
        opener.added.connect(self._connect_list)
        saver.saved.connect(opener.remember)
        saver.reload_wanted.connect(opener.reload)

    def _fill_menus(self) -> None:
        self.commands.fill()
        recent = self.commands.menus[RECENT]
        recent.aboutToShow.connect(partial(self._opener.list_recent, recent))
        self._looks.tick()
        self._refresh()

    def _connect_list(self, tab: ListTab) -> None:
        self._looks.dress(tab)
        tab.entry_requested.connect(self._tools.show_reference)
        tab.card_requested.connect(lambda unit_id: self._exporter.print_list(tab, (unit_id,)))
        self._tools.warn_of_data(tab)

    def _take_the_window(self, opened: Sequence[Path]) -> None:
        """Only once the lists named at the start are open, so that they wait for no library."""
        self._window.setCentralWidget(self)
        self.show()
        self.tabs.current.take_focus()
        after_paint(self, self._fill_menus)
        after_paint(self, self.first_shown.emit)
        after_paint(self, partial(Recovery(self.tabs, self.journal, self._opener).offer, opened))
        after_paint(self, self._events.reopen)

    def _after_the_sheet(self, work: Callable[[], object]) -> None:
        """A new sheet follows a frame behind the army."""
        after_paint(self, partial(after_paint, self, work))

    def _run(self, command_id: str) -> None:
        if handler := {**self.handlers(), **self.tabs.current.handlers()}.get(command_id):
            handler()

    def _on_list(self, act: Callable[[ListTab], object]) -> Callable[[], object]:
        return lambda: (tab := self.tabs.current_list) and act(tab)

    def _refresh(self) -> None:
        page, tab = self.tabs.current, self.tabs.current_list
        title = f"{'• ' if page.unsaved else ''}{page.title} – {APP_NAME}"
        title = APP_NAME if page is self.library else title.replace("[*]", "[*][*]")
        self._window.setWindowTitle(title)
        undo, redo = (tab.document.undo_label, tab.document.redo_label) if tab else ("", "")
        objects = {"undo": lower_first(undo), "redo": lower_first(redo)}
        met = page.needs_met()
        self.commands.refresh(met, objects)
        self.top_bar.refresh(met, objects)

    def _shut_down(self) -> bool:
        """False while the player is being asked about an unsaved list; the window then retries."""
        if unsaved := next((tab for tab in self.tabs.lists if tab.unsaved), None):
            self._saver.close(unsaved, then=self._window.close)
            return False
        for page in self.tabs.pages:
            page.leave()
        self._tools.close_windows()
        self.journal.close()
        return True
