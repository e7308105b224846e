"""Compare: the options of one weapon choice against every target."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QWidget

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.engine import ChoiceGroup, Report
from armybuilder.gui.odds.detail import DetailPane
from armybuilder.gui.odds.filling import Filling
from armybuilder.gui.odds.grid import ShadedGrid
from armybuilder.gui.odds.opponent import OpponentBox
from armybuilder.gui.odds.parts import measure_box, rulebook_or_bundled, scrolled
from armybuilder.gui.odds.question_panel import QuestionPanel
from armybuilder.gui.odds.round_dialog import RoundDialog
from armybuilder.gui.odds.target_editor import TargetEditor
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.labels import ElidedLabel, Label
from armybuilder.gui.widgets.layouts import STRETCH, column, resize_within_screen, row
from armybuilder.odds.army.loadouts import armed_with, loadouts_of
from armybuilder.odds.comparison import Loadout, Row, rows_against
from armybuilder.odds.orders import holding
from armybuilder.odds.profiles import Target
from armybuilder.present.odds import grid
from armybuilder.roster.model import Roster

_PANEL_WIDTH = 262
_KEY = "Averages; more colour is better. A dash makes no attack; * has a rule not modelled."


class CompareDialog(QDialog):
    """Emits `chosen` with the path of the option to take, and closes. `edit` then takes it for
    just as many models as the figures were for.
    """

    chosen = Signal(object)

    def __init__(
        self,
        report: Report,
        unit_id: int,
        group: ChoiceGroup,
        parent: QWidget | None = None,
    ) -> None:
        super().__init__(parent)
        self._unit_id = unit_id
        self._rulebook, self._fault = rulebook, _ = rulebook_or_bundled()
        self.loadouts = grid.in_offered_order(loadouts_of(report, unit_id, group, rulebook))
        self.targets: list[Target] = []
        unit = report.unit(unit_id)
        assert unit
        self._unit_name = unit.custom_name or unit.name
        title = f"{self._unit_name}: {group.name}"
        self.setWindowTitle(f"Compare – {title}")

        self.opponent = OpponentBox(report, parent, rulebook)
        self.target = TargetEditor(report, rulebook)
        self.panel = QuestionPanel(self.loadouts, rulebook)
        self.measure = measure_box()
        self.grid = ShadedGrid("Options against targets")
        self.detail = DetailPane(self._fight)
        self.take = Button("Take", self._take, kind="primary")
        self.take.setDefault(True)
        self.key = Label(style="small", tone="muted", wrap=True)
        self.filling: Filling[list[Row]] = Filling(self, self._show_column)
        self._lay_out(title)

        self.opponent.changed.connect(self._aim)
        self.target.made.connect(self._add_target)
        self.panel.changed.connect(self._refresh)
        self.measure.currentIndexChanged.connect(self._refresh)
        self.grid.currentCellChanged.connect(self._show_selected)
        self.grid.horizontalHeader().sectionClicked.connect(self._rank_by)
        self.finished.connect(self.filling.stop)
        self._aim()
        self.grid.setCurrentCell(next((n for n, o in enumerate(self.loadouts) if o.taken), 0), 0)
        self.grid.setFocus()
        resize_within_screen(self, 1260, 690)

    def edit(self, roster: Roster, catalogue: Catalogue) -> Roster:
        assert self._option.arming
        return armed_with(roster, catalogue, self._unit_id, self._option.arming)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Enter after typing a value must not change the list.
        entered = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not (entered and self._controls.isAncestorOf(self.focusWidget() or self)):
            super().keyPressEvent(event)

    @property
    def _option(self) -> Loadout:
        return self.loadouts[self.grid.currentRow()]

    def _lay_out(self, title: str) -> None:
        caption = Label("Targets", "caption", "muted")
        self._controls = scrolled(
            column(
                caption, self.opponent, self.target, self.panel, STRETCH, margins=(0, 0, Space.S, 0)
            )
        )
        self._controls.setFixedWidth(_PANEL_WIDTH)
        name = ElidedLabel(title, "title")
        results = column(
            row(name, self.measure, grow=name),
            self.grid,
            self.detail,
            row(self.key, Button("Close", self.reject), self.take, grow=self.key),
            grow=self.grid,
        )
        self.setLayout(row(self._controls, results, margins=Space.M, grow=results))

    def _aim(self) -> None:
        army = self.opponent.army
        self.targets = army.targets if army else list(self._rulebook.targets.values())
        self.key.setText(" ".join([_KEY, self._fault, army.omission if army else ""]).strip())
        self._refresh()

    def _add_target(self, target: Target) -> None:
        """It has a column of its own, in place of any earlier one of that name."""
        self.targets = [*(each for each in self.targets if each.name != target.name), target]
        self._refresh()
        self.grid.setCurrentCell(self.grid.currentRow(), len(self.targets) - 1)

    def _refresh(self) -> None:
        rulebook, loadouts = self._rulebook, tuple(self.loadouts)
        questions = [self.panel.question(target) for target in self.targets]
        self.grid.show_headings(
            [grid.option_heading(each, loadouts, questions[0], rulebook) for each in loadouts],
            [grid.target_heading(target, rulebook) for target in self.targets],
        )
        self.filling.start(rows_against(loadouts, each, rulebook) for each in questions)
        self._show_selected()

    def _show_column(self, place: int) -> None:
        rows = self.filling.items[place]
        self.grid.show_column(place, grid.ranked_cells(rows, self.measure.currentData()))
        if place == self.grid.currentColumn():
            self._show_selected()

    def _show_selected(self) -> None:
        option, place = self._option, self.grid.currentColumn()
        self.target.show_target(self.targets[place])
        self.take.setEnabled(not option.taken and not option.unavailable)
        self.take.setText(f"Take {option.name}")
        if place < len(self.filling.items):
            found = self.filling.items[place][self.grid.currentRow()]
            self.detail.show_detail(grid.detail_of(found, self._rulebook), bool(option.body))
        else:
            self.detail.show_detail(None)

    def _rank_by(self, place: int) -> None:
        if place < len(self.filling.items):
            self.loadouts = grid.best_first(self.filling.items[place], self.measure.currentData())
            self._refresh()
            self.grid.setCurrentCell(0, place)

    def _fight(self) -> None:
        option = self._option
        assert option.body
        unit = replace(holding(option.body, option.blade), name=self._unit_name)
        RoundDialog(unit, self.targets[self.grid.currentColumn()], self._rulebook, self).open()

    def _take(self) -> None:
        if self.take.isEnabled() and self._option.arming:
            self.take.setEnabled(False)
            self.chosen.emit(self._option.arming.path)
            self.accept()
