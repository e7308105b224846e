"""An event's page: its entries as they arrive, each with its verdict."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QPoint, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QDragEnterEvent, QDropEvent, QShowEvent

from armybuilder.app.events.desk import Desk
from armybuilder.app.events.entries import Entry, Status, head_count
from armybuilder.app.events.wording import terms_of
from armybuilder.app.opening import OpenedList
from armybuilder.files.errors import InputError, WriteError
from armybuilder.gui.events.decisions import Decisions
from armybuilder.gui.events.detail import EntryPane
from armybuilder.gui.events.files import EventFiles
from armybuilder.gui.events.filters import Filters
from armybuilder.gui.events.form import EventForm
from armybuilder.gui.events.table import EntryTable
from armybuilder.gui.events.watcher import Watcher
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.labels import ElidedLabel, Label
from armybuilder.gui.widgets.layouts import STRETCH, Card, Splitter, column, row
from armybuilder.gui.widgets.menus import pop_up_menu
from armybuilder.gui.widgets.messages import show_error
from armybuilder.gui.widgets.notices import Banners
from armybuilder.gui.widgets.page import Handlers, Page
from armybuilder.gui.widgets.tasks import run_task
from armybuilder.present.wording import counted
from armybuilder.storage.settings import Settings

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
        self._title, self._terms = ElidedLabel("", "display"), ElidedLabel("", tone="muted")
        self.banners = Banners()
        self.activity = Watcher(desk, self.banners)
        self.files = EventFiles(desk, settings, self)
        self.decisions = Decisions(desk, self)
        self.table, self.pane = EntryTable(), EntryPane(desk, self.decisions)
        self.filters = Filters()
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
        self.folders_button = Button("Stop watching…", self._offer_folders, kind="link")
        self._lay_out()
        self._connect()
        if desk.store.notice:
            self.banners.post("register", desk.store.notice, "warning")
        self.show_entries()

    @property
    def title(self) -> str:
        return self.desk.rules.event.name

    @property
    def tip(self) -> str:
        return str(self.desk.path)

    def handlers(self) -> Handlers:
        paste = self.files.paste
        return {"find": self.filters.search.setFocus, "paste": paste, "paste text": paste}

    def showEvent(self, event: QShowEvent) -> None:
        QTimer.singleShot(0, self, self.activity.look)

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
        self.activity.refresh()

    def leave(self) -> None:
        self.activity.stop()

    def edit_rules(self) -> None:
        def save(form: EventForm, text: str) -> None:
            try:
                self.desk.set_rules(text, in_place_of=shown)
            except (InputError, WriteError) as error:
                show_error(form, "The rules were not saved", error)
            else:
                form.accept()
                self.activity.refresh()

        shown = self.desk.rules
        EventForm(self, shown, save).open()

    def show_entries(self, player: str = "") -> None:
        rules = self.desk.rules
        self._entries = self.desk.entries()
        self._title.setText(self.title)
        self._terms.setText(terms_of(rules))
        self.filters.show_counts(self._entries)
        self.sides.setText(head_count(self._entries))
        statuses = {entry.status for entry in self._entries}
        is_whole = not self.activity.busy and Status.WAITING not in statuses
        self.buttons["csv"].setEnabled(is_whole and bool(statuses))
        self.buttons["pdf"].setEnabled(is_whole and any(each.is_approved for each in statuses))
        self.folders_button.setVisible(any(self.decisions.about_folders()))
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
        self.table.setFrameShape(EntryTable.Shape.NoFrame)
        names = column(self._title, self._terms, spacing=0)
        head = row(names, Space.L, rules, csv, pdf, grow=names)
        tools = row(folder, files, paste, Space.S, self.filters, STRETCH, self.sides)
        panes = Splitter(Card(column(self.table, margins=3)), self.pane)
        panes.setStretchFactor(0, 1)
        panes.setSizes([890, 360])
        self.activity.setFixedHeight(folder.sizeHint().height())
        foot = row(self.activity, self.folders_button, grow=self.activity)
        parts = (head, self.banners, tools, panes, foot)
        self.setLayout(column(*parts, margins=(Space.M, Space.M, Space.M, Space.XS), grow=panes))
        self.setAcceptDrops(True)
        self.setFocusProxy(self.table)

    def _connect(self) -> None:
        self.activity.found.connect(self.show_entries)
        self.filters.changed.connect(self._show_rows)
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
        self.decisions.folders_changed.connect(self.activity.refresh)
        self.decisions.made.connect(self.show_entries)

    def _show_player(self, player: str) -> None:
        self.filters.clear()
        self.show_entries(player)

    def _show_rows(self, player: str = "") -> None:
        self.table.show_entries(self.filters.passing(self._entries), player)

    def _offer_decisions(self, at: QPoint) -> None:
        if entry := self.table.entry:
            pop_up_menu(self, self.table.viewport().mapToGlobal(at), self.decisions.about(entry))

    def _offer_folders(self) -> None:
        at = self.folders_button.mapToGlobal(QPoint())
        pop_up_menu(self, at, self.decisions.about_folders())

    def _open_entry(self) -> None:
        if (entry := self.table.entry) is None:
            return
        file = self.desk.file_of(entry.submission)
        if entry.result and entry.result.error:
            shown = file if file.suffix.lower() in _SAFE_TO_OPEN else file.parent
            QDesktopServices.openUrl(QUrl.fromLocalFile(shown))
        else:
            about = f"{entry.player}'s entry for {self.title}. Editing it here does not change it."
            if waived := sum(fault.waiver is not None for fault in entry.faults):
                about += f" You have waived {counted(waived, 'fault')}."
            run_task(
                self,
                lambda _: OpenedList(self.desk.report_of(entry.submission), source=file),
                lambda opened: self.list_opened.emit(opened, about),
                failure="It was not opened",
            )
