"""What the dialogs share."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QFrame, QLayout, QScrollArea, QSpinBox, QWidget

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


def measure_box() -> QComboBox:
    """Its data says whether figures are for each 100 points."""
    box = combo("Figures", [("Losses", False), ("For each 100 points", True)])
    box.setMinimumContentsLength(16)
    return box


def status_box(name: str, rulebook: Rulebook) -> QComboBox:
    return combo(name, [("None", []), *((status, [status]) for status in rulebook.statuses.all)])


def scrolled(layout: QLayout) -> QScrollArea:
    inside, area = QWidget(), QScrollArea(widgetResizable=True)
    inside.setLayout(layout)
    area.setWidget(inside)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area
