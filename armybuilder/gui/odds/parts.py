"""What both dialogs use."""

from PySide6.QtWidgets import QComboBox, QSpinBox

from armybuilder.files.errors import InputError
from armybuilder.odds.loading import bundled_rulebook, load_rulebook
from armybuilder.odds.rulebook import Rulebook

NO_ROLL = 1


def rulebook_or_bundled() -> tuple[Rulebook, str]:
    """With a sentence to show if the player's own file had to be set aside."""
    try:
        return load_rulebook(), ""
    except InputError as error:
        return bundled_rulebook(), f"Your own firepower settings were not used. {error}"


def spin(name: str, lowest: int, highest: int, value: int = 0, suffix: str = "") -> QSpinBox:
    box = QSpinBox()
    box.setAccessibleName(name)
    box.setRange(lowest, highest)
    box.setValue(value)
    box.setSuffix(suffix)
    return box


def optional_roll(name: str) -> QSpinBox:
    box = spin(name, NO_ROLL, 6, suffix="+")
    box.setSpecialValueText("–")
    return box


def combo(name: str, items: list[tuple[str, object]]) -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(10)
    for text, value in items:
        box.addItem(text, value)
    return box
