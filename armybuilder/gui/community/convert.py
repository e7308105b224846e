"""Takes a Militia list from our datasheets to the community's data, or back."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QDialog, QPlainTextEdit, QWidget

from armybuilder.app.converting import Converted, has_our_militia, to_community, to_datasheets
from armybuilder.app.data.game_data import data_sets, load_data
from armybuilder.app.document import Document
from armybuilder.catalogue.numbers import show_number
from armybuilder.gui.community.data import DataDialog
from armybuilder.gui.community.parts import Activity
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.labels import Label
from armybuilder.gui.widgets.layouts import STRETCH, column, row
from armybuilder.present.dates import short_date
from armybuilder.sources.linking.joining import is_theirs

_TO_COMMUNITY = (
    "This puts the Militia on the community's data, as New Recruit has them. You need not do so to "
    "add allies or to export a .rosz. This list stays as it is; the converted one is a copy."
)
_TO_DATASHEETS = (
    "This puts the Militia on the built-in datasheets, and keeps any allies. "
    "You can undo it, and the file is not changed until you save."
)
_NO_DATA = "Add the community's Horus Heresy data first."


class ConvertDialog(QDialog):
    """Shows what would not carry over before anything is made. Accepted with `converted` set."""

    def __init__(self, document: Document, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Convert list")
        self.converted: Converted | None = None
        self._report = document.report
        self._paths: list[Path | None] = []  # None stands for the built-in datasheets.
        going_back = not has_our_militia(self._report)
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
        if has_our_militia(self._report):
            targets = {
                found.path: f"{found.name}, {short_date(found.date)} ({found.short_hash})"
                for found in data_sets().installed()
                if is_theirs(found.system_id)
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

    def _work_out(self, path: Path | None) -> Converted:
        return to_community(self._report, load_data(path)) if path else to_datasheets(self._report)

    def _show(self, converted: Converted) -> None:
        self.converted, report = converted, converted.report
        summary = f"There it comes to {show_number(report.points)} points and is {report.verdict}."
        if converted.losses or converted.changes:
            self.activity.say(f"Not everything carries over. {summary}", "warning")
        else:
            self.activity.say(f"Everything carries over. {summary}", "good")
        sections = {
            "Does not carry over": converted.losses,
            "Differs there": converted.changes,
            "Problems there": [problem.message for problem in report.problems],
        }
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
    document: Document, parent: QWidget | None, opened: Callable[[Document], object] = bool
) -> None:
    """The Militia move to our datasheets in place. The other way, `opened` receives a copy."""

    def accepted() -> None:
        assert dialog.converted
        report = dialog.converted.report
        if has_our_militia(report):
            document.switch("Move the Militia", report.roster, report.catalogue)
        else:
            opened(Document(report.roster, report.catalogue))

    dialog = ConvertDialog(document, parent)
    dialog.accepted.connect(accepted)
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()
