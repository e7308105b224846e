"""Everything that a new list asks for, on one screen."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QWidget

from armybuilder.app.allies import faction_groups
from armybuilder.app.game_data import bundled_data, data_sets, load_data
from armybuilder.app.list_data import own_data, with_our_rules
from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.engine import Report, SettingView, edits, evaluate
from armybuilder.files.errors import WriteError
from armybuilder.gui.allies.picker import FactionPicker, in_turn
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.fields import LimitField, TextField, captioned
from armybuilder.gui.widgets.labels import Label
from armybuilder.gui.widgets.layouts import Card, column, resize_within_screen, row
from armybuilder.gui.widgets.rows.view import RowList
from armybuilder.gui.widgets.tasks import Task, run_task
from armybuilder.present.editor.choices import (
    choice_row,
    enabling_fix,
    header_settings,
    offered,
    taken,
    with_choices,
)
from armybuilder.present.rows import Row, remark
from armybuilder.roster.model import Roster
from armybuilder.storage.settings import Settings

_USUAL_LIMIT = 3000
_FORM_WIDTH = 300
_UNNAMED = "New list"
_LAST_DATA = "last_data"

_Result = TypeVar("_Result")


class NewListDialog(QDialog):
    created = Signal(object, object)  # The roster and its catalogue.

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("New list")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._draft: Report | None = None
        self._loading: Task | None = None
        self.name = TextField("Name", _UNNAMED)
        self.limit = LimitField()
        self.limit.setValue(_USUAL_LIMIT)
        self.limit.setFixedSize(88, 28)
        self.data, self.faction = _combo("Game data"), FactionPicker("last_faction")
        self._catalogue: Catalogue | None = None
        self.data.addItem("Built in: Imperialis Militia", None)
        for installed in data_sets().installed():
            day = installed.date
            self.data.addItem(f"{installed.name}, {day.day} {day:%b %Y}", str(installed.path))
        self.data.setCurrentIndex(max(0, self.data.findData(Settings().get(_LAST_DATA, ""))))
        self.data.currentIndexChanged.connect(self._load_data)
        self.faction.changed.connect(self._load_faction)
        self.combos: dict[str, QComboBox] = {}
        self._settings = QWidget()
        self.choices = RowList("Choices", wrap=True)
        self.choices.chosen.connect(self._toggle)
        self._choices_title = Label("", "caption", "muted")
        self.need = Label("", tone="muted", wrap=True)
        self.missing = Label("", tone="warning", wrap=True)
        self.fix = QCheckBox()
        self.fix.setChecked(True)
        self.fix.hide()
        self.create_button = Button("Create list", self._create, kind="primary")
        self.create_button.setDefault(True)
        self._lay_out()
        self._load_data()

    def _lay_out(self) -> None:
        name = captioned("Name", self.name)
        self._form = column(
            row(name, captioned("Limit", self.limit), grow=name),
            captioned("Game data", self.data),
            self.faction,
            self._settings,
            self.missing,
            spacing=Space.L,
            grow=self.faction,
        )
        self._form.addStretch()
        form = QWidget()
        form.setLayout(self._form)
        form.setFixedWidth(_FORM_WIDTH)
        card = Card(column(self.choices, margins=(1, Space.XS, 1, Space.XS)))
        body = row(form, column(self._choices_title, card, spacing=3, grow=card), spacing=Space.XL)
        cancel = Button("Cancel", self.reject)
        buttons = row(self.need, self.fix, Space.L, cancel, self.create_button, grow=self.need)
        self.need.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        parts = (Label("New list", "title"), body, buttons)
        self.setLayout(column(*parts, spacing=Space.L, margins=Space.XL, grow=body))
        resize_within_screen(self, 920, 600)
        self.name.setFocus()

    def _load_data(self) -> None:
        path = self.data.currentData()
        self._catalogue = None
        self.faction.setVisible(bool(path))
        self._load(lambda: with_our_rules(load_data(path) if path else bundled_data()), self._offer)

    def _offer(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        groups = faction_groups(catalogue)
        self.faction.offer(groups)
        self.faction.setVisible(sum(len(group.factions) for group in groups) > 1)
        self._load_faction()

    def _load_faction(self) -> None:
        if self._catalogue:
            self._load(partial(_blank, self._catalogue, self.faction.faction_id), self._start_draft)

    def _load(self, work: Callable[[], _Result], done: Callable[[_Result], None]) -> None:
        if self._loading:
            self._loading.cancel()
        self.create_button.setEnabled(False)
        self._settings.setEnabled(False)
        self.choices.set_rows([remark("Loading the data…")])
        self._loading = run_task(
            self, partial(in_turn, work), done, failure="The data could not be loaded"
        )

    def _start_draft(self, draft: Report) -> None:
        self._draft = draft
        self.missing.setText(" ".join(draft.missing))
        self._make_combos([s for s in header_settings(draft) if s.places == 1])
        self.create_button.setEnabled(True)
        self._show_choices()

    def _make_combos(self, settings: list[SettingView]) -> None:
        self.combos = {setting.name: _combo(setting.name) for setting in settings}
        fields = QWidget()
        captions = (captioned(name, box) for name, box in self.combos.items())
        fields.setLayout(column(*captions, spacing=Space.L))
        self._form.replaceWidget(self._settings, fields)
        self._settings.deleteLater()
        self._settings = fields
        previous: QWidget = self.faction.list
        for setting, box in zip(settings, self.combos.values(), strict=True):
            choices = offered(setting)
            box.addItems([choice.name for choice in choices])
            held = next((place for place, choice in enumerate(choices) if choice.count), None)
            required = bool(setting.group and setting.group.least)
            box.setPlaceholderText("None")
            box.setCurrentIndex(held if held is not None else 0 if required else -1)
            box.currentTextChanged.connect(partial(self._pick, setting.id))
            self._pick(setting.id, box.currentText())
            self.setTabOrder(previous, box)
            previous = box

    def _pick(self, setting_id: int, name: str) -> None:
        assert self._draft
        if setting := next((s for s in self._draft.settings if s.id == setting_id), None):
            picked = [choice for choice in setting.choices if choice.name == name]
            self._change(with_choices(self._draft, setting, picked[:1]))

    @property
    def _listed(self) -> SettingView | None:
        """The setting with several places, whose choices are listed with their effects."""
        settings = header_settings(self._draft) if self._draft else ()
        return next((setting for setting in settings if setting.places > 1), None)

    def _toggle(self, chosen: Row) -> None:
        setting = self._listed
        assert self._draft and setting
        held = taken(setting)
        others = [choice for choice in held if choice.path != chosen.key]
        picked = others if others != held else [*held[: setting.places - 1], chosen.value]
        self._change(with_choices(self._draft, setting, picked))

    def _change(self, roster: Roster) -> None:
        assert self._draft
        self._draft = evaluate(roster, self._draft.catalogue)
        self._show_choices()

    def _show_choices(self) -> None:
        setting = self._listed
        if setting is None:
            self._choices_title.setText("Army options")
            self.choices.set_rows([remark("Any other army-wide options are in the list itself.")])
        else:
            self._choices_title.setText(f"{setting.name}: choose up to {setting.places}")
            self.choices.set_rows(
                [choice_row(c, "box-on" if c.count else "box-off") for c in offered(setting)]
            )
        started, fix = self._started()
        problems = (p.message for p in started.problems if setting and p.at == setting.id)
        needs = f"The second {setting.why_no_more}." if setting and fix else ""
        self.need.setText(needs or next(problems, ""))
        self.fix.setVisible(fix is not None)
        self.fix.setText(fix.label.replace("&", "&&") if fix else "")

    def _started(self) -> tuple[Report, edits.Fix | None]:
        assert self._draft
        catalogue, setting = self._draft.catalogue, self._listed
        roster = edits.set_name(self._draft.roster, self.name.text().strip() or _UNNAMED)
        roster = edits.set_limit(roster, catalogue, self.limit.limit)
        report = evaluate(edits.add_primary(roster, catalogue), catalogue)
        return report, enabling_fix(report, setting.id) if setting else None

    def _create(self) -> None:
        report, fix = self._started()
        self.accept()
        if self.faction.isVisibleTo(self):
            self.faction.remember()
        with suppress(WriteError):
            Settings().set(_LAST_DATA, self.data.currentData() or "")
        roster = fix.roster if fix and self.fix.isChecked() else report.roster
        self.created.emit(roster, report.catalogue)


def _blank(catalogue: Catalogue, faction_id: str) -> Report:
    catalogue = own_data(catalogue, faction_id)
    return evaluate(edits.new_roster(catalogue, "", _USUAL_LIMIT, faction_id or None), catalogue)


def _combo(name: str) -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(name)
    box.setMaxVisibleItems(20)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return box
