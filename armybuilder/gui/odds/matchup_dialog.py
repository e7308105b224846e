"""Match-up: every unit of this list against every unit of an opponent's, and theirs in return."""

from itertools import chain

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QWidget

from armybuilder.engine import Report
from armybuilder.gui import theme
from armybuilder.gui.odds.detail import DetailPane
from armybuilder.gui.odds.filling import Filling
from armybuilder.gui.odds.grid import ShadedGrid
from armybuilder.gui.odds.opponent import OpponentBox
from armybuilder.gui.odds.parts import combo, measure_box, rulebook_or_bundled
from armybuilder.gui.odds.round_dialog import RoundDialog
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.labels import ElidedLabel, Label
from armybuilder.gui.widgets.layouts import column, resize_within_screen, row
from armybuilder.odds.comparison import Row
from armybuilder.odds.profiles import Target
from armybuilder.present.odds import grid
from armybuilder.present.odds.matchup import ASSUMPTIONS, Answer, Army, answers, army_of, gaps

_ANSWERS_WIDTH = 280
_ATTACKS = ("Shooting or melee", "Shooting", "Melee")


class MatchupDialog(QDialog):
    def __init__(self, report: Report, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Match-up – {report.roster.name}")
        self._rulebook, self._fault = rulebook_or_bundled()
        self.mine = army_of(report, self._rulebook)
        self.opponent = OpponentBox(report, parent, self._rulebook)
        self.direction = combo(
            "Who attacks", [("Mine against theirs", 0), ("Theirs against mine", 1)]
        )
        self.attack = combo("Kind of attack", [(name, None) for name in _ATTACKS])
        self.measure = measure_box()
        self.grid = ShadedGrid("Units against targets")
        self.summary = Label(style="strong", wrap=True)
        self.answers = QListWidget()
        self.answers.setWordWrap(True)
        self.answers.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.answers.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.answers.setSpacing(4)
        self.answers.setAccessibleName("The best answer to each target")
        self.answers.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.detail = DetailPane(self._fight)
        self.notes = Label(style="small", tone="muted", wrap=True)
        self.filling: Filling[Answer] = Filling(self, self._arrived)
        self._pairs: list[tuple[Army, list[Target]]] = []
        self._lay_out()
        self.opponent.changed.connect(self._aim)
        for box in (self.direction, self.attack, self.measure):
            box.setMinimumContentsLength(16)
            box.currentIndexChanged.connect(self._show_all)
        self.grid.currentCellChanged.connect(self._show_selected)
        self.answers.currentRowChanged.connect(self._show_answer)
        self.finished.connect(self.filling.stop)
        self._aim()
        resize_within_screen(self, 1260, 690)

    def _lay_out(self) -> None:
        title, against = ElidedLabel(self.mine.name, "title"), Label("&against")
        against.setBuddy(self.opponent)
        side = QWidget()
        side.setLayout(column(self.summary, self.answers))
        side.setFixedWidth(_ANSWERS_WIDTH)
        results = column(self.grid, self.detail, grow=self.grid)
        body = row(results, side, spacing=Space.M, grow=results)
        boxes = (self.opponent, Space.L, self.direction, self.attack, self.measure)
        self.setLayout(
            column(
                row(title, against, *boxes, grow=title),
                body,
                row(self.notes, Button("Close", self.reject), grow=self.notes),
                margins=Space.M,
                grow=body,
            )
        )

    @property
    def _found(self) -> list[Answer]:
        """So far, in the direction on show."""
        mine = len(self._pairs[0][1])
        items = self.filling.items
        return items[mine:] if self.direction.currentIndex() else items[:mine]

    def _aim(self) -> None:
        mine, theirs, rulebook = self.mine, self.opponent.army, self._rulebook
        self._pairs = [(mine, theirs.targets if theirs else list(rulebook.targets.values()))]
        self._pairs += [(theirs, mine.targets)] if theirs else []
        self.filling.start(chain(*(answers(*pair, rulebook) for pair in self._pairs)))
        self.direction.setEnabled(theirs is not None)
        if theirs is None:
            self.direction.setCurrentIndex(0)
        notes = (ASSUMPTIONS, mine.omission, theirs.omission if theirs else "", self._fault)
        self.notes.setText(" ".join(filter(None, notes)))
        self._show_all()

    def _show_all(self) -> None:
        army, targets = self._pairs[self.direction.currentIndex()]
        self.grid.show_headings(
            [grid.Heading(unit.name, f"{unit.points:g} points") for unit in army.units],
            [grid.target_heading(target, self._rulebook) for target in targets],
        )
        self.answers.clear()
        self.summary.setText("Working it out…")
        for place in range(len(self._found)):
            self._show_column(place)
        self._show_selected()

    def _arrived(self, _: int) -> None:
        if len(self._found) > self.answers.count():
            self._show_column(len(self._found) - 1)

    def _show_column(self, place: int) -> None:
        found = self._found
        answer, per_100 = found[place], self.measure.currentData()
        both = self.attack.currentIndex() == 0
        self.grid.show_column(
            place, [grid.share_cell(r, per_100, both) for r in self._rows(answer)]
        )
        item = QListWidgetItem(f"{answer.target.name}\n{answer.sentence}", self.answers)
        item.setForeground(theme.colours().tone("text" if answer.good else "danger"))
        if place + 1 == self.grid.columnCount():
            self.summary.setText(gaps(found, self._rulebook))
        if place == self.grid.currentColumn():
            self._show_selected()

    def _rows(self, answer: Answer) -> list[Row]:
        kind = self.attack.currentIndex()
        return [meeting[kind - 1] if kind else meeting.better for meeting in answer.meetings]

    @property
    def _selected(self) -> Row | None:
        unit, place = self.grid.currentRow(), self.grid.currentColumn()
        known = unit >= 0 and 0 <= place < len(self._found)
        return self._rows(self._found[place])[unit] if known else None

    def _show_selected(self) -> None:
        found = self._selected
        detail = grid.detail_of(found, self._rulebook) if found else None
        self.detail.show_detail(detail, found is not None)

    def _show_answer(self, place: int) -> None:
        if place >= 0:
            shares = [each.share for each in self._rows(self._found[place])]
            self.grid.setCurrentCell(shares.index(max(shares)) if shares else -1, place)

    def _fight(self) -> None:
        found = self._selected
        assert found and found.loadout.body
        RoundDialog(found.loadout.body, found.odds.target, self._rulebook, self).open()
