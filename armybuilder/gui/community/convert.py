"""Takes a Militia list from our datasheets to the community's data, or back."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QComboBox, QDialog, QPlainTextEdit, QWidget

from armybuilder.app.document import Document
from armybuilder.app.game_data import bundled_data, data_sets, load_data
from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.catalogue.numbers import show_number
from armybuilder.engine import evaluate
from armybuilder.formats.bridge.lists import convert
from armybuilder.formats.bridge.table import community_system_id
from armybuilder.gui.community.data import DataDialog
from armybuilder.gui.community.parts import Activity, date_of
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.labels import Label
from armybuilder.gui.widgets.layouts import STRETCH, column, row
from armybuilder.roster.model import Roster

_TO_COMMUNITY = (
    "On the community's data you can add allies, and export a .rosz that New Recruit opens. "
    "This list stays as it is; the converted one is a copy."
)
_TO_DATASHEETS = (
    "The built-in datasheets hold the Militia only, so allies are left behind. "
    "This list stays as it is; the converted one is a copy."
)
_NO_DATA = "Add the community's Horus Heresy data first."


class Converted(NamedTuple):
    roster: Roster
    catalogue: Catalogue


class _Preview(NamedTuple):
    converted: Converted
    summary: str
    losses: tuple[str, ...]
    problems: tuple[str, ...]


class ConvertDialog(QDialog):
    """Shows what would not carry over before anything is made. Accepted with `converted` set."""

    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Convert list")
        self.converted: Converted | None = None
        self._roster, self._source = document.roster, document.catalogue
        self._paths: list[Path | None] = []  # None stands for the built-in datasheets.
        going_back = self._source.info.community
        self.target = QComboBox()
        self.target.setAccessibleName("Convert to")
        self.data_button = Button("Add data…", self._open_data_dialog, icon="download")
        self.details = QPlainTextEdit(readOnly=True)
        self.details.setAccessibleName("What does not carry over")
        self.activity = Activity()
        self.convert_button = Button("Convert", self.accept, kind="primary")
        self.setLayout(
            column(
                Label("Convert list", "title"),
                Label(_TO_DATASHEETS if going_back else _TO_COMMUNITY, tone="muted", wrap=True),
                Space.XS,
                row(Label("Convert to"), self.target, self.data_button, grow=self.target),
                Space.XS,
                self.activity,
                self.details,
                Space.XS,
                row(STRETCH, Button("Close", self.reject), self.convert_button),
                margins=Space.XL,
                grow=self.details,
            )
        )
        self.resize(660, 440)
        self.convert_button.setDefault(True)
        self.data_button.setVisible(not going_back)
        self.target.activated.connect(self._preview)
        self.activity.busy_changed.connect(self._enable)
        self.finished.connect(self.activity.cancel)
        self._list_targets()

    def _list_targets(self) -> None:
        targets: dict[Path | None, str] = {None: "The built-in Militia datasheets"}
        if not self._source.info.community:
            targets = {
                found.path: f"{found.name}, {date_of(found)} ({found.short_hash})"
                for found in data_sets().installed()
                if found.system_id == community_system_id()
            }
        self._paths = list(targets)
        self.target.clear()
        self.target.addItems(list(targets.values()))
        self._preview()

    def _preview(self) -> None:
        self.converted = None
        self.details.clear()
        if self._paths:
            path = self._paths[self.target.currentIndex()]
            self.activity.run("Converting…", lambda _: self._work_out(path), self._show)
        else:
            self.activity.say(_NO_DATA, "warning")
            self._enable()

    def _work_out(self, path: Path | None) -> _Preview:
        target = load_data(path) if path else bundled_data()
        roster, losses = convert(self._roster, self._source, target)
        report = evaluate(roster, target)
        return _Preview(
            Converted(roster, target),
            f"There it comes to {show_number(report.points)} points and is {report.verdict}.",
            losses,
            tuple(problem.message for problem in report.problems),
        )

    def _show(self, preview: _Preview) -> None:
        self.converted = preview.converted
        if preview.losses:
            self.activity.say(f"Not everything carries over. {preview.summary}", "warning")
        else:
            self.activity.say(f"Everything carries over. {preview.summary}", "good")
        sections = {"Does not carry over": preview.losses, "Problems there": preview.problems}
        paragraphs = (
            "\n".join((f"{heading}:", *(f"•  {line}" for line in lines)))
            for heading, lines in sections.items()
            if lines
        )
        self.details.setPlainText("\n\n".join(paragraphs) or "Nothing is lost.")
        self._enable()

    def _enable(self) -> None:
        idle = not self.activity.busy
        self.target.setEnabled(idle and bool(self._paths))
        self.data_button.setEnabled(idle)
        self.convert_button.setEnabled(self.converted is not None)

    def _open_data_dialog(self) -> None:
        dialog = DataDialog(self)
        dialog.finished.connect(self._list_targets)
        dialog.open()


def convert_list(
    document: Document,
    parent: QWidget | None,
    opened: Callable[[Document], object] | None = None,
) -> Converted | None:
    """Waits for the player's answer, unless `opened` is given to receive the new list later."""
    dialog = ConvertDialog(document, parent)
    dialog.finished.connect(dialog.deleteLater)
    if opened is None:
        return dialog.converted if dialog.exec() else None
    dialog.accepted.connect(lambda: dialog.converted and opened(Document(*dialog.converted)))
    dialog.open()
    return None
