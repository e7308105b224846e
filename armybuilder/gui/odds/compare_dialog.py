"""Compare: the options of one weapon choice against a target."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.engine import ChoiceGroup, Report
from armybuilder.gui.odds.detail import Detail
from armybuilder.gui.odds.parts import combo, rulebook_or_bundled
from armybuilder.gui.odds.question_panel import QuestionPanel
from armybuilder.gui.odds.ranking import Column, Ranking
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.labels import ElidedLabel, Label
from armybuilder.odds.army.loadouts import armed_with, loadouts_of
from armybuilder.odds.comparison import compare, measure_name, opening_range
from armybuilder.odds.wording import unmodelled_lines
from armybuilder.roster.model import Roster

_SIZE = (1180, 650)
_PANEL_WIDTH = 272


class CompareDialog(QDialog):
    """Emits `chosen` with the path of the option to take, and closes. `edit` then takes it for
    just as many models as the figures were for.
    """

    chosen = Signal(object)

    def __init__(
        self, report: Report, unit_id: int, group: ChoiceGroup, parent: QWidget | None = None
    ) -> None:
        super().__init__(parent)
        self._unit_id = unit_id
        self._rulebook, self._rulebook_fault = rulebook_or_bundled()
        self._loadouts = loadouts_of(report, unit_id, group, self._rulebook)
        unit = report.unit(unit_id)
        assert unit
        title = f"{unit.custom_name or unit.name}: {group.name}"
        self.setWindowTitle(f"Compare – {title}")

        distance = opening_range(self._loadouts, self._rulebook)
        self.panel = QuestionPanel(report, self._loadouts, distance, self._rulebook)
        self.panel.setFixedWidth(_PANEL_WIDTH)
        self.order = combo("Rank by", [("Total", Column.TOTAL), ("Per 100 pts", Column.PER_100)])
        self.ranking = Ranking()
        self.detail = Detail(self._rulebook)
        self.take = Button("Take", kind="primary")
        self.take.setDefault(True)
        self._lay_out(title)

        self.panel.changed.connect(self._refresh)
        self.order.currentIndexChanged.connect(self._refresh)
        self.ranking.header().sectionClicked.connect(self._rank_by)
        self.ranking.currentItemChanged.connect(self._show_selected)
        self.ranking.itemClicked.connect(self._clicked)
        self.ranking.itemDoubleClicked.connect(self._take)
        self.take.clicked.connect(self._take)
        self._refresh()
        self.ranking.setFocus()
        self.resize(*_SIZE)

    def edit(self, roster: Roster, catalogue: Catalogue) -> Roster:
        row = self.ranking.selected
        assert row and row.loadout.arming
        return armed_with(roster, catalogue, self._unit_id, row.loadout.arming)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Enter after typing a value must not change the list.
        entered = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not (entered and self.panel.isAncestorOf(self.focusWidget() or self)):
            super().keyPressEvent(event)

    def _lay_out(self, title: str) -> None:
        rank_by = Label("Rank &by")
        rank_by.setBuddy(self.order)
        top = QHBoxLayout()
        top.addWidget(ElidedLabel(title, "title"), 1)
        top.addWidget(rank_by)
        top.addWidget(self.order)
        bottom = QHBoxLayout()
        bottom.addWidget(
            Label("Exact averages and chances for one round of shooting.", tone="muted"), 1
        )
        bottom.addWidget(Button("Close", self.reject))
        bottom.addWidget(self.take)
        results = QVBoxLayout()
        results.addLayout(top)
        results.addWidget(self.ranking, 1)
        results.addWidget(self.detail)
        results.addLayout(bottom)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(16, 12, 16, 12)
        layout.addWidget(self.panel)
        layout.addSpacing(14)
        layout.addLayout(results, 1)

    def _refresh(self) -> None:
        question = self.panel.question
        rows = compare(self._loadouts, question, self._rulebook)
        if self.order.currentData() == Column.PER_100:
            rows.sort(key=lambda row: -round(row.per_100_points or 0, 9))
        selected = self.ranking.selected or min(
            rows,
            key=lambda row: (not row.loadout.taken, bool(row.loadout.unavailable)),
            default=None,
        )
        keep = selected.loadout if selected else None
        self.ranking.show_rows(rows, measure_name(question.target), keep)
        self._show_selected()

    def _show_selected(self) -> None:
        row = self.ranking.selected
        self.take.setEnabled(bool(row and not row.loadout.taken and not row.loadout.unavailable))
        self.take.setText(f"Take {row.loadout.name}" if row else "Take")
        if row:
            notes = [*unmodelled_lines([row]), self._rulebook_fault]
            self.detail.show_row(row, [note for note in notes if note])

    def _rank_by(self, column: int) -> None:
        if column in (Column.TOTAL, Column.PER_100):
            self.order.setCurrentIndex(int(column == Column.PER_100))

    def _clicked(self, item: QTreeWidgetItem, column: int) -> None:
        if column == Column.TAKE:
            self._take()

    def _take(self) -> None:
        row = self.ranking.selected
        if self.take.isEnabled() and row and row.loadout.arming:
            self.take.setEnabled(False)
            self.chosen.emit(row.loadout.arming.path)
            self.accept()
