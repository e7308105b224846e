"""The selected option: its distribution, and the figures of each step."""

from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from armybuilder.gui.odds.bar_chart import BarChart, Column
from armybuilder.gui.widgets.labels import ElidedLabel, Label
from armybuilder.odds import wording
from armybuilder.odds.comparison import Row, measure_name
from armybuilder.odds.rulebook import Rulebook

_FIGURE_ROWS = 5
_FEWEST_COLUMNS = 7
_TOO_SMALL_TO_DRAW = 0.0005


class Detail(QWidget):
    def __init__(self, rulebook: Rulebook) -> None:
        super().__init__()
        self._rulebook = rulebook
        self.name = Label(style="heading")
        self.profile = ElidedLabel(tone="muted")
        self.notes = Label(wrap=True)
        self.notes.setMinimumHeight(self.notes.fontMetrics().lineSpacing() + 4)
        self.chart = BarChart("Distribution")
        self._caption = Label(tone="muted")
        self._figures = [
            (Label(tone="muted"), Label(figures=True)) for _ in range(2 * _FIGURE_ROWS)
        ]
        figures = QGridLayout()
        figures.setVerticalSpacing(2)
        for place, (name, value) in enumerate(self._figures):
            column, row = divmod(place, _FIGURE_ROWS)
            name.setMinimumWidth(self.fontMetrics().horizontalAdvance("Hull Points lost"))
            name.setIndent(16)
            value.setMinimumWidth(self.fontMetrics().horizontalAdvance(">99%"))
            figures.addWidget(name, row, 2 * column)
            figures.addWidget(value, row, 2 * column + 1)
        title = QHBoxLayout()
        title.addWidget(self.name)
        title.addWidget(self.profile, 1)
        chart = QVBoxLayout()
        chart.setSpacing(2)
        chart.addWidget(self.chart)
        chart.addWidget(self._caption)
        body = QHBoxLayout()
        body.addLayout(chart, 1)
        body.addLayout(figures)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addSpacing(4)
        layout.addLayout(title)
        layout.addLayout(body)
        layout.addWidget(self.notes)

    @property
    def figures(self) -> dict[str, str]:
        return {name.text(): value.text() for name, value in self._figures if name.text()}

    def show_row(self, row: Row, general_notes: list[str]) -> None:
        self.name.setText(row.loadout.name)
        weapons = {group.weapon for group in row.groups}
        if len(weapons) == 1:
            self.profile.setText(wording.weapon_line(weapons.pop(), self._rulebook))
        else:
            self.profile.setText(", ".join(f"{g.firers}× {g.weapon.name}" for g in row.groups))
        own = "; ".join(wording.remarks(row))
        sentences = [f"{own[:1].upper()}{own[1:]}."] if own else []
        self.notes.setText(" ".join([*sentences, *general_notes]))

        chances = row.distribution
        last = max(value for value, chance in enumerate(chances) if chance >= _TOO_SMALL_TO_DRAW)
        shown = chances[: max(last + 1, _FEWEST_COLUMNS)]
        self.chart.show_columns([Column(str(value), chance) for value, chance in enumerate(shown)])
        self._caption.setText(f"{measure_name(row.odds.target)}: the chance of each result")

        columns = (wording.averages(row.odds), wording.chances(row.odds, self._rulebook))
        for column, figures in enumerate(columns):
            texts = [*figures.items(), *[("", "")] * _FIGURE_ROWS]
            cells = self._figures[column * _FIGURE_ROWS : (column + 1) * _FIGURE_ROWS]
            for (name, value), (caption, figure) in zip(cells, texts, strict=False):
                name.setText(caption)
                value.setText(figure)
