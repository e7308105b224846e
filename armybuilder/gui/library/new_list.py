"""Everything that a new list asks for, on one screen."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QWidget

from armybuilder.app.data.allies import faction_groups
from armybuilder.app.data.game_data import bundled_data, data_sets, load_data
from armybuilder.app.data.list_data import own_data, with_our_rules
from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.catalogue.glossary import Glossary
from armybuilder.gui.allies.picker import FactionPicker, in_turn
from armybuilder.gui.reference.page_view import PageView
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.fields import LimitField, TextField, captioned
from armybuilder.gui.widgets.labels import Label
from armybuilder.gui.widgets.layouts import Card, column, list_card, resize_within_screen, row
from armybuilder.gui.widgets.menus import literal
from armybuilder.gui.widgets.rows.view import RowList
from armybuilder.gui.widgets.tasks import Task, run_task
from armybuilder.present.dates import short_date
from armybuilder.present.reference.pages import rule_page
from armybuilder.present.richtext.links import Link
from armybuilder.present.rows import Row, remark
from armybuilder.present.starting.new_list import UNNAMED, USUAL_LIMIT, NewList, Pick
from armybuilder.storage.settings import Settings

_FORM_WIDTH = 300
_LAST_DATA = "last_data"

_Result = TypeVar("_Result")


class NewListDialog(QDialog):
    created = Signal(object, object)  # The roster and its catalogue.

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("New list")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._draft: NewList | None = None
        self._loading: Task | None = None
        self.name = TextField("Name", UNNAMED)
        self.limit = LimitField()
        self.limit.setValue(USUAL_LIMIT)
        self.limit.setFixedSize(88, 28)
        self.data, self.faction = _combo("Game data"), FactionPicker("last_faction")
        self._catalogue: Catalogue | None = None
        self.data.addItem("Built in: Imperialis Militia", None)
        for installed in data_sets().installed():
            self.data.addItem(
                f"{installed.name}, {short_date(installed.date)}", str(installed.path)
            )
        self.data.setCurrentIndex(max(0, self.data.findData(Settings().get(_LAST_DATA, ""))))
        self.data.currentIndexChanged.connect(self._load_data)
        self.faction.changed.connect(self._load_faction)
        self.combos: dict[str, QComboBox] = {}
        self._settings = QWidget()
        self.choices = RowList("Choices", wrap=True)
        self.choices.chosen.connect(self._toggle)
        self.choices.setMouseTracking(True)
        self.choices.entered.connect(lambda index: self._explain(self.choices.rows[index.row()]))
        self.choices.moved_to.connect(self._explain)
        self.page = PageView(self._glossary)
        self.page.followed.connect(self._follow)
        self._page_card = Card(column(self.page, margins=1))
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
        card = list_card(self.choices)
        cards = row(card, self._page_card, spacing=Space.M)
        cards.setStretch(0, 4)
        cards.setStretch(1, 5)
        choices = column(self._choices_title, cards, spacing=3, grow=cards)
        body = row(form, choices, spacing=Space.XL)
        cancel = Button("Cancel", self.reject)
        buttons = row(self.need, self.fix, Space.L, cancel, self.create_button, grow=self.need)
        self.need.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        parts = (Label("New list", "title"), body, buttons)
        self.setLayout(column(*parts, spacing=Space.L, margins=Space.XL, grow=body))
        # Tab stops at each link of the page, so that comes last.
        for earlier, later in pairwise((self.fix, self.create_button, cancel, self.page)):
            self.setTabOrder(earlier, later)
        resize_within_screen(self, 1180, 660)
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

    def _start_draft(self, draft: NewList) -> None:
        self._draft = draft
        self.missing.setText(draft.missing)
        self._make_combos(draft, draft.picks)
        self.create_button.setEnabled(True)
        self._show_choices(draft)

    def _make_combos(self, draft: NewList, picks: list[Pick]) -> None:
        self.combos = {pick.name: _combo(pick.name) for pick in picks}
        fields = QWidget()
        captions = (captioned(name, box) for name, box in self.combos.items())
        fields.setLayout(column(*captions, spacing=Space.L))
        self._form.replaceWidget(self._settings, fields)
        self._settings.deleteLater()
        self._settings = fields
        previous: QWidget = self.faction.list
        for pick, box in zip(picks, self.combos.values(), strict=True):
            box.addItems(pick.choices)
            box.setPlaceholderText("None")
            box.setCurrentIndex(pick.held)
            box.currentTextChanged.connect(partial(self._pick, draft, pick.setting_id))
            draft.pick(pick.setting_id, box.currentText())
            self.setTabOrder(previous, box)
            previous = box

    def _pick(self, draft: NewList, setting_id: int, name: str) -> None:
        draft.pick(setting_id, name)
        self._show_choices(draft)

    def _toggle(self, chosen: Row) -> None:
        assert self._draft
        self._draft.toggle(chosen)
        self._show_choices(self._draft)

    def _show_choices(self, draft: NewList) -> None:
        self._choices_title.setText(draft.title)
        self.choices.set_rows(draft.rows)
        self._explain(None)
        _, need, fix = draft.started(self.name.text(), self.limit.limit)
        self.need.setText(need)
        self.fix.setVisible(fix is not None)
        self.fix.setText(literal(fix.label) if fix else "")

    def _explain(self, pointed_at: Row | None) -> None:
        page = self._draft.page(pointed_at) if self._draft else ""
        self._page_card.setVisible(bool(page))
        self.page.show_page(page)

    def _follow(self, link: Link) -> None:
        if rule := self._glossary().rule(link.id):
            self.page.show_page(rule_page(rule, link.value, self._glossary()))

    def _glossary(self) -> Glossary:
        assert self._draft
        return self._draft.catalogue.glossary

    def _create(self) -> None:
        assert self._draft
        roster, _, fix = self._draft.started(self.name.text(), self.limit.limit)
        self.accept()
        if self.faction.isVisibleTo(self):
            self.faction.remember()
        Settings().remember(_LAST_DATA, self.data.currentData() or "")
        chosen = fix.roster if fix and self.fix.isChecked() else roster
        self.created.emit(chosen, self._draft.catalogue)


def _blank(catalogue: Catalogue, faction_id: str) -> NewList:
    return NewList(own_data(catalogue, faction_id), faction_id or None)


def _combo(name: str) -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(name)
    box.setMaxVisibleItems(20)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return box
