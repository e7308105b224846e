"""Picks any unit in the data as the target."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QVBoxLayout,
    QWidget,
)

from armybuilder.engine import Report
from armybuilder.files.errors import InputError
from armybuilder.gui.odds.parts import combo
from armybuilder.gui.widgets.labels import Label
from armybuilder.odds.army.units import DataUnit, as_target, fielded, units_of
from armybuilder.odds.profiles import Target
from armybuilder.odds.rulebook import Rulebook

_UNIT = Qt.ItemDataRole.UserRole


class UnitPicker(QDialog):
    """Once accepted, `target` is the unit: as it is in the list, or else with its defaults."""

    def __init__(self, report: Report, rulebook: Rulebook, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Choose a target")
        self.target: Target | None = None
        self._report = report
        self._rulebook = rulebook
        factions = sorted(report.catalogue.factions.values(), key=lambda faction: faction.name)
        sources: list[tuple[str, object]] = [(f.name, f.id) for f in factions if f.playable]
        self.source = combo("Faction", [*sources, ("This list", None)])
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.setAccessibleName("Search units")
        self.units = QListWidget()
        self.units.setAccessibleName("Units")
        self.fault = Label(wrap=True)
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        layout = QVBoxLayout(self)
        for widget in (self.source, self.search, self.units, self.fault, buttons):
            layout.addWidget(widget)
        self.source.currentIndexChanged.connect(self._list_units)
        self.search.textChanged.connect(self._list_units)
        self.units.itemDoubleClicked.connect(self.accept)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._list_units()
        self.search.setFocus()
        self.resize(380, 460)

    def accept(self) -> None:
        if not self.units.count():
            return
        unit: DataUnit | int = self.units.currentItem().data(_UNIT)
        try:
            if isinstance(unit, DataUnit):
                _, view = fielded(self._report.catalogue, unit)
            else:
                view = next(each for each in self._report.units if each.id == unit)
            self.target = as_target(view, self._rulebook)
        except InputError as error:
            self.fault.setText(f"That cannot be a target: {error.cause}.")
            self.fault.show()
            return
        super().accept()

    def _list_units(self) -> None:
        offered: list[tuple[str, DataUnit | int]]
        if faction_id := self.source.currentData():
            offered = [(unit.name, unit) for unit in units_of(self._report.catalogue, faction_id)]
        else:
            offered = [(unit.custom_name or unit.name, unit.id) for unit in self._report.units]
        self.units.clear()
        for name, unit in offered:
            if self.search.text().strip().casefold() in name.casefold():
                QListWidgetItem(name, self.units).setData(_UNIT, unit)
        self.units.setCurrentRow(0)
        self.fault.setText("No unit matches.")
        self.fault.setVisible(not self.units.count())
