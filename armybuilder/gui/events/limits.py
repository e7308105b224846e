"""The form's limits: the common ones as ticks, and a row for each of the rest."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QDoubleSpinBox, QSpinBox, QWidget

from armybuilder.catalogue.english import listed
from armybuilder.catalogue.event import Sort, name_key
from armybuilder.files.errors import nearest
from armybuilder.gui.events.asking import complete_from, named
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button, IconButton
from armybuilder.gui.widgets.fields import TextField
from armybuilder.gui.widgets.labels import ElidedLabel
from armybuilder.gui.widgets.layouts import STRETCH, Card, Scroller, column, row
from armybuilder.sources.events.names import ALLIES, EACH_UNIT, Names
from armybuilder.sources.events.schema import MOST_POINTS, LimitTable
from armybuilder.sources.events.table import common_names

Values = dict[str, Any]

_BAN = "ban"
_KINDS = {
    _BAN: "Banned",
    "max": "At most",
    "min": "At least",
    "max_percent": "Share at most",
    "min_percent": "Share at least",
}
_MOST_NAMED = 3
_HINT = "A unit, role, type, rule, option, detachment…"


class LimitRow(QWidget):
    """One bound of one of the file's limits."""

    removed = Signal()

    def __init__(self, values: Values, key: str) -> None:
        super().__init__()
        self.origin = values
        self._names: Names | None = None
        self.name = TextField("What is limited", _HINT)
        self.name.show_text(values.get("of", ""))
        self.meaning = ElidedLabel("", "small", "muted")
        self.kind = named("Kind of limit", QComboBox())
        for each, label in _KINDS.items():
            self.kind.addItem(label, each)
        self.kind.setCurrentIndex(
            self.kind.findData(_BAN if (key, values.get(key)) == ("max", 0) else key)
        )
        self.amount = named("Amount", QDoubleSpinBox(maximum=MOST_POINTS))
        self.amount.setFixedWidth(72)
        self.amount.setValue(values.get(key) or int(self.kind.currentData() == _BAN))
        self.per = named("For each so many points", QSpinBox(maximum=MOST_POINTS, singleStep=250))
        self.per.setSpecialValueText("in the army")
        self.per.setPrefix("for each ")
        self.per.setSuffix(" points")
        self.per.setValue(values.get("per_points", 0))
        self.exempt = TextField("Except, with semicolons between", "Except…")
        self.exempt.setFixedWidth(110)
        self.exempt.show_text("; ".join(values.get("except", ())))
        for field in (self.amount, self.per):
            policy = field.sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            field.setSizePolicy(policy)
        self.per.setFixedWidth(180)
        self.per.setGroupSeparatorShown(True)
        remove = IconButton("trash", "Remove this limit", self.removed.emit)
        line = row(self.name, self.kind, self.amount, self.per, self.exempt, remove, grow=self.name)
        self.setLayout(column(line, self.meaning, spacing=2))
        self.kind.currentIndexChanged.connect(self._show_kind)
        self.name.textChanged.connect(self._explain)
        self.name.editingFinished.connect(self._explain)
        self._show_kind()
        self._at_first = self.values()

    @property
    def is_untouched(self) -> bool:
        return self.values() == self._at_first

    def values(self) -> Values:
        kind, amount = self.kind.currentData(), self.amount.value()
        exempt = [name.strip() for name in self.exempt.text().split(";") if name.strip()]
        values: Values = {"of": self.name.text().strip(), "except": exempt}
        if kind in ("max", "min"):
            return values | {kind: int(amount), "per_points": self.per.value() or None}
        return values | ({"max": 0} if kind == _BAN else {kind: amount})

    def know(self, names: Names) -> None:
        self._names = names
        complete_from(self.name, (n for n, sort in names.every.items() if sort != Sort.CATEGORY))
        self._explain()

    def _show_kind(self) -> None:
        kind = self.kind.currentData()
        is_share = kind.endswith("percent")
        self.amount.setDecimals(2 if is_share and self.amount.value() % 1 else 0)
        self.amount.setSuffix("%" if is_share else "")
        self.amount.setMaximum(100 if is_share else MOST_POINTS)
        self.amount.setVisible(kind != _BAN)
        self.per.setVisible(kind != _BAN and not is_share)

    def _is_being_typed(self, start: str) -> bool:
        names = self._names.every if self._names and self.name.hasFocus() else ()
        return any(start.casefold() in name.casefold() for name in names)

    def _explain(self) -> None:
        name, names = self.name.text().strip(), self._names
        said, subject = "", names and names.subject(name)
        if subject:
            said = subject.meaning
            # "Leman Russ" is a Primarch, and not a tank.
            if names and Sort.UNIT in subject.sorts and (longer := names.units_with(subject.name)):
                said += f", and not {listed(longer[:_MOST_NAMED])}"
        elif names and name and not self._is_being_typed(name):
            guess = nearest(name, names.every)
            said = "Nothing has this name" + (f". Did you mean “{guess}”?" if guess else "")
        self.meaning.setText(said)
        self.meaning.set_tone("muted" if subject else "danger")


