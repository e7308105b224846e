"""An event's page: its entries as they arrive, each with its verdict."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QPoint, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QButtonGroup

from armybuilder.app.events.desk import Desk
from armybuilder.app.events.entries import Entry, Status, head_count
from armybuilder.app.events.wording import terms_of
from armybuilder.app.opening import OpenedList
from armybuilder.files.errors import InputError, WriteError
from armybuilder.gui.community.parts import Activity
from armybuilder.gui.events.decisions import Decisions
from armybuilder.gui.events.detail import EntryPane
from armybuilder.gui.events.files import EventFiles
from armybuilder.gui.events.form import EventForm
from armybuilder.gui.events.table import EntryTable, cells_of
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.fields import TextField
from armybuilder.gui.widgets.labels import ElidedLabel, Label
from armybuilder.gui.widgets.layouts import STRETCH, Card, Splitter, column, row
from armybuilder.gui.widgets.menus import pop_up_menu
from armybuilder.gui.widgets.messages import show_error
from armybuilder.gui.widgets.notices import Banners
from armybuilder.gui.widgets.page import Handlers, Page
from armybuilder.gui.widgets.tasks import Task, run_task
from armybuilder.storage.settings import Settings

_FILTERS: dict[str, Callable[[Status], bool]] = {
    "All": lambda status: status is not Status.WITHDRAWN,
    "Illegal": lambda status: status is Status.ILLEGAL,
    "To look at": lambda status: status in (Status.UNCHECKED, Status.UNREADABLE),
    "Approved": lambda status: status.is_approved,
    "Withdrawn": lambda status: status is Status.WITHDRAWN,
}
_LOOK_EVERY_MS = 2000
_REDRAW_MS = 400
# Any other file from an entrant might be a program, so only its folder is shown.
_SAFE_TO_OPEN = (".jpg", ".jpeg", ".png", ".heic", ".webp", ".pdf", ".txt", ".docx", ".xlsx")


class EventPage(Page):
    list_opened = Signal(object, str)  # An entry under the event's rules, and a word about it.
    said = Signal(str)
    icon = "target"

    def __init__(self, desk: Desk, settings: Settings) -> None:
        super().__init__()
        self.desk = desk
        self._entries: list[Entry] = []
        self._is_looking = False
        self._title, self._terms = ElidedLabel("", "display"), ElidedLabel("", tone="muted")
        self.banners, self.activity = Banners(), Activity()
        self.files = EventFiles(desk, settings, self)
        self.decisions = Decisions(desk, self)
        self.table, self.pane = EntryTable(), EntryPane(desk, self.decisions)
        self.search = TextField("Search the entries", "Search", "search")
        self.filters = {name: Button(name, self._show_rows, kind="quiet") for name in _FILTERS}
        self.sides = Label("", "strong")
        self.buttons = {
            "folder": Button("Add folder…", self.files.choose_folder, icon="folder"),
            "files": Button("Add files…", self.files.choose_files, icon="file"),
            "paste": Button("Paste…", self.files.paste, icon="paste"),
            "rules": Button("Rules…", self.edit_rules, icon="edit"),
            "csv": Button("CSV…", self.files.choose_csv, icon="export"),
            "pdf": Button(
                "PDF of approved lists…", self.files.choose_pdf, kind="primary", icon="print"
            ),
        }
        self._redraw = QTimer(self, singleShot=True, interval=_REDRAW_MS)
        self._watch = QTimer(self, interval=_LOOK_EVERY_MS)
        self._lay_out()
        self._connect()
        if desk.store.notice:
            self.banners.post("register", desk.store.notice, "warning")
        self.show_entries()
        self._watch.start()

    @property
    def title(self) -> str:
        return self.desk.rules.event.name

    @property
    def tip(self) -> str:
        return str(self.desk.path)

    def handlers(self) -> Handlers:
        paste = self.files.paste
        return {"find": self.search.setFocus, "paste": paste, "paste text": paste}

    def showEvent(self, event: QShowEvent) -> None:
        QTimer.singleShot(0, self, self.look_for_changes)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        self.add([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def add(self, paths: Sequence[Path]) -> None:
        try:
            self.desk.watch(paths)
        except WriteError as error:
            show_error(self, "That was not saved", error)
        self.refresh()

    def refresh(self) -> None:
        """Whatever arrives meanwhile is found by the next look."""
        self._watch.start()
        self.banners.withdraw("stopped")
        if not self.activity.busy:
            self.activity.run("Checking…", self._work, self._finish, "")

    def look_for_changes(self) -> None:
        def found(is_stale: bool) -> None:
            self._is_looking = False
            if is_stale and self._watch.isActive():
                self.refresh()

        if self.isVisible() and not (self.activity.busy or self._is_looking):
            self._is_looking = True
            run_task(self, lambda _: self.desk.is_stale(), found)

    def leave(self) -> None:
        self._watch.stop()
        self.activity.cancel()

    def edit_rules(self) -> None:
        def save(form: EventForm, text: str) -> None:
            try:
                self.desk.set_rules(text, in_place_of=shown)
            except (InputError, WriteError) as error:
                show_error(form, "The rules were not saved", error)
            else:
                form.accept()
                self.refresh()

        shown = self.desk.rules
        EventForm(self, shown, save).open()

    def show_entries(self, player: str = "") -> None:
        rules = self.desk.rules
        self._entries = self.desk.entries()
        self._title.setText(self.title)
        self._terms.setText(terms_of(rules))
        for name, button in self.filters.items():
            count = sum(_FILTERS[name](entry.status) for entry in self._entries)
            button.setText(f"{name}  {count}")
            button.setVisible(bool(count) or button.isChecked() or name == "All")
        self.sides.setText(head_count(self._entries))
        self.buttons["csv"].setEnabled(bool(self._entries) and not self.activity.busy)
        approved = any(entry.status.is_approved for entry in self._entries)
        self.buttons["pdf"].setEnabled(approved and not self.activity.busy)
        self.table.show_teams(rules.file.team_size > 1 or bool(rules.file.teams))
        if rules.event.mistakes:
            said = f"No list can pass until the rules are mended: {'; '.join(rules.event.mistakes)}"
            self.banners.post("mistakes", said, "danger", {"Rules…": self.edit_rules})
        else:
            self.banners.withdraw("mistakes")
        self._show_rows(player)
        self.changed.emit()

    def _lay_out(self) -> None:
        folder, files, paste, rules, csv, pdf = self.buttons.values()
        group = QButtonGroup(self)
        for button in self.filters.values():
            button.setCheckable(True)
            group.addButton(button)
        self.filters["All"].setChecked(True)
        self.search.setFixedWidth(170)
        self.table.setFrameShape(EntryTable.Shape.NoFrame)
        names = column(self._title, self._terms, spacing=0)
        head = row(names, Space.L, rules, csv, pdf, grow=names)
        tools = row(
            folder, files, paste, Space.S, self.search, *self.filters.values(), STRETCH, self.sides
        )
        panes = Splitter(Card(column(self.table, margins=3)), self.pane)
        panes.setStretchFactor(0, 1)
        panes.setSizes([890, 360])
        self.activity.setFixedHeight(folder.sizeHint().height())
        parts = (head, self.banners, tools, panes, self.activity)
        self.setLayout(column(*parts, margins=(Space.M, Space.M, Space.M, Space.XS), grow=panes))
        self.setAcceptDrops(True)
        self.setFocusProxy(self.table)

    def _connect(self) -> None:
        self._redraw.timeout.connect(self.show_entries)
        self._redraw.timeout.connect(self.files.collect_garbage)
        self._watch.timeout.connect(self.look_for_changes)
        self.activity.progressed.connect(lambda: self._redraw.isActive() or self._redraw.start())
        self.activity.busy_changed.connect(self.show_entries)
        self.activity.cancel_button.clicked.connect(self._pause)
        self.search.textChanged.connect(lambda: self._show_rows())
        self.table.chosen.connect(lambda: self.pane.show_entry(self.table.entry))
        self.table.itemActivated.connect(self._open_entry)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.customContextMenuRequested.connect(self._offer_decisions)
        self.pane.open_requested.connect(self._open_entry)
        self.pane.settling_requested.connect(self.files.settle)
        self.pane.said.connect(self.said)
        self.files.said.connect(self.said)
        self.files.chosen.connect(self.add)
        self.files.pasted.connect(self._show_player)
        self.decisions.made.connect(self.show_entries)

    def _work(self, task: Task) -> InputError | WriteError | None:
        try:
            self.desk.refresh(task.progress, task.cancelled)
        except (InputError, WriteError) as error:
            return error
        return None

    def _finish(self, error: InputError | WriteError | None) -> None:
        if error:
            # A full disk is not worth trying every few seconds.
            if isinstance(error, WriteError):
                self._watch.stop()
            self.banners.post(
                "stopped", f"Checking has stopped. {error}", "danger", {"Try again": self.refresh}
            )
        folders = [str(path) for path in self.desk.watched if path.is_dir()]
        self.activity.say(
            f"New files appear from {'; '.join(folders)}" if folders and not error else "", "muted"
        )

    def _pause(self) -> None:
        self._watch.stop()
        said = "Checking was cancelled, so the table may be incomplete."
        self.banners.post("stopped", said, "warning", {"Carry on": self.refresh})

    def _show_player(self, player: str) -> None:
        self.filters["All"].setChecked(True)
        self.search.clear()
        self.show_entries(player)

    def _show_rows(self, player: str = "") -> None:
        passes = next(_FILTERS[name] for name, each in self.filters.items() if each.isChecked())
        words = self.search.text().casefold().split()
        shown = (entry for entry in self._entries if passes(entry.status))
        self.table.show_entries([each for each in shown if _has_all(each, words)], player)

    def _offer_decisions(self, at: QPoint) -> None:
        if entry := self.table.entry:
            pop_up_menu(self, self.table.viewport().mapToGlobal(at), self.decisions.about(entry))

    def _open_entry(self) -> None:
        if (entry := self.table.entry) is None:
            return
        file = self.desk.file_of(entry.submission)
        if entry.result and entry.result.error:
            shown = file if file.suffix.lower() in _SAFE_TO_OPEN else file.parent
            QDesktopServices.openUrl(QUrl.fromLocalFile(shown))
        else:
            about = f"{entry.player}'s entry for {self.title}. Editing it here does not change it."
            run_task(
                self,
                lambda _: OpenedList(self.desk.report_of(entry.submission), source=file),
                lambda opened: self.list_opened.emit(opened, about),
                failure="It was not opened",
            )


def _has_all(entry: Entry, words: Sequence[str]) -> bool:
    units = (unit.name for unit in entry.snapshot.units) if entry.snapshot and words else ()
    text = " ".join((*cells_of(entry), entry.submission.list_name, *units)).casefold()
    return all(word in text for word in words)
