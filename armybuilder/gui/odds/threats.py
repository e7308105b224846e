"""For the Overview: what the army does to each preset target."""

from PySide6.QtWidgets import QFormLayout, QWidget

from armybuilder.engine import Report
from armybuilder.gui.odds.filling import Filling
from armybuilder.gui.odds.parts import rulebook_or_bundled
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.commands import CommandButton
from armybuilder.gui.widgets.labels import Label
from armybuilder.gui.widgets.layouts import STRETCH, column, row
from armybuilder.present.odds.matchup import Answer, answers, army_of


class Threats(QWidget):
    """Hides itself while the list has no unit that the odds can read."""

    def __init__(self) -> None:
        super().__init__()
        self._rulebook, _ = rulebook_or_bundled()
        self._report: Report | None = None
        self.filling: Filling[Answer] = Filling(self, self._show_answer)
        self.lines = [Label("…", wrap=True) for _ in self._rulebook.targets]
        form = QFormLayout(horizontalSpacing=Space.L, verticalSpacing=Space.S)
        for target, line in zip(self._rulebook.targets.values(), self.lines, strict=True):
            form.addRow(Label(target.name, tone="muted"), line)
        advice = "The unit that does most to each in one attack."
        self.setLayout(
            column(
                row(Label("What the army can hurt", "heading"), STRETCH, CommandButton("matchup")),
                Label(advice, "small", "muted", wrap=True),
                form,
                spacing=Space.XS,
                margins=(Space.S, Space.L, Space.S, 0),
            )
        )

    def show_report(self, report: Report) -> None:
        if report is self._report:
            return
        self._report, rulebook = report, self._rulebook
        army = army_of(report, rulebook)
        self.setVisible(bool(army.units))
        self.filling.start(answers(army, list(rulebook.targets.values()), rulebook))

    def _show_answer(self, place: int) -> None:
        answer, line = self.filling.items[place], self.lines[place]
        line.setText(answer.sentence)
        line.set_tone("text" if answer.good else "danger")
