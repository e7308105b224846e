"""The circumstances of a comparison, and the player's estimates."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from armybuilder.gui.odds.parts import combo, spin, status_box
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.labels import Label
from armybuilder.odds.comparison import (
    Loadout,
    Question,
    fighting_range,
    needs_whole_unit,
    shapes_in,
)
from armybuilder.odds.profiles import Situation, Target
from armybuilder.odds.rulebook import MOST_MODELS, Rulebook


class QuestionPanel(QWidget):
    """Shows only the controls that bear on these loadouts."""

    changed = Signal()

    def __init__(self, loadouts: Sequence[Loadout], rulebook: Rulebook) -> None:
        super().__init__()
        open_now = [each for each in loadouts if not each.unavailable] or loadouts
        self.range = spin("Range", 1, 999, fighting_range(open_now, rulebook), '"')
        covers: list[tuple[str, object]] = [(f"{n} ({x}+)", x) for n, x in rulebook.cover.items()]
        self.cover = combo("Cover", [("None", None), *covers])
        self.facing = combo("Facing", [(f.title(), f) for f in ("front", "side", "rear")])
        self.status = status_box("The unit's Status", rulebook)
        self.closing = QCheckBox("Shorter weapons c&lose in")
        self.closing.setToolTip("An option that cannot reach is judged at its own longest range")
        self.closing.setChecked(True)
        self.moved = QCheckBox("Firers &moved")
        self.unseen = QCheckBox("Target out of &sight")
        self.charging = QCheckBox("On the c&harge")
        self.charging.setChecked(True)
        self.whole_unit = QCheckBox("Add the rest of the &unit")
        self.whole_unit.setChecked(needs_whole_unit(loadouts))
        models = max((each.body.models for each in loadouts if each.body), default=1)
        self.engaged = spin("Models engaged", 1, models, models, f" of {models}")
        firers = (each for loadout in loadouts for each in (*loadout.firers, *loadout.others))
        self.under = {
            shape.name: spin(f"Models under a {shape.name}", 1, MOST_MODELS, shape.usual_models)
            for shape in shapes_in(firers, rulebook)
        }
        melee = any(each.melee for each in loadouts)
        shooting = any(each.firers for each in loadouts)
        has_rest = any(each.others or (each.melee and models > 1) for each in loadouts)
        rows: list[tuple[bool, str, QWidget]] = [
            (True, "", _caption("The attack")),
            (shooting, "&Range", self.range),
            (shooting, "&Cover", self.cover),
            (shooting, "Vehicle f&acing", self.facing),
            (True, "Own s&tatus", self.status),
            (shooting, "", self.closing),
            (shooting, "", self.moved),
            (shooting, "", self.unseen),
            (melee, "", self.charging),
            (has_rest, "", self.whole_unit),
            (
                bool(self.under) or (melee and models > 1),
                "",
                _caption("Your estimates"),
            ),
            (melee and models > 1, "&Engaged", self.engaged),
            *((True, f"Under a {name}", box) for name, box in self.under.items()),
        ]
        form = QFormLayout(self)
        form.setContentsMargins(0, Space.XS, 0, 0)
        form.setVerticalSpacing(Space.XS)
        for wanted, caption, widget in rows:
            if caption:
                form.addRow(caption, widget)
            else:
                form.addRow(widget)
            form.setRowVisible(widget, wanted)
        for box in (self.closing, self.moved, self.unseen, self.charging, self.whole_unit):
            box.toggled.connect(self.changed)
        for number in (self.range, self.engaged, *self.under.values()):
            number.valueChanged.connect(self.changed)
        for choice in (self.cover, self.facing, self.status):
            choice.currentIndexChanged.connect(self.changed)
        self.unseen.toggled.connect(self.facing.setDisabled)

    def question(self, target: Target) -> Question:
        situation = Situation(
            range=self.range.value(),
            stationary=not self.moved.isChecked(),
            in_sight=not self.unseen.isChecked(),
            cover=self.cover.currentData(),
            facing=self.facing.currentData(),
            firer_statuses=tuple(self.status.currentData()),
        )
        engaged = self.engaged.value()
        return Question(
            target,
            situation,
            {name: box.value() for name, box in self.under.items()},
            self.whole_unit.isChecked(),
            self.charging.isChecked(),
            engaged if engaged < self.engaged.maximum() else None,
            self.closing.isChecked(),
        )


def _caption(text: str) -> Label:
    label = Label(text, "caption", "muted")
    label.setContentsMargins(0, Space.S, 0, 0)
    return label
