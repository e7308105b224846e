"""Everything that a new list asks for, on one screen."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QWidget

from armybuilder.app.game_data import bundled_data, data_sets, load_data
from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.engine import Report, SettingView, edits, evaluate
from armybuilder.gui.editor.choices.dialog import choice_row
from armybuilder.gui.editor.choices.options import (
    enabling_fix,
    header_settings,
    offered,
    taken,
    with_choices,
)
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.fields import LimitField, TextField, captioned
from armybuilder.gui.widgets.labels import Label
from armybuilder.gui.widgets.layouts import STRETCH, Card, column, resize_within_screen, row
from armybuilder.gui.widgets.rows.model import Row, remark
from armybuilder.gui.widgets.rows.view import RowList
from armybuilder.gui.widgets.tasks import Task, run_task
from armybuilder.roster.model import Roster

_USUAL_LIMIT = 3000
_FORM_WIDTH = 300
_UNNAMED = "New list"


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
        self.data, self.faction = _combo("Game data"), _combo("Faction")
        self.data.addItem("Built in: Imperialis Militia", None)
        for installed in data_sets().installed():
            day = installed.date
            self.data.addItem(f"{installed.name}, {day.day} {day:%b %Y}", str(installed.path))
        self.data.currentIndexChanged.connect(self._load_data)
        self.faction.currentIndexChanged.connect(self._load_faction)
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
        self._faction_field = QWidget()
        self._faction_field.setLayout(captioned("Faction", self.faction))
        name = captioned("Name", self.name)
        self._form = column(
            row(name, captioned("Limit", self.limit), grow=name),
            captioned("Game data", self.data),
            self._faction_field,
            self._settings,
            self.missing,
            STRETCH,
            spacing=Space.L,
        )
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
        self.faction.blockSignals(True)
        self.faction.clear()
        self._load(lambda: _blank(load_data(path) if path else bundled_data(), None))

    def _load_faction(self) -> None:
        path, faction_id = self.data.currentData(), self.faction.currentData()
        self._load(lambda: _blank(load_data(path) if path else bundled_data(), faction_id))

    def _load(self, work: Callable[[], Report]) -> None:
        if self._loading:
            self._loading.cancel()
        self.create_button.setEnabled(False)
        self._settings.setEnabled(False)
        self.choices.set_rows([remark("Loading the data…")])
        self._loading = run_task(
            self, lambda _: work(), self._start_draft, failure="The data could not be loaded"
        )

    def _start_draft(self, draft: Report) -> None:
        self._draft = draft
        if not self.faction.count():
            playable = (f for f in draft.catalogue.factions.values() if f.playable)
            for faction in sorted(playable, key=lambda faction: faction.name):
                self.faction.addItem(faction.name, faction.id)
            first = draft.forces[0].faction_id if draft.forces else None
            self.faction.setCurrentIndex(max(0, self.faction.findData(first)))
            self.faction.blockSignals(False)
        self.missing.setText(" ".join(draft.missing))
        self._faction_field.setVisible(self.faction.count() > 1)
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
        previous: QWidget = self.faction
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
        roster = fix.roster if fix and self.fix.isChecked() else report.roster
        self.created.emit(roster, report.catalogue)


def _blank(catalogue: Catalogue, faction_id: str | None) -> Report:
    return evaluate(edits.new_roster(catalogue, "", _USUAL_LIMIT, faction_id), catalogue)


def _combo(name: str) -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(name)
    box.setMaxVisibleItems(20)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return box