class LimitsEditor(QWidget):
    def __init__(self, limits: Sequence[LimitTable]) -> None:
        super().__init__()
        self._names: Names | None = None
        self.rows: list[LimitRow] = []
        bans = {each.tick: each.name for each in common_names()} | {"No allies": ALLIES}
        self.bans = {name: QCheckBox(tick) for tick, name in bans.items()}
        self.repeats = QCheckBox("Of any one unit, at most")
        self.most = named("Most of any one unit", QSpinBox(minimum=1, maximum=99, value=3))
        self.single = QCheckBox("0–1 of")
        self.unit = TextField("The unit of which there may be one", "A unit")
        self._rows = column()
        for limit in limits:
            self._show(limit.model_dump(by_alias=True, exclude_defaults=True))
        self.unit.textEdited.connect(lambda text: self.single.setChecked(bool(text)))
        self.most.valueChanged.connect(lambda: self.repeats.setChecked(True))
        self.add_button = Button("Add a limit", self.add, icon="plus")
        self._scroller = Scroller()
        adding = row(self.add_button, STRETCH)
        self._scroller.show_layout(column(self._rows, adding, STRETCH, margins=Space.M))
        card = Card(column(self._scroller, margins=2))
        counts = row(self.repeats, self.most, Space.L, self.single, self.unit, grow=self.unit)
        ticks = row(*self.bans.values(), STRETCH, spacing=Space.XL)
        self.setLayout(column(ticks, counts, Space.XS, card, grow=card))

    def values(self) -> Iterator[Values]:
        yield from ({"of": name, "max": 0} for name, tick in self.bans.items() if tick.isChecked())
        if self.repeats.isChecked():
            yield {"of": EACH_UNIT, "max": self.most.value()}
        if self.single.isChecked() and self.unit.text().strip():
            yield {"of": self.unit.text(), "max": 1}
        for _, group in groupby(self.rows, key=lambda each: id(each.origin)):
            rows = [each for each in group if each.name.text().strip()]
            whole = rows and len(rows) == len(_KINDS.keys() & rows[0].origin.keys())
            if whole and all(each.is_untouched for each in rows):
                yield rows[0].origin
            else:
                yield from (each.values() for each in rows)

    def know(self, names: Names) -> None:
        self._names = names
        complete_from(self.unit, (name for name, sort in names.every.items() if sort is Sort.UNIT))
        for each in self.rows:
            each.know(names)

    def add(self) -> LimitRow:
        added = self._add_row({}, _BAN)
        added.show()
        added.name.setFocus()
        self._scroller.verticalScrollBar().rangeChanged.connect(
            lambda _, end: self._scroller.verticalScrollBar().setValue(end),
            Qt.ConnectionType.SingleShotConnection,
        )
        return added

    def _show(self, values: Values) -> None:
        plain = values["max"] if values.keys() == {"of", "max"} else None
        if plain == 0 and values["of"] in self.bans:
            self.bans[values["of"]].setChecked(True)
        elif (
            plain
            and name_key(values["of"]) == EACH_UNIT
            and plain <= self.most.maximum()
            and not self.repeats.isChecked()
        ):
            self.repeats.setChecked(True)
            self.most.setValue(plain)
        elif plain == 1 and not self.single.isChecked():
            self.single.setChecked(True)
            self.unit.show_text(values["of"])
        else:
            for key in (key for key in _KINDS if key in values):
                self._add_row(values, key)

    def _add_row(self, values: Values, key: str) -> LimitRow:
        added = LimitRow(values, key)
        added.removed.connect(lambda: self.rows.remove(added))
        added.removed.connect(added.deleteLater)
        if self._names:
            added.know(self._names)
        self.rows.append(added)
        self._rows.addWidget(added)
        return added
