"""Hit the limit: sets of changes, listed as a worker finds them."""

from dataclasses import replace
from itertools import islice

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from armybuilder.app.document import Document
from armybuilder.engine import edits, evaluate
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.labels import Label
from armybuilder.gui.widgets.layouts import (
    STRETCH,
    column,
    list_card,
    resize_within_screen,
    row,
)
from armybuilder.gui.widgets.rows.view import RowList
from armybuilder.gui.widgets.tasks import Task, run_task
from armybuilder.present.editor import tuning
from armybuilder.present.rows import Row, remark

_TITLE = "Hit the limit"


class TuningDialog(QDialog):
    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_TITLE)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._document, self._report = document, document.report
        self._found: list[Row] = []
        self.list = RowList(_TITLE, wrap=True)
        self.list.chosen.connect(self._take)
        card = list_card(self.list)
        intro = Label(tuning.standing(self._report), tone="muted", wrap=True)
        parts = Label(_TITLE, "title"), intro, card, row(STRETCH, Button("Close", self.reject))
        self.setLayout(column(*parts, spacing=Space.M, margins=Space.XL, grow=card))
        resize_within_screen(self, 640, 500)
        self._show(tuning.SEARCHING)
        self.list.setFocus()
        task = run_task(self, self._search, lambda _: self._finish())
        task.progressed.connect(self._show_progress)
        self.finished.connect(task.cancel)

    def _search(self, task: Task) -> None:
        # A Report of its own, since the window goes on reading the document's.
        report = evaluate(replace(self._report.roster), self._report.catalogue)
        found = edits.tunings(report, task.cancelled)
        for place, each in enumerate(islice(found, tuning.MOST_OFFERED)):
            self._found.append(tuning.tuning_row(report, each, place))
            task.progress(place)

    def _show_progress(self) -> None:
        self._show(tuning.SEARCHING)

    def _finish(self) -> None:
        self._show("" if self._found else tuning.nothing_found(self._report))

    def _show(self, last_word: str) -> None:
        self.list.set_rows([*self._found, *([remark(last_word)] if last_word else [])])
        if self._found and not self.list.current:
            self.list.set_current(self._found[0].key)

    def _take(self, chosen: Row) -> None:
        self.accept()
        if self._document.report is self._report:
            self._document.apply(_TITLE, lambda _: chosen.value.roster)
