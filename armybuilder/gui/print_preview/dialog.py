"""The dialog itself. Rendering runs on a thread, and only the latest choices are shown."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QFileDialog, QWidget

from armybuilder.app.reprinting import cards_changed_since
from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.engine import Report
from armybuilder.files.errors import WriteError
from armybuilder.gui.print_preview import remembered
from armybuilder.gui.print_preview.options_panel import OptionsPanel
from armybuilder.gui.print_preview.pages import PageView
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button, IconButton
from armybuilder.gui.widgets.labels import ElidedLabel, IconLabel, Label
from armybuilder.gui.widgets.layouts import STRETCH, Card, Divider, column, row
from armybuilder.gui.widgets.messages import ask, show_error
from armybuilder.gui.widgets.tasks import Task, run_task
from armybuilder.outputs.pdf.options import Layout, PrintOptions, Printout
from armybuilder.outputs.pdf.rendering import render, render_datasheets
from armybuilder.present.names import unit_labels
from armybuilder.present.wording import counted, dotted, list_name, points
from armybuilder.storage.history import Version
from armybuilder.storage.library import safe_file_name
from armybuilder.storage.saving import replace_file

_PANEL_WIDTH = 272
_FILE_SUFFIXES = {Layout.ROSTER: "roster", Layout.PACK: "play pack", Layout.CARDS: "cards"}


@dataclass(frozen=True, slots=True)
class _Subject:
    name: str
    render: Callable[[PrintOptions], Printout]
    units: Mapping[int, str] = field(default_factory=dict)
    cards_only: bool = False
    changed_since: Callable[[Version], list[int]] = lambda _: []


class PrintDialog(QDialog):
    """Opens on the cards of `selected_units` if there are any, and else as it was last left.

    `printout` is None until the preview matches the options; `previewed` says when it does.
    """

    previewed = Signal()

    def __init__(
        self,
        report: Report | _Subject,
        parent: QWidget | None = None,
        selected_units: Sequence[int] = (),
        versions: Sequence[Version] = (),
    ) -> None:
        super().__init__(parent)
        self._subject = subject = _subject_of(report) if isinstance(report, Report) else report
        self._opening = remembered.remembered_options()
        selected = tuple(unit_id for unit_id in selected_units if unit_id in subject.units)
        options = replace(self._opening, selected_units=selected)
        self._opened_for_cards = subject.cards_only or bool(selected)
        if self._opened_for_cards:
            options = replace(options, layout=Layout.CARDS)
        self.printout: Printout | None = None
        self._task: Task | None = None
        self._shown_layout = options.layout
        self.panel = OptionsPanel(options, subject.units, subject.cards_only, versions)
        self.pages = PageView()
        self.status = ElidedLabel("", tone="muted")
        self.warnings = Label("", "small", wrap=True)
        self.save_button = Button("Save as PDF…", self._choose_file, icon="save")
        self.print_button = Button("Print…", self._choose_printer, kind="primary", icon="print")
        self.save_button.setShortcut(QKeySequence.StandardKey.Save)
        self.print_button.setShortcut(QKeySequence.StandardKey.Print)
        self._arrange()
        # Changes made in one go, as by "All", are rendered once.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._render)
        self.panel.changed.connect(self._refresh)
        self.panel.version_chosen.connect(self._tick_changed)
        self._refresh()

    @classmethod
    def for_datasheets(
        cls,
        catalogue: Catalogue,
        names: Sequence[str],
        parent: QWidget | None = None,
        faction_id: str | None = None,
    ) -> "PrintDialog":
        cards = partial(render_datasheets, catalogue, tuple(names), faction_id=faction_id)
        return cls(_Subject(", ".join(names), cards, cards_only=True), parent)

    def save_to(self, path: Path) -> None:
        assert self.printout
        try:
            replace_file(path, self.printout.data)
        except WriteError as error:
            show_error(self, "The PDF was not saved", error)
            return
        remembered.remember_folder(path.parent)
        self.status.setText(f"{_pages(self.printout)} · Saved as {path.name}")

    def done(self, result: int) -> None:
        self._soon.stop()
        if task := self._task:
            self._task = None
            task.cancel()
        options = self.panel.options
        if self._opened_for_cards:
            options = replace(options, layout=self._opening.layout)
        remembered.remember_options(options)
        super().done(result)

    def _arrange(self) -> None:
        self.setWindowTitle(f"Print {self._subject.name}")
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self.panel.setFixedWidth(_PANEL_WIDTH)
        sign = column(IconLabel("warning", "warning"), STRETCH)
        notice = row(sign, self.warnings, margins=Space.S, grow=self.warnings)
        self._notice = Card(notice, "warning_soft")
        side = column(self.panel, self._notice, margins=Space.L, grow=self.panel)
        self._notice.setFixedWidth(_PANEL_WIDTH)
        zoom = row(
            IconButton("zoom-out", "Zoom out", partial(self.pages.zoom, -1)),
            IconButton("zoom-in", "Zoom in", partial(self.pages.zoom, 1)),
            Button("Fit width", self.pages.fit_width, kind="quiet"),
            spacing=0,
        )
        buttons = (Button("Close", self.reject), self.save_button, self.print_button)
        margins = (Space.L, Space.M, Space.L, Space.M)
        foot = row(self.status, zoom, Space.L, *buttons, margins=margins, grow=self.status)
        middle = row(side, self.pages, spacing=0, grow=self.pages)
        self.setLayout(column(middle, Divider(), foot, spacing=0, grow=middle))
        self._notice.hide()
        room = self.screen().availableSize()
        self.resize(min(1120, room.width() - 60), min(860, room.height() - 80))

    def _refresh(self) -> None:
        self._set_printout(None, "Setting the pages…")
        if self._task:
            self._task.cancel()
        self._soon.start()

    def _tick_changed(self, version: Version) -> None:
        run_task(
            self,
            lambda _: self._subject.changed_since(version),
            self.panel.tick_changed,
            failure="That version could not be read",
        )

    def _render(self) -> None:
        if self._task:
            return  # A thread cannot be stopped, so the next rendering waits for it.
        if self.panel.has_nothing_to_print:
            unchanged = "No card has changed since that version."
            self._show_nothing(unchanged if self.panel.compares else "Tick at least one unit.")
        else:
            options, render_pages = self.panel.options, self._subject.render
            self._task = run_task(
                self,
                lambda _: render_pages(options),
                partial(self._show, options),
                failed=lambda error: self._show_nothing(str(error)),
            )
            self._task.finished.connect(self._task_finished)

    def _task_finished(self) -> None:
        task, self._task = self._task, None
        if task and task.cancelled():
            self._soon.start()

    def _show(self, options: PrintOptions, printout: Printout) -> None:
        self.pages.show_pdf(printout.data, keep_place=options.layout is self._shown_layout)
        self._shown_layout = options.layout
        self.warnings.setText("\n\n".join(printout.warnings))
        self._notice.setVisible(bool(printout.warnings))
        self._set_printout(printout, _pages(printout))
        self.previewed.emit()

    def _show_nothing(self, why: str) -> None:
        self.pages.clear()
        self._notice.hide()
        self._set_printout(None, why)
        self.previewed.emit()

    def _set_printout(self, printout: Printout | None, status: str) -> None:
        self.printout = printout
        self.status.setText(status)
        self.save_button.setEnabled(printout is not None)
        self.print_button.setEnabled(printout is not None)

    def _choose_file(self) -> None:
        name = safe_file_name(f"{self._subject.name} {_FILE_SUFFIXES[self.panel.options.layout]}")
        suggestion = remembered.remembered_folder() / f"{name}.pdf"
        chooser = QFileDialog(self, "Save as PDF", str(suggestion), "PDF files (*.pdf)")
        chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        chooser.setDefaultSuffix("pdf")
        chooser.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        chooser.fileSelected.connect(lambda chosen: self.save_to(Path(chosen)))
        chooser.open()

    def _choose_printer(self) -> None:
        # Qt's print support loads the system's printing libraries, which saving does not need.
        from PySide6.QtPrintSupport import QPrintDialog, QPrinterInfo

        from armybuilder.gui.print_preview.printer import prepared_printer, send

        printout = self.printout
        assert printout
        if not QPrinterInfo.availablePrinterNames():
            advice = "Save these pages as a PDF, and print that from anywhere at actual size."
            answers = {"Save as PDF…": self._choose_file, "Cancel": None}
            ask(self, "No printer is set up on this computer", advice, answers)
            return
        printer = prepared_printer(self._subject.name, self.panel.options, printout)
        chooser = QPrintDialog(printer, self)
        chooser.setMinMax(1, printout.page_count)
        accepted = chooser.exec()
        chooser.setParent(None)
        if accepted:
            run_task(
                self,
                lambda task: send(printout, printer, task.progress, task.cancelled),
                lambda _: self.status.setText(f"{_pages(printout)} · Sent to the printer"),
                title="Printing",
                failure="Nothing was printed",
            )


def _subject_of(report: Report) -> _Subject:
    labels = unit_labels(report)
    units = {unit.id: dotted(labels[unit.id], points(unit.points)) for unit in report.fielded_units}
    changed = partial(_changed_since, report)
    return _Subject(list_name(report), partial(render, report), units, changed_since=changed)


def _changed_since(report: Report, version: Version) -> list[int]:
    return cards_changed_since(report, version.file)


def _pages(printout: Printout) -> str:
    return counted(printout.page_count, "page")
