"""Picks any unit of the list or of any installed data as the target."""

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

from armybuilder.app.data.targets import target_sources
from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.engine import Report
from armybuilder.files.errors import InputError
from armybuilder.gui.odds.parts import combo
from armybuilder.gui.widgets.labels import Label
from armybuilder.gui.widgets.tasks import run_task
from armybuilder.odds.army.loadouts import as_target
from armybuilder.odds.army.units import DataUnit, fielded, units_of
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
        self._catalogue = report.catalogue
        self._sources = [("This list's data", self._own_data), *target_sources()]
        self.data_set = combo("Game data", [(name, None) for name, _ in self._sources])
        self.source = combo("Faction", [])
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.setAccessibleName("Search units")
        self.units = QListWidget()
        self.units.setAccessibleName("Units")
        self.fault = Label(wrap=True)
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        layout = QVBoxLayout(self)
        for widget in (self.data_set, self.source, self.search, self.units, self.fault, buttons):
            layout.addWidget(widget)
        self.data_set.currentIndexChanged.connect(self._load)
        self.source.currentIndexChanged.connect(self._list_units)
        self.search.textChanged.connect(self._list_units)
        self.units.itemDoubleClicked.connect(self.accept)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._list_factions(report.catalogue)
        self.search.setFocus()
        self.resize(380, 460)

    def accept(self) -> None:
        if not self.units.count():
            return
        unit: DataUnit | int = self.units.currentItem().data(_UNIT)
        try:
            if isinstance(unit, DataUnit):
                report, view = fielded(self._catalogue, unit)
            else:
                report = self._report
                view = next(each for each in report.units if each.id == unit)
            self.target = as_target(report, view, self._rulebook)
        except InputError as error:
            self.fault.setText(f"That cannot be a target: {error.cause}.")
            self.fault.show()
            return
        super().accept()

    def _own_data(self) -> Catalogue:
        return self._report.catalogue

    def _load(self, place: int) -> None:
        load = self._sources[place][1]
        run_task(self, lambda task: load(), self._list_factions, title="Loading the data")

    def _list_factions(self, catalogue: Catalogue) -> None:
        self.source.clear()
        self._catalogue = catalogue
        for faction in sorted(catalogue.factions.values(), key=lambda faction: faction.name):
            if faction.playable:
                self.source.addItem(faction.name, faction.id)
        self.source.addItem("This list", None)

    def _list_units(self) -> None:
        offered: list[tuple[str, DataUnit | int]]
        if faction_id := self.source.currentData():
            offered = [(unit.name, unit) for unit in units_of(self._catalogue, faction_id)]
        else:
            offered = [(unit.custom_name or unit.name, unit.id) for unit in self._report.units]
        self.units.clear()
        for name, unit in offered:
            if self.search.text().strip().casefold() in name.casefold():
                QListWidgetItem(name, self.units).setData(_UNIT, unit)
        self.units.setCurrentRow(0)
        self.fault.setText("No unit matches.")
        self.fault.setVisible(not self.units.count())
