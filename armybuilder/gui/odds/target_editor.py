"""The selected target, whose values can be typed over."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QSpinBox, QVBoxLayout, QWidget

from armybuilder.engine import Report
from armybuilder.gui.odds.parts import NO_ROLL, optional_roll, spin
from armybuilder.gui.odds.unit_picker import UnitPicker
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.labels import ElidedLabel, Label
from armybuilder.odds.profiles import Armour, Target
from armybuilder.odds.rulebook import MOST_MODELS, MOST_WOUNDS, Rulebook

_TYPED = "Typed values"
_PER_ROW = 3


class TargetEditor(QWidget):
    made = Signal(object)  # a Target that was typed or picked

    def __init__(self, report: Report, rulebook: Rulebook) -> None:
        super().__init__()
        self._report = report
        self._rulebook = rulebook
        self.target = Target("")
        self._name = ElidedLabel(style="strong")
        self.pick = Button("Any unit…")
        self.pick.setToolTip("Add any unit of any installed data as a target")
        self.boxes: dict[str, QSpinBox] = {}
        columns = rulebook.columns
        self._troops = self._grid(
            ("Models", spin("Models", 1, MOST_MODELS)),
            (columns.weapon_skill[0], spin("Weapon Skill", 0, 20)),
            (columns.toughness[0], spin("Toughness", 1, 20)),
            (columns.wounds[0], spin("Wounds", 1, MOST_WOUNDS)),
            (columns.save[0], optional_roll("Armour Save")),
            (columns.invulnerable[0], optional_roll("Invulnerable Save")),
            ("Mitigate", optional_roll("Damage mitigation roll")),
            (columns.leadership[0], spin("Leadership", 0, 20)),
            (columns.cool[0], spin("Cool", 0, 20)),
        )
        self._vehicle = self._grid(
            (columns.front[0], spin("Front armour", 1, 20)),
            (columns.side[0], spin("Side armour", 1, 20)),
            (columns.rear[0], spin("Rear armour", 1, 20)),
            (columns.hull_points[0], spin("Hull Points", 1, MOST_WOUNDS)),
            (columns.invulnerable[0], optional_roll("Vehicle's Invulnerable Save")),
            ("Mitigate", optional_roll("Vehicle's damage mitigation roll")),
        )
        self._rules = ElidedLabel(tone="muted")
        choice = QHBoxLayout()
        choice.addWidget(self._name, 1)
        choice.addWidget(self.pick)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(choice)
        for widget in (self._troops, self._vehicle, self._rules):
            layout.addWidget(widget)
        self.pick.clicked.connect(self._open_picker)

    def _grid(self, *fields: tuple[str, QSpinBox]) -> QWidget:
        holder = QWidget()
        grid = QGridLayout(holder)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(2)
        for place, (caption, box) in enumerate(fields):
            row, column = divmod(place, _PER_ROW)
            grid.addWidget(Label(caption, "small", "muted"), 2 * row, column)
            grid.addWidget(box, 2 * row + 1, column)
            grid.setColumnStretch(column, 1)
            box.setToolTip(box.accessibleName())
            box.setKeyboardTracking(False)
            box.valueChanged.connect(self._typed)
            self.boxes[box.accessibleName()] = box
        return holder

    def show_target(self, target: Target) -> None:
        if target == self.target:
            return
        self.target = target
        self._name.setText(target.name)
        armour = target.armour or Armour(1, 1, 1)
        values = {
            "Models": target.models,
            "Weapon Skill": target.weapon_skill,
            "Toughness": target.toughness,
            "Wounds": target.wounds,
            "Armour Save": target.save or NO_ROLL,
            "Invulnerable Save": target.invulnerable or NO_ROLL,
            "Damage mitigation roll": target.mitigation or NO_ROLL,
            "Leadership": target.leadership,
            "Cool": target.cool,
            "Front armour": armour.front,
            "Side armour": armour.side,
            "Rear armour": armour.rear,
            "Hull Points": target.wounds,
            "Vehicle's Invulnerable Save": target.invulnerable or NO_ROLL,
            "Vehicle's damage mitigation roll": target.mitigation or NO_ROLL,
        }
        for name, value in values.items():
            with QSignalBlocker(self.boxes[name]):
                self.boxes[name].setValue(value)
        self._troops.setVisible(not target.is_vehicle)
        self._vehicle.setVisible(target.is_vehicle)
        self._rules.setText(", ".join(target.rules))

    def _typed(self) -> None:
        """Keeps the type and rules of the target that was typed over."""
        value = {name: box.value() for name, box in self.boxes.items()}

        def roll(name: str) -> int | None:
            return None if value[name] == NO_ROLL else value[name]

        if self.target.is_vehicle:
            typed = replace(
                self.target,
                armour=Armour(value["Front armour"], value["Side armour"], value["Rear armour"]),
                wounds=value["Hull Points"],
                invulnerable=roll("Vehicle's Invulnerable Save"),
                mitigation=roll("Vehicle's damage mitigation roll"),
            )
        else:
            typed = replace(
                self.target,
                models=value["Models"],
                kinds=(),
                weapon_skill=value["Weapon Skill"],
                toughness=value["Toughness"],
                wounds=value["Wounds"],
                save=roll("Armour Save"),
                invulnerable=roll("Invulnerable Save"),
                mitigation=roll("Damage mitigation roll"),
                leadership=value["Leadership"],
                cool=value["Cool"],
            )
        self.target = replace(typed, name=_TYPED)
        self._name.setText(_TYPED)
        self.made.emit(self.target)

    def _open_picker(self) -> None:
        picker = UnitPicker(self._report, self._rulebook, self)
        picker.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        picker.accepted.connect(lambda: self.made.emit(picker.target))
        picker.open()
