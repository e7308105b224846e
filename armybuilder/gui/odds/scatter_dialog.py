"""The scatter view: one shell under the Heresy's rules, beside the same under the classic ones."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QFormLayout,
    QGridLayout,
    QHBoxLayout,
    QSpinBox,
    QWidget,
)

from armybuilder.gui.odds.bar_chart import BarChart, Column
from armybuilder.gui.odds.parts import combo, rulebook_or_bundled, spin
from armybuilder.gui.odds.scatter_plot import ScatterPlot
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.labels import Label
from armybuilder.gui.widgets.layouts import Card, column
from armybuilder.odds.ordnance import (
    Fall,
    Fire,
    Shell,
    under_classic_rules,
    under_heresy_rules,
)
from armybuilder.present.odds.wording import percent

_SIZE = (1140, 650)
_NO_PINNING = -1
_LEGEND = (
    "Dots show where the marker's centre lands, and columns how far it moves. Solid: the model "
    "is hit. Pale: hit on a further roll. Hollow: missed. The dashed marker is the farthest that "
    "still touches the base."
)


class RuleSetView(Card):
    """One game's side of the view."""

    def __init__(self, game: str, caveat: str, pinning: str) -> None:
        layout = column(margins=Space.M, spacing=Space.XS)
        super().__init__(layout)
        self.how = Label(wrap=True)
        self.how.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.how.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.plot = ScatterPlot(f"Where the marker lands in {game}")
        self.chart = BarChart(f"Inches moved in {game}")
        self.covered, self.hit, self.pinned = (Label(style="title") for _ in range(3))
        figures = QGridLayout()
        figures.setVerticalSpacing(0)
        captions = ("Covers the aim point", "Hits the model", pinning)
        for place, figure in enumerate((self.covered, self.hit, self.pinned)):
            caption = Label(captions[place], tone="muted")
            caption.setBuddy(figure)
            figures.addWidget(figure, 0, place)
            figures.addWidget(caption, 1, place)
        layout.addWidget(Label(game, "title"))
        layout.addWidget(Label(caveat, tone="muted"))
        layout.addWidget(self.how)
        layout.addWidget(self.plot, 1)
        layout.addWidget(self.chart)
        layout.addSpacing(Space.S)
        layout.addLayout(figures)

    def show_fall(self, fall: Fall, shell: Shell, farthest: int) -> None:
        landing = fall.landing
        self.how.setText(fall.how)
        self.plot.show_landing(landing, shell, farthest)
        self.covered.setText(percent(landing.aim_point_covered) if landing else "–")
        self.hit.setText(percent(landing.model_hit) if landing else "–")
        self.pinned.setText("–" if fall.pinning is None else percent(fall.pinning))
        columns = []
        if landing:
            columns = [
                Column(f'{moved}"', float(chance), float(landing.hit_at[moved]))
                for moved, chance in sorted(landing.distances.items())
            ]
            columns += [Column("lost", float(landing.lost), 0)] if landing.lost else []
        self.chart.show_columns(columns)


class ScatterDialog(QDialog):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Scatter and ordnance")
        self._rulebook, fault = rulebook_or_bundled()
        usual = Shell()
        self.fire = combo("Kind of fire", [(fire.value, None) for fire in Fire])
        self.marker = spin("Marker size", 1, 12, usual.marker, '"')
        self.to_hit = spin("Hit roll", 2, 6, usual.to_hit, "+")
        self.moved = QCheckBox("Firer &moved")
        self.base = spin("Base size", 20, 200, usual.base_mm, " mm")
        self.vehicle = QCheckBox("It is a &vehicle")
        self.barrage_dice = spin("Barrage dice", 1, 3, usual.barrage_dice)
        self.pinning = spin("Pinning penalty", _NO_PINNING, 6, usual.pinning or 0)
        self.pinning.setSpecialValueText("None")
        self.cool = spin("Cool", 1, 12, usual.cool)
        self.leadership = spin("Leadership", 1, 10, usual.leadership)
        self.heresy = RuleSetView(
            "The Horus Heresy", "3rd edition: the rules of your list", "Pinned, if wounded"
        )
        self.classic = RuleSetView(
            "Classic ordnance",
            "Warhammer 40,000, 3rd edition: a different game",
            "Pinned, if a model dies",
        )
        self._lay_out(fault)
        self.fire.currentIndexChanged.connect(self._refresh)
        for box in (self.moved, self.vehicle):
            box.toggled.connect(self._refresh)
        for number in self.findChildren(QSpinBox):
            number.valueChanged.connect(self._refresh)
        self._refresh()
        self.resize(*_SIZE)

    def _lay_out(self, fault: str) -> None:
        sections: dict[str, list[tuple[str, QWidget]]] = {
            "The shot": [
                ("", self.fire),
                ("Mar&ker", self.marker),
                ("&Hit roll", self.to_hit),
                ("", self.moved),
            ],
            "The target": [("&Base", self.base), ("", self.vehicle)],
            "Heresy only": [
                ("B&arrage (X)", self.barrage_dice),
                ("&Pinning (X)", self.pinning),
                ("&Cool", self.cool),
            ],
            "Classic only": [("&Leadership", self.leadership)],
        }
        controls = QWidget()
        controls.setFixedWidth(210)
        form = QFormLayout(controls)
        form.setContentsMargins(0, 0, 8, 0)
        for place, (title, fields) in enumerate(sections.items()):
            caption = Label(title, "caption", "muted")
            caption.setContentsMargins(0, 10 if place else 0, 0, 0)
            form.addRow(caption)
            for name, field in fields:
                if name:
                    form.addRow(name, field)
                else:
                    form.addRow(field)
        bottom = QHBoxLayout()
        bottom.addWidget(Label(f"{_LEGEND} {fault}".strip(), tone="muted", wrap=True), 1)
        bottom.addSpacing(16)
        bottom.addWidget(Button("Close", self.reject), 0, Qt.AlignmentFlag.AlignBottom)
        layout = QGridLayout(self)
        layout.setContentsMargins(16, 12, 16, 12)
        layout.setSpacing(10)
        layout.addWidget(controls, 0, 0, 2, 1)
        for place, view in enumerate((self.heresy, self.classic), start=1):
            layout.addWidget(view, 0, place)
            layout.setColumnStretch(place, 1)
        layout.addLayout(bottom, 1, 1, 1, 2)
        layout.setRowStretch(0, 1)

    def _refresh(self) -> None:
        pinning = self.pinning.value()
        shell = Shell(
            fire=Fire(self.fire.currentText()),
            marker=self.marker.value(),
            to_hit=self.to_hit.value(),
            moved=self.moved.isChecked(),
            base_mm=self.base.value(),
            vehicle=self.vehicle.isChecked(),
            barrage_dice=self.barrage_dice.value(),
            pinning=None if pinning == _NO_PINNING else pinning,
            cool=self.cool.value(),
            leadership=self.leadership.value(),
        )
        self.barrage_dice.setEnabled(shell.fire is Fire.BARRAGE_UNSEEN)
        self.to_hit.setEnabled(shell.fire is not Fire.BARRAGE_UNSEEN)
        falls = [
            rules(shell, self._rulebook) for rules in (under_heresy_rules, under_classic_rules)
        ]
        farthest = max(max(fall.landing.distances) for fall in falls if fall.landing)
        for view, fall in zip((self.heresy, self.classic), falls, strict=True):
            view.show_fall(fall, shell, farthest)
