"""The models owned, with a form for the selected kind."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from armybuilder.formats.collection import MOST_OWNED
from armybuilder.gui.community.parts import Table
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.fields import TextField, captioned
from armybuilder.gui.widgets.labels import Label
from armybuilder.gui.widgets.layouts import STRETCH, column, row
from armybuilder.present.collection.lists import size_of
from armybuilder.roster.collection import Batch, Collection, Kind, with_batch

_FIGURES = ("Owned", "Built", "Painted")
_COLUMNS = {"Model": 200, "Weapons": 230, "Unit": 170, **dict.fromkeys(_FIGURES, 68)}
_EMPTY = (
    "No models yet.\nOpen a list and choose “I own all these” under This list, or add them here."
)
_NEW = Batch(Kind("New model"), 1, 1)


class ModelsPage(QWidget):
    def __init__(self, change: Callable[[Callable[[Collection], Collection]], object]) -> None:
        super().__init__()
        self._change = change
        self._collection: Collection = ()
        self._selected: Batch | None = None
        self._size = Label("", "strong")
        self.table = Table("My models", _COLUMNS, _EMPTY, _FIGURES)
        self.table.itemSelectionChanged.connect(self._follow)
        self.name = TextField("Model", "As its datasheet names it")
        self.weapons = TextField("Weapons", "Standard; or Plasma gun, Power sword")
        self.any_weapons = QCheckBox("Counts as having any weapons")
        self.counts = {name.lower(): QSpinBox() for name in _FIGURES}
        for name, field in self.counts.items():
            field.setAccessibleName(name.capitalize())
            field.setKeyboardTracking(False)
            field.setRange(0, MOST_OWNED)
            field.valueChanged.connect(partial(self._count, name))
        self.name.editingFinished.connect(self._rename)
        self.weapons.editingFinished.connect(self._rename)
        self.any_weapons.clicked.connect(self._rename)
        fields = row(captioned("Model", self.name), captioned("Weapons", self.weapons))
        fields.setStretch(0, 2)
        fields.setStretch(1, 3)
        for name, field in self.counts.items():
            fields.addLayout(captioned(name.capitalize(), field))
        remove = Button("Remove", partial(self._put, None), icon="trash")
        self._form = QWidget()
        self._form.setLayout(column(fields, row(self.any_weapons, STRETCH, remove)))
        top = row(self._size, STRETCH, Button("Add a model", self._add, icon="plus"))
        self.setLayout(column(top, self.table, self._form, grow=self.table))

    def show_collection(self, collection: Collection) -> None:
        table, scroll = self.table, self.table.verticalScrollBar().value()
        at = min(table.current_row or 0, len(collection) - 1)
        if self._selected in collection and collection[at] != self._selected:
            at = collection.index(self._selected)
        self._collection = collection
        self._size.setText(size_of(collection))
        table.blockSignals(True)
        table.clear()
        for each in collection:
            weapons = "Any" if each.any_weapons else ", ".join(each.kind.weapons) or "Standard"
            counts = map(str, (each.owned, each.built, each.painted))
            table.add_row([each.kind.name, weapons, each.unit, *counts])
        table.doItemsLayout()
        table.verticalScrollBar().setValue(scroll)
        if item := table.topLevelItem(at):
            table.setCurrentItem(item)
        table.blockSignals(False)
        self._follow()

    def _follow(self) -> None:
        at = self.table.current_row
        self._selected = batch = None if at is None else self._collection[at]
        self._form.setEnabled(batch is not None)
        self.name.show_text(batch.kind.name if batch else "")
        self.weapons.show_text(", ".join(batch.kind.weapons) if batch else "")
        self.any_weapons.setChecked(bool(batch and batch.any_weapons))
        for name, field in self.counts.items():
            field.blockSignals(True)
            field.setValue(getattr(batch, name, 0))
            field.blockSignals(False)

    def _add(self) -> None:
        self._selected = _NEW
        self._change(lambda old: (*old, _NEW))
        self.name.setFocus()
        self.name.selectAll()

    def _rename(self) -> None:
        if not (old := self._selected):
            return
        weapons, typed = old.kind.weapons, self.weapons.text()
        if typed != ", ".join(weapons):
            weapons = tuple(filter(None, map(str.strip, typed.split(","))))
        kind = Kind(self.name.text().strip() or old.kind.name, weapons)
        new = replace(old, kind=kind, any_weapons=self.any_weapons.isChecked())
        if repr(new) != repr(old):
            self._put(new if kind.key[0] == old.kind.key[0] else replace(new, unit=""))

    def _count(self, name: str, count: int) -> None:
        if self._selected:
            self._put(self._selected.with_count(name, count))

    def _put(self, new: Batch | None) -> None:
        if old := self._selected:
            self._selected = new
            self._change(partial(with_batch, old=old, new=new))
