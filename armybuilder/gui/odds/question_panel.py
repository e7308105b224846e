"""The controls of a comparison: the target, the circumstances and the assumptions."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QVBoxLayout, QWidget

from armybuilder.engine import Report
from armybuilder.gui.odds.parts import combo, spin
from armybuilder.gui.odds.target_editor import TargetEditor
from armybuilder.gui.widgets.labels import Label
from armybuilder.odds.comparison import (
    Loadout,
    Question,
    needs_whole_unit,
    shapes_in,
    takes_cover,
)
from armybuilder.odds.profiles import Situation
from armybuilder.odds.rulebook import MOST_MODELS, Rulebook
from armybuilder.odds.wording import assumption_line

_SECTION_GAP = 8


class QuestionPanel(QWidget):
    changed = Signal()

    def __init__(
        self, report: Report, loadouts: Sequence[Loadout], distance: int, rulebook: Rulebook
    ) -> None:
        super().__init__()
        self._rulebook = rulebook
        self.target = TargetEditor(report, rulebook)
        self.range = spin("Range", 1, 999, distance, '"')
        covers: list[tuple[str, object]] = [(f"{n} ({x}+)", x) for n, x in rulebook.cover.items()]
        self.cover = combo("Cover", [("None", None), *covers])
        self.facing = combo("Facing", [(f.title(), f) for f in ("front", "side", "rear")])
        self.moved = QCheckBox("Firers &moved")
        self.unseen = QCheckBox("Target out of &sight")
        self.whole_unit = QCheckBox("Add the rest of the unit's &fire")
        self.whole_unit.setChecked(needs_whole_unit(loadouts))
        firers = (each for loadout in loadouts for each in (*loadout.firers, *loadout.others))
        self._shapes = shapes_in(firers, rulebook)
        self.under = {
            shape.name: spin(f"Models under a {shape.name}", 1, MOST_MODELS, shape.usual_models)
            for shape in self._shapes
        }
        self.assumption = Label(tone="muted", wrap=True)

        self._shot = QFormLayout()
        self._shot.addRow("&Range", self.range)
        self._shot.addRow("&Cover", self.cover)
        self._shot.addRow("F&acing", self.facing)
        for box in (self.moved, self.unseen, self.whole_unit):
            self._shot.addRow(box)
            box.toggled.connect(self._refresh)
        self._shot.setRowVisible(self.whole_unit, any(loadout.others for loadout in loadouts))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(Label("Target", "caption", "muted"))
        layout.addWidget(self.target)
        layout.addSpacing(_SECTION_GAP)
        layout.addWidget(Label("The shot", "caption", "muted"))
        layout.addLayout(self._shot)
        if self.under:
            self._add_assumptions(layout)
        layout.addStretch()

        self.target.changed.connect(self._refresh)
        for number in (self.range, *self.under.values()):
            number.valueChanged.connect(self._refresh)
        for choice in (self.cover, self.facing):
            choice.currentIndexChanged.connect(self._refresh)
        self._refresh()

    @property
    def question(self) -> Question:
        situation = Situation(
            range=self.range.value(),
            stationary=not self.moved.isChecked(),
            in_sight=not self.unseen.isChecked(),
            cover=self.cover.currentData(),
            facing=self.facing.currentData(),
        )
        assumed = {name: box.value() for name, box in self.under.items()}
        return Question(self.target.target, situation, assumed, self.whole_unit.isChecked())

    def _add_assumptions(self, layout: QVBoxLayout) -> None:
        form = QFormLayout()
        for name, box in self.under.items():
            form.addRow(Label(name), box)
        layout.addSpacing(_SECTION_GAP)
        layout.addWidget(Label("Models covered", "caption", "muted"))
        layout.addLayout(form)
        layout.addWidget(self.assumption)

    def _refresh(self) -> None:
        target = self.target.target
        self._shot.setRowVisible(self.facing, target.is_vehicle)
        self.facing.setEnabled(not self.unseen.isChecked())
        self.cover.setEnabled(takes_cover(target, self._rulebook))
        for box in self.under.values():
            box.setEnabled(target.models > 1)
        self.assumption.setText(
            "Your estimate, not a rule. It can decide the ranking."
            if target.models > 1
            else assumption_line(self._shapes, {}, target, self._rulebook)
        )
        self.changed.emit()
