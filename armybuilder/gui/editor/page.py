"""Lays out one list's panes, and keeps them in step with its document."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPoint, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication, QWidget

from armybuilder.app.document import Document
from armybuilder.app.list_data import takes_allies
from armybuilder.engine import Breach, Problem
from armybuilder.gui.allies.notices import DataNotices
from armybuilder.gui.editor.adding.homes import Homes
from armybuilder.gui.editor.adding.pane import AddPane
from armybuilder.gui.editor.army.pane import ArmyPane
from armybuilder.gui.editor.commands import Commands
from armybuilder.gui.editor.cursor import Cursor
from armybuilder.gui.editor.detail.pane import DetailPane, ListPage
from armybuilder.gui.editor.header import Header
from armybuilder.gui.editor.problems import ProblemsPane
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.layouts import Splitter, column
from armybuilder.gui.widgets.messages import show_error
from armybuilder.gui.widgets.notices import Banners
from armybuilder.roster.model import Force
from armybuilder.roster.tree import factions_in


class Editor(QWidget):
    changed = Signal()
    entry_requested = Signal(str)
    paste_wanted = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.selected = Cursor(document, self)
        self.commands = Commands(self.selected)
        self._homes = Homes(self.commands, self)
        self._sized = False
        # Ahead of the datasheet, which must not be left showing a unit that has gone.
        document.subscribe(self._document_changed)
        self.header = Header(document)
        self.banners = Banners()
        self._notices = DataNotices(document, self.banners, self)
        self.adding = AddPane(self.commands, self._homes)
        self.army = ArmyPane(self.commands, self._homes)
        self.detail = DetailPane(self.commands, self._homes)
        self.problems = ProblemsPane(document)
        self._lay_out()
        self._connect()
        report = document.report
        first_force = next((force.id for force in report.detachments), None)
        self.selected.id = next((u.id for u in report.units if u.model_count), first_force)
        self._document_changed()

    def _lay_out(self) -> None:
        self._building = Splitter(self.adding, self.army)
        self._building.setStretchFactor(1, 1)
        left = QWidget()
        left.setLayout(column(self._building, self.problems, grow=self._building))
        self._panes = Splitter(left, self.detail)
        self._panes.setStretchFactor(0, 1)
        self._panes.setStretchFactor(1, 1)
        margins = (Space.M, Space.S, Space.M, Space.M)
        parts = (self.header, self.banners, self._panes)
        self.setLayout(column(*parts, margins=margins, grow=self._panes))

    def _connect(self) -> None:
        self.selected.moved.connect(self._show_cursor)
        self.army.detachment_wanted.connect(self.adding.show_detachments)
        self.army.allies_wanted.connect(self.add_allies)
        self.adding.allies_wanted.connect(self.add_allies)
        self.army.rename_wanted.connect(self.detail.start_renaming)
        self.army.details_wanted.connect(self.detail.take_focus)
        self.army.paste_wanted.connect(self.paste_wanted)
        self.army.unlocks.clicked.connect(partial(self.show_page, "ledger"))
        self.army.overview.clicked.connect(partial(self.show_page, "overview"))
        self.adding.entry_requested.connect(self.entry_requested)
        self.detail.rule_requested.connect(self.entry_requested)
        self.detail.detachment_wanted.connect(self.adding.show_detachments)
        self.detail.control_requested.connect(self.show_control)
        self.problems.problem_chosen.connect(self.show_problem)

    def showEvent(self, event: QShowEvent) -> None:
        if not self._sized:
            self._sized = True
            width = self.width() - 2 * Space.M
            adding, detail = max(256, width // 5), width * 43 // 100
            self._panes.setSizes([width - detail, detail])
            self._building.setSizes([adding, width - detail - adding - 2 * Space.S])

    def add_allies(self) -> None:
        from armybuilder.gui.allies.dialog import AddAlliesDialog

        if not takes_allies(self.document.catalogue):
            self.adding.tabs["Allies"].click()
            return
        dialog = AddAlliesDialog(self.document, self)
        dialog.added.connect(self.selected.select)
        dialog.added.connect(self.adding.show_units)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def show_page(self, page: ListPage) -> None:
        self.detail.list_page = page
        self.selected.select(None)

    def show_control(self, unit_id: int, path: Sequence[str]) -> None:
        self.selected.select(unit_id)
        if self.selected.unit:
            self.detail.sheet.focus_control(tuple(path))
        else:
            self.army.view.setFocus()

    def show_problem(self, problem: Problem) -> None:
        report = self.document.report
        if problem.at is None or (problem.at == report.forces[0].id and report.forces[0].is_army):
            if problem.rule is Breach.COST_LIMIT:
                self.show_page("overview")
            else:
                self.adding.show_detachments()
        elif not self.header.pickers.open_for(problem.at):
            self.show_control(problem.at, problem.path)

    def paste(self) -> bool:
        """Pastes the copied unit or detachment. False if the clipboard holds neither."""
        if (copied := self.commands.copied()) is None:
            return False
        record, force = copied.record, self.selected.force
        is_own = bool(force and force.faction_id == copied.faction_id)
        is_top = isinstance(record, Force) and copied.parent_key is None
        factions = self.document.catalogue.factions if is_top else factions_in(self.document.roster)
        if copied.faction_id not in factions:
            reason = f"It belongs to {copied.faction}, and this list has no such detachment."
            show_error(self, f"{copied.name} cannot be pasted here", reason)
        elif isinstance(record, Force):
            self.commands.paste_force(copied, record)
        elif (
            force
            and force.id
            and is_own
            and self.selected.id == force.id
            and not (force.is_army or force.is_frame)
        ):
            self.commands.place(f"Paste {copied.name}", self.commands.pasted_unit(record), force.id)
        else:
            at = self.army.view.mapToGlobal(QPoint(Space.XL, Space.XL))
            pasted = self.commands.pasted_unit(record)
            self._homes.place("Paste", copied.name, record.key, pasted, at, copied.faction_id)
        return True

    def focus_next_pane(self) -> None:
        stops: list[tuple[QWidget, Callable[[], None]]] = [
            (self.header, self.header.name.setFocus),
            (self.adding, self.adding.search.setFocus),
            (self.army, self.army.view.setFocus),
            (self.detail, self.detail.take_focus),
            *((self.problems, line.setFocus) for line in self.problems.rows[:1]),
        ]
        focus = QApplication.focusWidget()
        within = (i for i, (pane, _) in enumerate(stops) if focus and pane.isAncestorOf(focus))
        stops[(next(within, -1) + 1) % len(stops)][1]()

    def _document_changed(self) -> None:
        self.selected.settle()
        self.header.refresh()
        self.army.refresh()
        self.problems.refresh()
        self._notices.refresh()
        self._show_cursor()
        if error := self.document.storage_error:
            text = f"{error}. Recovery after a crash may not work: save this list, and soon."
            self.banners.post("storage", text, "danger")
        else:
            self.banners.withdraw("storage")
        if self.document.refusal:
            self.banners.post("refusal", self.document.refusal, "danger")
        else:
            self.banners.withdraw("refusal")

    def _show_cursor(self) -> None:
        self.army.show_cursor()
        self.detail.refresh()
        self.adding.refresh()
        page = self.detail.list_page if self.selected.id is None else ""
        self.army.overview.setChecked(page == "overview")
        self.army.unlocks.setChecked(page == "ledger")
        self.changed.emit()
