"""The controls beside the preview. Only those that affect the chosen layout are shown."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QListWidget,
    QListWidgetItem,
    QRadioButton,
    QWidget,
)

from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.labels import Label
from armybuilder.gui.widgets.layouts import STRETCH, column, row
from armybuilder.outputs.pdf.options import Backs, CardSize, Layout, Paper, PrintOptions
from armybuilder.present.dates import when_text
from armybuilder.storage.history import Version

_Choice = TypeVar("_Choice", bound=StrEnum)

_LAYOUTS = {
    Layout.ROSTER: ("Roster", "The army to hand in, then its rules."),
    Layout.PACK: ("Play pack", "Each unit, its rules, and the turn on a sheet."),
    Layout.CARDS: ("Cards", "One for each unit, and rule cards."),
}
_PAPERS = {Paper.A4: "A4", Paper.LETTER: "Letter"}
_CARD_SIZES = {
    CardSize.POKER: "Poker, 63 × 89 mm",
    CardSize.TAROT: "Tarot, 70 × 120 mm",
    CardSize.A5: "A5, half a sheet",
}
_BACKS = {Backs.NONE: "None", Backs.FOLD: "Fold over", Backs.DUPLEX: "Two-sided printing"}
_UNDER_RADIO_TEXT = 21
_UNIT_ID = Qt.ItemDataRole.UserRole


class OptionsPanel(QWidget):
    changed = Signal()
    version_chosen = Signal(object)

    def __init__(
        self,
        options: PrintOptions,
        units: Mapping[int, str],
        cards_only: bool,
        versions: Sequence[Version],
    ) -> None:
        super().__init__()
        self.layouts = {layout: QRadioButton(name) for layout, (name, _) in _LAYOUTS.items()}
        self.layouts[options.layout].setChecked(True)
        self.paper = self._combo("Paper", _PAPERS, options.paper)
        self.card_size = self._combo("Card size", _CARD_SIZES, options.card_size)
        self.backs = self._combo("Backs", _BACKS, options.backs)
        self.summary = self._check("Only the part to hand in", options.summary)
        self.large_print = self._check("Large print", options.large_print)
        self.ink_saving = self._check("Save ink: no colour or shading", options.ink_saving)
        self.units = self._unit_list(units, options.selected_units)
        self.all_units = Button("All", lambda: self._tick(list(units)), kind="link")
        self.no_units = Button("None", lambda: self._tick([]), kind="link")
        self.since = self._version_choice(versions)

        self._form = QFormLayout()
        self._form.setHorizontalSpacing(Space.M)
        self._form.setVerticalSpacing(Space.S)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for combo in (self.paper, self.card_size, self.backs):
            self._form.addRow(Label(combo.accessibleName()), combo)
        choice = self._layout_choice()
        self._picker = QWidget()
        caption = Label("Units", "caption", "muted")
        heading = row(caption, STRETCH, self.all_units, self.no_units, spacing=0)
        self._picker.setLayout(
            column(heading, self.since, self.units, spacing=Space.XS, grow=self.units)
        )
        switches = column(self.summary, self.large_print, self.ink_saving, spacing=Space.XS)
        page = column(Label("Page", "caption", "muted"), self._form, switches)
        layout = column(choice, page, self._picker, spacing=Space.M, grow=self._picker)
        layout.addStretch()
        self.setLayout(layout)
        choice.setVisible(not cards_only)
        self._show_what_applies()

    @property
    def options(self) -> PrintOptions:
        ticked = self._ticked()
        return PrintOptions(
            layout=next(layout for layout, radio in self.layouts.items() if radio.isChecked()),
            paper=Paper(self.paper.currentData()),
            summary=self.summary.isChecked(),
            large_print=self.large_print.isChecked(),
            ink_saving=self.ink_saving.isChecked(),
            card_size=CardSize(self.card_size.currentData()),
            backs=Backs(self.backs.currentData()),
            selected_units=() if len(ticked) == self.units.count() else ticked,
        )

    @property
    def has_nothing_to_print(self) -> bool:
        cards = self.layouts[Layout.CARDS].isChecked()
        return cards and self.units.count() > 0 and not self._ticked()

    @property
    def compares(self) -> bool:
        """Whether the ticks are those of the cards that have changed since a version."""
        return self.since.currentIndex() >= 0

    def tick_changed(self, unit_ids: Sequence[int]) -> None:
        version = self.since.currentIndex()
        self._tick(unit_ids)
        self.since.setCurrentIndex(version)
        self.changed.emit()

    def _version_choice(self, versions: Sequence[Version]) -> QComboBox:
        combo = QComboBox()
        combo.setAccessibleName("Only cards changed since")
        combo.setPlaceholderText("Only those changed since…")
        combo.setEnabled(bool(versions))
        combo.setToolTip("" if versions else "A version is kept each time you save.")
        combo.addItems(
            [f"Since version {each.number}: {when_text(each.when)}" for each in versions]
        )
        combo.activated.connect(lambda place: self.version_chosen.emit(versions[place]))
        self.units.itemChanged.connect(lambda: combo.setCurrentIndex(-1))
        return combo

    def _layout_choice(self) -> QWidget:
        lines = column(Label("Layout", "caption", "muted"), Space.XS, spacing=0)
        for layout, (_, hint) in _LAYOUTS.items():
            radio = self.layouts[layout]
            radio.setAccessibleDescription(hint)
            radio.toggled.connect(self._layout_toggled)
            lines.addWidget(radio)
            lines.addLayout(row(_UNDER_RADIO_TEXT, Label(hint, "small", "muted"), spacing=0))
            lines.addSpacing(Space.S)
        choice = QWidget()
        choice.setLayout(lines)
        return choice

    def _combo(self, name: str, choices: Mapping[_Choice, str], current: _Choice) -> QComboBox:
        combo = QComboBox()
        combo.setAccessibleName(name)
        for value, text in choices.items():
            combo.addItem(text, value.value)
        combo.setCurrentIndex(combo.findData(current.value))
        combo.currentIndexChanged.connect(self.changed)
        return combo

    def _check(self, text: str, checked: bool) -> QCheckBox:
        box = QCheckBox(text)
        box.setChecked(checked)
        box.toggled.connect(self.changed)
        return box

    def _unit_list(self, units: Mapping[int, str], selected: Sequence[int]) -> QListWidget:
        view = QListWidget()
        view.setAccessibleName("Units to print")
        view.setSpacing(Space.XS // 2)
        view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for unit_id, name in units.items():
            item = QListWidgetItem(name, view)
            item.setData(_UNIT_ID, unit_id)
            item.setCheckState(_state(not selected or unit_id in selected))
        view.itemChanged.connect(self.changed)
        return view

    def _items(self) -> list[QListWidgetItem]:
        return [self.units.item(place) for place in range(self.units.count())]

    def _ticked(self) -> tuple[int, ...]:
        return tuple(i.data(_UNIT_ID) for i in self._items() if i.checkState() == _state(True))

    def _tick(self, unit_ids: Sequence[int]) -> None:
        for item in self._items():
            item.setCheckState(_state(item.data(_UNIT_ID) in unit_ids))

    def _layout_toggled(self, checked: bool) -> None:
        if checked:
            self._show_what_applies()
            self.changed.emit()

    def _show_what_applies(self) -> None:
        cards = self.layouts[Layout.CARDS].isChecked()
        self.summary.setVisible(self.layouts[Layout.ROSTER].isChecked())
        self._form.setRowVisible(self.card_size, cards)
        self._form.setRowVisible(self.backs, cards)
        self._picker.setVisible(cards and self.units.count() > 0)


def _state(ticked: bool) -> Qt.CheckState:
    return Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked
