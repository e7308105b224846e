"""Events as tabs, and a player's list held to one. Their modules load when first wanted."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from armybuilder.app.data.list_data import at_event
from armybuilder.app.document import Document
from armybuilder.app.opening import OpenedList
from armybuilder.engine import Report
from armybuilder.files.errors import InputError, WriteError
from armybuilder.gui.dialogs.files import EVENTS, ask_to_open, ask_to_save
from armybuilder.gui.shell.list_tab import ListTab
from armybuilder.gui.shell.opening import Opener
from armybuilder.gui.shell.tabs import Tabs
from armybuilder.gui.widgets.messages import Answers, ask, show_error
from armybuilder.gui.widgets.tasks import run_task
from armybuilder.storage.library import safe_file_name
from armybuilder.storage.settings import Settings

if TYPE_CHECKING:
    from armybuilder.app.events.desk import Desk
    from armybuilder.gui.events.form import EventForm
    from armybuilder.gui.events.page import EventPage

_OPEN_KEY = "open_events"


class Events:
    def __init__(
        self, tabs: Tabs, settings: Settings, opener: Opener, say: Callable[[str], object]
    ) -> None:
        self._tabs, self._settings, self._opener, self._say = tabs, settings, opener, say
        self._pages: dict[Path, EventPage] = {}
        opener.event_given.connect(self.take)
        tabs.changed.connect(self._forget_closed)

    def new(self) -> None:
        from armybuilder.app.events.rules import rules_of, save_event
        from armybuilder.gui.events.form import EventForm

        def write(form: "EventForm", text: str, path: Path) -> None:
            try:
                save_event(path, text)
            except (InputError, WriteError) as error:
                show_error(form, "The event was not saved", error)
            else:
                form.accept()
                self.open(path)

        def choose_place(form: "EventForm", text: str) -> None:
            name = Path(f"{safe_file_name(rules_of(text).event.name)}.toml")
            kinds, chosen = {".toml": "Event"}, partial(write, form, text)
            ask_to_save(form, self._settings, "Save the event", name, kinds, chosen)

        EventForm(self._tabs, None, choose_place).open()

    def browse(self) -> None:
        self._choose("Open an event", self.open)

    def take(self, path: Path) -> None:
        """A file that was opened or dropped may be for the organiser or for a player."""
        from armybuilder.storage.entries import ENTRIES_ENDING

        tab = self._tabs.current_list
        if tab is None or path.with_suffix(ENTRIES_ENDING).exists():
            self.open(path)
            return
        answers = {
            "Hold this list to it": partial(self._enter, tab, path),
            "Run it as organiser": partial(self.open, path),
            "Cancel": None,
        }
        ask(tab, f"{path.name} is an event", "What would you like to do with it?", answers)

    def open(self, path: Path, in_front: bool = True) -> None:
        def load(_: object) -> "Desk":
            from armybuilder.app.events.desk import Desk

            return Desk(path)

        if page := self._pages.get(path.resolve()):
            self._tabs.bring_forward(page)
        else:
            title = f"Opening {path.name}" if in_front else ""
            show = partial(self._show, in_front)
            run_task(self._tabs, load, show, title=title, failure=f"Could not open {path.name}")

    def reopen(self) -> None:
        """Those that were open when the window last closed."""
        for name in self._settings.get(_OPEN_KEY, list[object]()):
            if isinstance(name, str) and Path(name).is_file():
                self.open(Path(name), in_front=False)

    def enter(self, tab: ListTab) -> None:
        choose = partial(self._choose, "Choose the event's file", partial(self._enter, tab))
        if (event := tab.document.roster.event) is None:
            choose()
            return
        answers: Answers = {
            "Choose another…": choose,
            "Leave the event": lambda: self._switch(tab, at_event(tab.document.report, None)),
            "Cancel": None,
        }
        text = "It carries a copy of the event's rules. If they change, choose their file again."
        ask(tab, f"This list is for {event.name}", text, answers)

    def _enter(self, tab: ListTab, path: Path) -> None:
        def hold(_: object) -> Report:
            from armybuilder.app.events.rules import read_rules

            return at_event(report, read_rules(path).event)

        report, done = tab.document.report, partial(self._switch, tab)
        run_task(tab, hold, done, title="Reading the event", failure="The event was not attached")

    def _switch(self, tab: ListTab, report: Report) -> None:
        event = report.roster.event
        label = f"Enter {event.name}" if event else "Leave the event"
        tab.document.switch(label, report.roster, report.catalogue)
        self._say(f"This list is now for {event.name}" if event else "This list has left the event")

    def _choose(self, title: str, chosen: Callable[[Path], object]) -> None:
        ask_to_open(self._tabs, self._settings, lambda paths: chosen(paths[0]), title, EVENTS)

    def _show(self, in_front: bool, desk: "Desk") -> None:
        from armybuilder.gui.events.page import EventPage

        if desk.path in self._pages:
            return
        before = self._tabs.current
        page = EventPage(desk, self._settings)
        page.said.connect(self._say)
        page.list_opened.connect(self._show_entry)
        self._tabs.add(page)
        self._pages[desk.path] = page
        if in_front:
            self._opener.remember(desk.path)
            self._remember()
        else:
            self._tabs.bring_forward(before)

    def _show_entry(self, opened: OpenedList, about: str) -> None:
        tab = self._opener.add(Document.opened(opened, self._opener.journal))
        tab.banners.post("entry", about)

    def _forget_closed(self) -> None:
        still = {path: page for path, page in self._pages.items() if page in self._tabs.pages}
        if still != self._pages:
            self._pages = still
            self._remember()

    def _remember(self) -> None:
        self._settings.remember(_OPEN_KEY, [str(path) for path in self._pages])
