"""Shows what changed from one list to another."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLayout, QVBoxLayout, QWidget

from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.labels import IconLabel, Label
from armybuilder.gui.widgets.layouts import STRETCH, Card, Scroller, column, row
from armybuilder.gui.widgets.messages import Answers
from armybuilder.present.comparing.difference import Difference, Fate
from armybuilder.present.tones import Tone

_SIGNS: dict[Fate, tuple[str, Tone]] = {
    Fate.ADDED: ("plus", "good"),
    Fate.REMOVED: ("minus", "danger"),
    Fate.CHANGED: ("edit", "accent"),
}


def signed(icon: str, tone: Tone, body: QLayout) -> QLayout:
    return row(column(1, IconLabel(icon, tone), STRETCH, spacing=0), body, grow=body)


def difference_layout(found: Difference) -> QVBoxLayout:
    return column(Label(found.headline, "strong", wrap=True), *_changes(found))


def _changes(found: Difference) -> Iterator[QLayout]:
    for change in found.army:
        yield signed(*_SIGNS[Fate.CHANGED], column(Label(str(change), wrap=True)))
    for unit in found.units:
        said = unit.name if unit.fate is Fate.CHANGED else f"{unit.name} {unit.fate}"
        name = Label(said, wrap=True)
        points = column(Label(unit.points, tone="muted", figures=True), STRETCH)
        details = (Label(detail, "small", "muted", wrap=True) for detail in unit.details)
        yield signed(*_SIGNS[unit.fate], column(row(name, points, grow=name), *details, spacing=2))


class DifferenceDialog(QDialog):
    """The first of the answers is the default."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        intro: str,
        found: Difference,
        answers: Answers | None = None,
    ) -> None:
        super().__init__(parent)
        self.found = found
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.buttons: dict[str, Button] = {}
        for name, act in (answers or {"Close": None}).items():
            button = Button(name, self.accept, kind="normal" if self.buttons else "primary")
            button.setDefault(not self.buttons)
            self.buttons[name] = button
            if act:
                button.clicked.connect(lambda _=False, act=act: act())
        scroller = Scroller()
        scroller.show_layout(column(difference_layout(found), STRETCH, margins=Space.M))
        card = Card(column(scroller, margins=2))
        self.setLayout(
            column(
                Label(title, "title", wrap=True),
                Label(intro, tone="muted", wrap=True),
                card,
                row(STRETCH, *reversed(self.buttons.values())),
                spacing=Space.M,
                margins=Space.XL,
                grow=card,
            )
        )
        self.resize(600, 500 if found.units else 280)
