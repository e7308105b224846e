"""Fields that the form shares, and a dialog that asks for one line of text."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCompleter, QDialog, QWidget

from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.fields import TextField
from armybuilder.gui.widgets.labels import Label
from armybuilder.gui.widgets.layouts import STRETCH, column, row

_Field = TypeVar("_Field", bound=QWidget)

_LONGEST = 200


def named(name: str, field: _Field) -> _Field:
    """For a screen reader."""
    field.setAccessibleName(name)
    return field


def complete_from(field: TextField, names: Iterable[str]) -> None:
    completer = QCompleter(sorted(names, key=lambda name: (len(name), name)), field)
    completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
    completer.setFilterMode(Qt.MatchFlag.MatchContains)
    field.setCompleter(completer)


class LineDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        intro: str,
        verb: str,
        done: Callable[[str], object],
        *,
        text: str = "",
        hint: str = "",
        needed: bool = True,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.field = TextField(title, hint)
        self.field.setMaxLength(_LONGEST)
        self.button = Button(verb, self.accept, kind="primary")
        self.button.setDefault(True)
        self.button.setEnabled(not needed)
        self.field.textChanged.connect(
            lambda t: self.button.setEnabled(bool(t.strip()) or not needed)
        )
        self.field.setText(text)
        self.field.selectAll()
        self.accepted.connect(lambda: done(self.field.text().strip()))
        buttons = row(STRETCH, Button("Cancel", self.reject), self.button)
        words = (Label(title, "heading"), Label(intro, tone="muted", wrap=True))
        self.setLayout(column(*words, self.field, buttons, spacing=Space.M, margins=Space.XL))
        self.setMinimumWidth(460)
        self.open()
