"""Lays out one list's panes, keeps them in step with it, and says what its commands do."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPoint, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget

from armybuilder.app.data.list_data import takes_allies
from armybuilder.app.document import Document
from armybuilder.app.editing import arranging, benching
from armybuilder.app.editing.cursor import Cursor
from armybuilder.engine import Problem, Report
from armybuilder.gui.allies.notices import DataNotices
from armybuilder.gui.collection.changes import CHANGES
from armybuilder.gui.editor.adding import AddPane
from armybuilder.gui.editor.army.pane import ArmyPane
from armybuilder.gui.editor.detail import DetailPane
from armybuilder.gui.editor.header import Header
from armybuilder.gui.editor.placing import Placer
from armybuilder.gui.editor.problems import ProblemsPane
from armybuilder.gui.editor.rehearsing import Rehearser
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.commands import run_command
from armybuilder.gui.widgets.layouts import Splitter, column
from armybuilder.gui.widgets.notices import Banners
from armybuilder.gui.widgets.page import Handlers
from armybuilder.present.editor.problems import Lead, lead_of


class Editor(QWidget):
    changed = Signal()
    entry_requested = Signal(str)
    card_requested = Signal(int)

    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent)
        self.document = document
        self.selected = Cursor(document, self._refresh)
        self.placer = Placer(self.selected, self)
        self._shown: Report | None = None
        self._sized = False
        self._lay_out()
        self._notices = DataNotices(document, self.banners, self)
        self._rehearser = Rehearser(self.selected, self.adding.list, self.army, self.detail)
        self._connect()
        self._refresh()

    def handlers(self) -> Handlers:
        cursor, placer, detail = self.selected, self.placer, self.detail
        return {
            "undo": self.document.undo,
            "redo": self.document.redo,
            "cut": placer.cut,
            "copy": placer.copy,
            "paste": self._paste,
            "duplicate": partial(arranging.duplicate, cursor),
            "rename": detail.start_renaming,
            "move": lambda: placer.move(self._by_army()),
            "up": partial(arranging.shift, cursor, -1),
            "down": partial(arranging.shift, cursor, 1),
            "remove": partial(arranging.remove, cursor),
            "bench": partial(benching.bench, cursor),
            "alike": self._offer_to_like_units,
            "tune": self._hit_the_limit,
            "allies": self._add_allies,
            "card": lambda: self.card_requested.emit(cursor.id),
            "find": self.adding.search.start,
            "find option": detail.find_option,
            "locked": lambda: detail.sheet.toggle_locked(),
            "overview": partial(cursor.show_page, "overview"),
            "ledger": partial(cursor.show_page, "ledger"),
            "problems": self.problems.focus_first,
            "next pane": self._focus_next_pane,
        }

    def show_control(self, record_id: int, path: Sequence[str]) -> None:
        self.selected.select(record_id)
        self.detail.catch_up()
        if self.selected.unit:
            self.detail.sheet.focus_control(path)
        else:
            self.army.view.setFocus()

    def show_problem(self, problem: Problem) -> None:
        match lead_of(self.document.report, problem):
            case Lead.OVERVIEW:
                self.selected.show_page("overview")
                if (report := self.document.report).limit and report.points > report.limit:
                    self._hit_the_limit()
            case Lead.DETACHMENTS:
                self.adding.show_tab("Detachments")
            case int(record_id) if not self.header.pickers.open_for(record_id):
                self.show_control(record_id, problem.path)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The first comes before the panes are shown, so the sheet is laid out at one width."""
        if not self._sized:
            self._sized = True
            width = self.width() - 2 * Space.M
            adding, detail = max(256, width // 5), width * 43 // 100
            self._panes.setSizes([width - detail, detail])
            self._building.setSizes([adding, width - detail - adding - 2 * Space.S])

    def _lay_out(self) -> None:
        """From the outside in: Qt restyles every widget in a pane each time that it is moved."""
        self.header, self.banners = Header(self.document, self), Banners()
        left = QWidget()
        self._panes = Splitter(left)
        margins = (Space.M, Space.S, Space.M, Space.M)
        parts = (self.header, self.banners, self._panes)
        self.setLayout(column(*parts, spacing=6, margins=margins, grow=self._panes))
        self._building = Splitter()
        left.setLayout(stack := column(self._building, grow=self._building))
        self.adding = AddPane(self.selected, self.placer, self._building)
        self.army = ArmyPane(self.selected, self._building)
        self.problems = ProblemsPane(self.document, left)
        self.detail = DetailPane(self.selected, self._panes)
        stack.addWidget(self.problems)
        for splitter, place in ((self._building, 1), (self._panes, 0), (self._panes, 1)):
            splitter.setStretchFactor(place, 1)

    def _connect(self) -> None:
        for pane in (self.army, self.detail):
            pane.detachment_wanted.connect(partial(self.adding.show_tab, "Detachments"))
            pane.slot_chosen.connect(self._fill_slot)
        self.header.pickers.sheet_wanted.connect(lambda setting: self.show_control(setting, ()))
        self.army.fielded.connect(self.placer.field)
        self.army.details_wanted.connect(self.detail.take_focus)
        self.adding.entry_requested.connect(self.entry_requested)
        self.detail.rule_requested.connect(self.entry_requested)
        self.detail.control_requested.connect(self.show_control)
        self.problems.mended.connect(self.army.view.setFocus)
        self.problems.problem_chosen.connect(self.show_problem)
        CHANGES.happened.connect(self._refresh)

    def _refresh(self) -> None:
        """The one answer to every edit and every move of the selection."""
        report = self.document.report
        if report is not self._shown:
            self._shown = report
            self._rehearser.stop()
            self.header.show_report(report)
            self.army.show_report(report)
            self.problems.show_report(report)
            self._notices.refresh()
        self.army.show_cursor()
        self.detail.refresh()
        self.adding.refresh()
        error = self.document.storage_error
        unsafe = f"{error}. Recovery after a crash may not work: save this list, and soon."
        for subject, text in (("storage", error and unsafe), ("refusal", self.document.refusal)):
            if text:
                self.banners.post(subject, str(text), "danger")
            else:
                self.banners.withdraw(subject)
        self.changed.emit()

    def _fill_slot(self, force_id: int, category: str, at: QPoint) -> None:
        # A detachment's page gives way to the sheet, whose name field would inherit the keys.
        self.army.view.setFocus()
        self.placer.fill_slot(force_id, category, at)

    def _paste(self) -> None:
        if not self.placer.paste(self._by_army()):
            run_command(self, "paste text")

    def _by_army(self) -> QPoint:
        return self.army.view.below(self.selected.id) + QPoint(Space.XL, 0)

    def _add_allies(self) -> None:
        from armybuilder.gui.allies.dialog import AddAlliesDialog

        if not takes_allies(self.document.catalogue):
            self.adding.show_tab("Allies")
            return
        dialog = AddAlliesDialog(self.document, self)
        dialog.added.connect(self.selected.select)
        dialog.added.connect(lambda: self.adding.show_tab("Units"))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _offer_to_like_units(self) -> None:
        from armybuilder.gui.editor.alike import offer_to_like_units

        offer_to_like_units(self.selected, self, self._by_army())

    def _hit_the_limit(self) -> None:
        from armybuilder.gui.editor.tuning import TuningDialog

        TuningDialog(self.document, self).open()

    def _focus_next_pane(self) -> None:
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
