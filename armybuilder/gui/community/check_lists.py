"""The organiser's table: many lists, one limit, and a verdict on each."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialog, QFileDialog, QPlainTextEdit, QSpinBox, QWidget

from armybuilder.app.check_table import write_csv
from armybuilder.app.checking import CheckedList, check_lists
from armybuilder.catalogue.numbers import Number, show_number
from armybuilder.files.errors import WriteError
from armybuilder.gui import theme
from armybuilder.gui.community.parts import Activity, Table
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.labels import Label
from armybuilder.gui.widgets.layouts import STRETCH, column, row
from armybuilder.gui.widgets.tasks import Task
from armybuilder.present.rows import Tone

_PURPOSE = "Every list is priced and checked afresh, whatever its file claims."
_EMPTY = "Choose a folder or some files: .rosz, .ros, New Recruit's JSON, .army or text lists."
_COLUMNS = {
    "File": 230,
    "Faction": 170,
    "Claimed": 80,
    "Points": 80,
    "Verdict": 125,
    "Problems": 200,
}
_POINTS, _VERDICT = (list(_COLUMNS).index(heading) for heading in ("Points", "Verdict"))
_LIST_FILES = "Army lists (*.rosz *.ros *.json *.army *.txt);;All files (*)"
_SIGNS: dict[str, tuple[str, Tone]] = {
    "legal": ("legal", "good"),
    "illegal": ("error", "danger"),
    "unchecked": ("help", "warning"),
    "unreadable": ("warning", "warning"),
}
_HIGHEST_LIMIT = 999_999


class CheckListsDialog(QDialog):
    open_requested = Signal(object)  # The path of a row that was double-clicked.

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle("Check lists")
        self.results: list[CheckedList] = []
        self._paths: Sequence[Path] = ()
        self._limit_checked = 0
        self.folder_button = Button(
            "Choose a folder…", self._choose_folder, kind="primary", icon="folder"
        )
        self.files_button = Button("Choose files…", self._choose_files, icon="file")
        self.limit = QSpinBox(maximum=_HIGHEST_LIMIT, singleStep=250, suffix=" points")
        self.limit.setSpecialValueText("Each list's own")
        self.limit.setAccessibleName("Points limit")
        self.limit.setMinimumWidth(150)
        self.again_button = Button("Check again", self._check_again, icon="refresh")
        self.table = Table("Checked lists", _COLUMNS, _EMPTY, figures=("Claimed", "Points"))
        self.details = QPlainTextEdit(readOnly=True)
        self.details.setAccessibleName("Problems of the selected list")
        self.details.setPlaceholderText(
            "Select a list to read its problems, or double-click to open it."
        )
        self.details.setFixedHeight(110)
        self.csv_button = Button("Save as CSV…", self._choose_csv, icon="export")
        self.activity = Activity()
        self._lay_out()
        self.limit.editingFinished.connect(self._check_if_limit_changed)
        self.table.itemSelectionChanged.connect(self._show_details)
        self.table.itemActivated.connect(self._request_opening)
        self.activity.progressed.connect(self._show_new_rows)
        self.activity.busy_changed.connect(self._show_new_rows)
        self.finished.connect(self.activity.cancel)
        self._show_new_rows()

    def check(self, paths: Sequence[Path]) -> None:
        """Replaces the table with these files, and the lists in these folders."""
        self._paths = paths
        self._limit_checked = limit = self.limit.value()
        self.table.clear()
        self.results = results = []

        def work(task: Task) -> None:
            for result in check_lists(paths, None, limit or None, task.progress, task.cancelled):
                results.append(result.without_report())

        stopped = "Cancelled: the table is incomplete."
        self.activity.run("Checking…", work, lambda _: self._sum_up(), stopped)

    def save_csv(self, path: Path) -> None:
        try:
            notes = write_csv(self.results, path)
        except WriteError as error:
            self.activity.say(str(error), "danger")
        else:
            self.activity.say(" ".join((f"Saved {path.name}.", *notes)), "good")

    def _lay_out(self) -> None:
        controls = row(
            self.folder_button,
            self.files_button,
            STRETCH,
            Label("Points limit"),
            self.limit,
            self.again_button,
        )
        close = Button("Close", self.reject)
        self.setLayout(
            column(
                Label("Check lists", "title"),
                Label(_PURPOSE, tone="muted", wrap=True),
                Space.XS,
                controls,
                self.table,
                self.details,
                Space.XS,
                row(self.activity, self.csv_button, close, grow=self.activity),
                margins=Space.XL,
                grow=self.table,
            )
        )
        self.resize(1080, 640)

    def _choose_folder(self) -> None:
        if chosen := QFileDialog.getExistingDirectory(self, "Check a folder of lists"):
            self.check([Path(chosen)])

    def _choose_files(self) -> None:
        if chosen := QFileDialog.getOpenFileNames(self, "Check lists", "", _LIST_FILES)[0]:
            self.check([Path(name) for name in chosen])

    def _choose_csv(self) -> None:
        chosen = QFileDialog.getSaveFileName(self, "Save as CSV", "checks.csv", "CSV (*.csv)")[0]
        if chosen:
            self.save_csv(Path(chosen))

    def _check_again(self) -> None:
        if self._paths and not self.activity.busy:
            self.check(self._paths)

    def _check_if_limit_changed(self) -> None:
        if self.limit.value() != self._limit_checked:
            self._check_again()

    def _show_new_rows(self) -> None:
        for result in self.results[self.table.topLevelItemCount() :]:
            findings = _findings(result)
            more = f" (and {len(findings) - 1} more)" if len(findings) > 1 else ""
            item = self.table.add_row(
                (
                    result.file.name,
                    result.faction,
                    _figure(result.claimed),
                    _figure(result.points),
                    result.verdict.capitalize(),
                    findings[0] + more if findings else "",
                )
            )
            item.setIcon(_VERDICT, theme.icon(*_SIGNS[result.verdict]))
            if result.claimed is not None and result.claimed != result.points:
                item.setFont(_POINTS, theme.font("strong", figures=True))
        idle = not self.activity.busy
        for control in (self.folder_button, self.files_button, self.limit):
            control.setEnabled(idle)
        self.again_button.setEnabled(idle and bool(self._paths))
        self.csv_button.setEnabled(idle and bool(self.results))

    def _sum_up(self) -> None:
        verdicts = Counter(result.verdict for result in self.results)
        parts = ", ".join(f"{verdicts[name]} {name}" for name in _SIGNS if verdicts[name])
        lists = "list" if len(self.results) == 1 else "lists"
        self.activity.say(f"{len(self.results)} {lists}: {parts}." if parts else "No lists found.")

    def _show_details(self) -> None:
        at = self.table.current_row
        lines = [] if at is None else _findings(self.results[at]) or ["No problems."]
        self.details.setPlainText("\n".join(lines))

    def _request_opening(self) -> None:
        if (at := self.table.current_row) is not None:
            self.open_requested.emit(self.results[at].file)


def _figure(points: Number | None) -> str:
    return "" if points is None else show_number(points)


def _findings(result: CheckedList) -> list[str]:
    if error := result.error:
        words = ": ".join(filter(None, (error.place, error.cause)))
        return [words[:1].upper() + words[1:]]
    return [*(problem.message for problem in result.problems), *result.notes]
