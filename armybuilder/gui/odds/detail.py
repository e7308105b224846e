"""One cell, opened: its rolls in words, its distribution, and the figures of each step."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from armybuilder.gui.odds.bar_chart import BarChart, Column
from armybuilder.gui.odds.parts import scrolled
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.labels import ElidedLabel, Label
from armybuilder.gui.widgets.layouts import STRETCH, column, row
from armybuilder.present.odds.grid import Detail, figures_line

_LINES = 9


class DetailPane(QWidget):
    def __init__(self, fight: Callable[[], object]) -> None:
        super().__init__()
        self.title = ElidedLabel(style="heading")
        self.fight = Button("Whole round…", fight)
        self.fight.setToolTip("A round of Combat between these two, with both sides striking")
        self.rolls = Label(wrap=True)
        self.figures = Label(wrap=True)
        self.notes = Label(style="small", tone="muted", wrap=True)
        self.chart = BarChart("Distribution")
        self._caption = Label(style="small", tone="muted")
        words = scrolled(column(self.rolls, self.figures, self.notes, STRETCH, spacing=Space.XS))
        body = row(spacing=Space.L)
        body.addWidget(words, 3)
        body.addLayout(column(self.chart, self._caption, spacing=2, grow=self.chart), 2)
        top = row(self.title, self.fight, grow=self.title)
        self.setLayout(column(top, body, spacing=Space.XS, grow=body))
        self.setFixedHeight(
            self.fontMetrics().lineSpacing() * _LINES + self.fight.sizeHint().height()
        )

    def show_detail(self, detail: Detail | None, can_fight: bool = False) -> None:
        self.fight.setEnabled(can_fight)
        detail = detail or Detail("", [], "", (), {}, "")
        self.title.setText(detail.title)
        self.rolls.setText("\n".join(detail.rolls))
        self.rolls.setVisible(bool(detail.rolls))
        self.figures.setText(figures_line(detail.figures))
        self.notes.setText(detail.notes)
        self.chart.show_columns([Column(str(n), chance) for n, chance in enumerate(detail.bars)])
        self._caption.setText(detail.caption)
