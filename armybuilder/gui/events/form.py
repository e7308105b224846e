"""The form that writes an event's file."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QSpinBox, QWidget

from armybuilder.app.data.game_data import data_sets
from armybuilder.app.events.rules import Rules, rules_of
from armybuilder.catalogue.english import listed, upper_first
from armybuilder.catalogue.event import name_key
from armybuilder.files.errors import InputError
from armybuilder.gui.events.asking import named
from armybuilder.gui.events.limits import LimitsEditor
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.fields import LimitField, TextField, captioned
from armybuilder.gui.widgets.labels import Label, plain_tooltip
from armybuilder.gui.widgets.layouts import column, resize_within_screen, row
from armybuilder.gui.widgets.tasks import run_task
from armybuilder.present.dates import short_date
from armybuilder.sources.datasheets.loading import own_datasheets
from armybuilder.sources.events.editing import rewritten
from armybuilder.sources.events.names import Names
from armybuilder.sources.events.schema import DataTable, EventFile, checked_event
from armybuilder.sources.events.table import known_modes
from armybuilder.sources.linking.joining import is_theirs

_USUAL_POINTS = 3000


class EventForm(QDialog):
    """`save` is given the file's new text, and closes the form once that is safe."""

    def __init__(
        self, parent: QWidget, rules: Rules | None, save: Callable[["EventForm", str], object]
    ) -> None:
        super().__init__(parent)
        title = "Event rules" if rules else "New event"
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._text, self._save = rules.event.text if rules else "", save
        self._file = file = rules.file if rules else EventFile(name=title, points=_USUAL_POINTS)
        self.name = TextField("Name of the event", "Winter muster")
        self.name.show_text(file.name if rules else "")
        self.points = LimitField()
        self.points.show_limit(file.points or 0)
        self.team_size = named("Players in a team", QSpinBox(minimum=1, maximum=20))
        self.team_size.setSpecialValueText("Singles")
        self.team_size.setSuffix(" players")
        self.team_size.setValue(file.team_size)
        modes = {name_key(mode): mode for mode in (*known_modes().charts, *file.modes)}
        self.modes = {mode: QCheckBox(mode) for mode in modes.values()}
        for mode, tick in self.modes.items():
            tick.setChecked(mode in file.modes or not file.modes)
        self.data = self._data_choices(file.data, is_new=rules is None)
        self.house_rules = self._house_rule_choices(file.house_rules)
        self.limits = LimitsEditor(file.limits)
        self.mistake = Label("", tone="danger", wrap=True)
        self.save_button = Button("Save" if rules else "Create…", self._check, kind="primary")
        self._lay_out(title)
        self.data.currentIndexChanged.connect(self._learn_names)
        self.house_rules.currentIndexChanged.connect(self._learn_names)
        self._learn_names()

    def _data_choices(self, pinned: DataTable, is_new: bool) -> QComboBox:
        box = named("Community data that decides", QComboBox())
        box.addItem("Whichever is newest", DataTable())
        for each in data_sets().installed():
            table = DataTable(hash=each.hash, date=each.date)
            box.addItem(f"{each.name}, {short_date(each.date)} ({each.short_hash})", table)
            if table == pinned or (is_new and is_theirs(each.system_id) and not box.currentIndex()):
                box.setCurrentIndex(box.count() - 1)
        if not is_new and pinned != box.currentData():
            box.addItem(pinned.label.replace("the", "The", 1), pinned)
            box.setCurrentIndex(box.count() - 1)
        return box

    def _house_rule_choices(self, included: dict[str, str]) -> QComboBox:
        box = named("House rules", QComboBox())
        box.setMinimumWidth(150)
        box.addItem("None", {})
        own = own_datasheets()
        for label, texts in (("As included", included), ("My datasheets", own != included and own)):
            if texts:
                box.addItem(f"{label} ({len(texts)})", texts)
                box.setItemData(
                    box.count() - 1,
                    plain_tooltip(listed(list(texts), "and")),
                    Qt.ItemDataRole.ToolTipRole,
                )
        box.setCurrentIndex(int(bool(included)))
        return box

    def _lay_out(self, title: str) -> None:
        name, data = (
            captioned("Name", self.name),
            captioned("Community data that decides", self.data),
        )
        points = captioned("Points for each player", self.points)
        modes = QWidget()
        for field in (self.name, self.points, self.team_size, modes, self.data, self.house_rules):
            field.setFixedHeight(self.save_button.sizeHint().height())
        modes.setLayout(row(*self.modes.values(), spacing=Space.M))
        buttons = row(
            self.mistake, Button("Cancel", self.reject), self.save_button, grow=self.mistake
        )
        self.setLayout(
            column(
                Label(title, "title"),
                row(name, points, captioned("Teams", self.team_size), spacing=Space.L, grow=name),
                row(
                    captioned("Modes", modes),
                    data,
                    captioned("House rules", self.house_rules),
                    spacing=Space.L,
                    grow=data,
                ),
                Space.XS,
                Label("Limits", "heading"),
                self.limits,
                buttons,
                spacing=Space.M,
                margins=Space.XL,
                grow=self.limits,
            )
        )
        resize_within_screen(self, 920, 640)
        self.name.setFocus()

    def _deciding(self) -> dict[str, Any]:
        return {
            "data": self.data.currentData().model_dump(),
            "house_rules": self.house_rules.currentData(),
        }

    def _learn_names(self) -> None:
        text = rewritten("", checked_event({"name": "Names", **self._deciding()}))

        def learn(_: object) -> Names:
            names = Names(rules_of(text).catalogues)
            assert names.every
            return names

        run_task(self, learn, self.limits.know, failed=self._refuse)

    def _check(self) -> None:
        modes = [mode for mode, tick in self.modes.items() if tick.isChecked()]
        if not self.name.text().strip():
            self.name.setFocus()
            return self._refuse("The event needs a name")
        if not modes:
            return self._refuse("Tick at least one mode")
        is_any = len(modes) == len(self.modes) and not self._file.modes
        values = {
            "name": self.name.text(),
            "points": self.points.limit,
            "modes": [] if is_any else modes,
            "team_size": self.team_size.value(),
            "teams": [team.model_dump() for team in self._file.teams],
            "limits": list(self.limits.values()),
            **self._deciding(),
        }
        self.mistake.clear()
        run_task(
            self,
            lambda _: rules_of(rewritten(self._text, checked_event(values))),
            self._finish,
            failed=self._refuse,
        )
        return None

    def _finish(self, rules: Rules) -> None:
        if rules.event.mistakes:
            self._refuse(rules.event.mistakes[0])
        else:
            self._save(self, rules.event.text)

    def _refuse(self, why: object) -> None:
        said = why.cause if isinstance(why, InputError) else str(why)
        self.mistake.setText(f"{upper_first(said)}{'' if said.endswith('?') else '.'}")
