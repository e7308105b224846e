"""A whole round of Combat between two units."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QFormLayout, QWidget

from armybuilder.gui.odds.bar_chart import BarChart, Column
from armybuilder.gui.odds.filling import Filling
from armybuilder.gui.odds.parts import combo, scrolled, spin, status_box
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.labels import ElidedLabel, Label
from armybuilder.gui.widgets.layouts import STRETCH, Card, column, resize_within_screen, row
from armybuilder.odds.profiles import Side, Target
from armybuilder.odds.rulebook import Rulebook
from armybuilder.present.odds.grid import bars_of, figures_line
from armybuilder.present.odds.round import Round, SideShown, charge_line, round_of

_USUAL_CHARGE = 6


class RoundDialog(QDialog):
    def __init__(self, first: Target, second: Target, rulebook: Rulebook, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("A round of Combat")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._rulebook = rulebook
        self.sides = (_SideCard(first, rulebook), _SideCard(second, rulebook))
        charges: list[tuple[str, object]] = [
            (f"{unit.name} charged{manner}", (place, bool(manner)))
            for place, unit in enumerate((first, second))
            for manner in ("", ", Disordered")
            if not unit.is_vehicle
        ]
        self.charger = combo("Who charged", [*charges, ("Nobody charged this turn", (-1, False))])
        self.distance = spin(
            "Charge distance", 1, rulebook.melee.charge.furthest, _USUAL_CHARGE, '"'
        )
        self.charge = Label(wrap=True)
        self.verdict = Label(style="heading", wrap=True)
        self.steps = Label(wrap=True)
        self.notes = Label(style="small", tone="muted", wrap=True)
        self.filling: Filling[Round] = Filling(self, self._show_round)
        self.charger.setMinimumContentsLength(32)
        words = scrolled(
            column(
                Label("In Initiative order", "caption", "muted"), self.steps, self.notes, STRETCH
            )
        )
        cards = row(spacing=Space.M)
        for side in self.sides:
            cards.addWidget(side, 1)
            side.changed.connect(self._refresh)
        self.setLayout(
            column(
                self.verdict,
                row(self.charger, Label("from"), self.distance, self.charge, grow=self.charge),
                cards,
                words,
                row(STRETCH, Button("Close", self.reject)),
                spacing=Space.M,
                margins=Space.L,
                grow=words,
            )
        )
        self.charger.currentIndexChanged.connect(self._refresh)
        self.distance.valueChanged.connect(self._refresh)
        self._refresh()
        resize_within_screen(self, 940, 590)

    def _refresh(self) -> None:
        charger, disordered = self.charger.currentData()
        sides = [
            replace(card.side, charged=place == charger, disordered=disordered and place == charger)
            for place, card in enumerate(self.sides)
        ]
        self.distance.setEnabled(charger >= 0)
        rulebook, inches = self._rulebook, self.distance.value()
        self.charge.setText(charge_line(sides[charger], inches, rulebook) if charger >= 0 else "")
        self.filling.start(round_of(first, second, rulebook) for first, second in [sides])

    def _show_round(self, place: int) -> None:
        found = self.filling.items[place]
        self.verdict.setText(found.verdict)
        self.steps.setText("\n".join(found.steps))
        self.notes.setText(" ".join(found.notes))
        for card, shown in zip(self.sides, found.sides, strict=True):
            card.show_side(shown)


class _SideCard(Card):
    changed = Signal()

    def __init__(self, unit: Target, rulebook: Rulebook) -> None:
        super().__init__()
        self._unit = unit
        self.engaged = spin("Models engaged", 1, unit.models, unit.models, f" of {unit.models}")
        self.engaged.setToolTip("Your estimate of how many get within reach to strike")
        self.status = status_box("Status", rulebook)
        self.figures = Label(wrap=True)
        self.chart = BarChart("Losses")
        self._caption = Label(style="small", tone="muted")
        form = QFormLayout()
        form.addRow("Engaged (your estimate)", self.engaged)
        form.addRow("Status", self.status)
        name = ElidedLabel(unit.name, "heading")
        self.setLayout(column(name, form, self.figures, self.chart, self._caption, margins=Space.M))
        self.engaged.valueChanged.connect(self.changed)
        self.status.currentIndexChanged.connect(self.changed)

    @property
    def side(self) -> Side:
        unit = replace(self._unit, statuses=tuple(self.status.currentData()))
        return Side(unit, engaged=self.engaged.value())

    def show_side(self, shown: SideShown) -> None:
        self.figures.setText(figures_line(shown.figures))
        self.chart.show_columns([Column(str(n), p) for n, p in enumerate(bars_of(shown.losses))])
        self._caption.setText(shown.caption)
