"""Shows a pasted text beside the army that it was understood as."""

from collections.abc import Sequence

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QDialog, QWidget

from armybuilder.app.incoming.pasting import PASTED_NAME, draft_of
from armybuilder.catalogue.english import upper_first
from armybuilder.files.errors import InputError, Remedy
from armybuilder.formats.text.lines import rows_of
from armybuilder.formats.text.reading import Draft
from armybuilder.gui.sharing.text_pane import TextPane
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.labels import ElidedLabel, IconLabel, Label
from armybuilder.gui.widgets.layouts import (
    STRETCH,
    Card,
    Splitter,
    column,
    resize_within_screen,
    row,
)
from armybuilder.gui.widgets.rows.view import RowList
from armybuilder.gui.widgets.tasks import run_task
from armybuilder.present.pasted import Answer, army_rows, doubt_rows, headline
from armybuilder.present.rows import Row

_PAUSE_MS = 250
_ADVICE = (
    "It can be a text export from New Recruit or BattleScribe, a list from a chat or an e-mail, "
    "or one typed by hand, such as “Infantry Troop with vox and flamer”."
)


class PasteDialog(QDialog):
    understood = Signal(str, object)  # The text as it was settled, and its Draft.

    def __init__(
        self,
        parent: QWidget,
        text: str,
        verb: str = "Open list",
        fields: Sequence[QWidget] = (),
        name: str = PASTED_NAME,
    ) -> None:
        """`fields` stand at the foot, and `name` serves if the text has none."""
        super().__init__(parent)
        self.setWindowTitle("Paste a list")
        self.draft: Draft | None = None
        self._verb, self._default_name = verb, name
        self._read_text: str | None = None
        self._is_reading = self._opens_when_read = False
        self.text = TextPane()
        self.army = RowList("The army as understood", wrap=True)
        self.doubts = RowList("Doubts and their candidates", wrap=True)
        self.name, self.about = ElidedLabel("", "title"), ElidedLabel("", "small", "muted")
        self.verdict, self.points = Label("", "strong"), Label("", "heading", figures=True)
        self._verdict_icon = IconLabel("info")
        self._doubt_card = Card(column(self.doubts, margins=Space.XS), "warning_soft")
        self.data_button = Button("Add its data…", self._add_data, icon="download")
        self.open_button = Button(verb, self._open, kind="primary")
        self._lay_out(fields)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._read)
        self.text.setPlainText("\n".join(rows_of(text)))
        self.text.textChanged.connect(self._pause.start)
        for rows in (self.army, self.doubts):
            rows.chosen.connect(self._choose)
        self.finished.connect(self.deleteLater)
        self._show_nothing("Reading…", "")
        self._read()

    def _lay_out(self, fields: Sequence[QWidget]) -> None:
        words = column(self.name, self.about, spacing=0)
        verdict = row(STRETCH, self._verdict_icon, self.verdict, spacing=Space.XS)
        top = row(words, column(self.points, verdict, spacing=0), grow=words)
        army = Card(column(self.army, margins=Space.XS))
        sides = column(top, self._doubt_card, army, margins=(Space.S, 0, 0, 0))
        sides.setStretchFactor(self._doubt_card, 1)
        sides.setStretchFactor(army, 1)
        understood = QWidget()
        understood.setLayout(sides)
        panes = Splitter(self.text, understood)
        panes.setSizes([500, 540])
        cancel = Button("Cancel", self.reject)
        foot = row(*fields, self.data_button, STRETCH, cancel, self.open_button)
        self.setLayout(column(panes, foot, spacing=Space.M, margins=Space.L, grow=panes))
        self.open_button.setDefault(True)
        resize_within_screen(self, 1080, 700)

    def _read(self) -> None:
        """One reading at a time; the next starts when it is done, if the text has changed."""
        self._pause.stop()
        text, name = self.text.toPlainText(), self._default_name
        if self._is_reading:
            return
        if text == self._read_text:
            self._open_if_asked()
            return

        def work(_: object) -> tuple[Draft, list[Row]]:
            draft = draft_of(text, name=name)
            return draft, army_rows(draft)

        def ended(outcome: tuple[Draft, list[Row]] | Exception) -> None:
            self._is_reading, self._read_text = False, text
            if isinstance(outcome, Exception):
                self._show_failure(outcome, text)
            else:
                self._show(*outcome)
            self._read()

        self._is_reading = True
        run_task(self, work, ended, failed=ended)

    def _show(self, draft: Draft, army: list[Row]) -> None:
        is_first, self.draft = self.draft is None, draft
        line = headline(draft)
        self._show_top(line.name, line.about, line.points, line.verdict)
        self.verdict.set_tone(line.tone)
        self._verdict_icon.set_icon(line.icon, line.tone)
        self.army.set_rows(army)
        self.doubts.set_rows(doubt_rows(draft))
        self._doubt_card.setVisible(bool(draft.doubts))
        needed = sum(map(self.doubts.delegate.height, self.doubts.rows))
        self._doubt_card.setMaximumHeight(needed + Space.XL)
        self.text.mark({doubt.line for doubt in draft.doubts if doubt.line}, draft.passed_over)
        self.data_button.setVisible(draft.lacks_data)
        self.open_button.setEnabled(True)
        self.open_button.setText(f"{self._verb} unchecked" if draft.doubts else self._verb)
        if is_first and not self.text.document().isUndoAvailable():
            (self.doubts if draft.doubts else self.open_button).setFocus()
            if draft.doubts and draft.doubts[0].line:
                self.text.scroll_to(draft.doubts[0].line)

    def _show_failure(self, error: Exception, text: str) -> None:
        if not text.strip():
            self._show_nothing("Paste a list", _ADVICE)
            return
        said = str(error)
        self._show_nothing("No list was read", f"{upper_first(said).rstrip('.')}.")
        if isinstance(error, InputError):
            self.data_button.setVisible(error.remedy is Remedy.ADD_DATA)
            number = (error.place or "").removeprefix("line ")
            self.text.mark([int(number)] if number.isdigit() else (), ())

    def _show_nothing(self, title: str, why: str) -> None:
        self.draft, self._opens_when_read = None, False
        self._show_top(title, "", "", "")
        self.army.set_rows([Row("why", why, icon="info")] if why else [])
        self.text.mark((), ())
        self._doubt_card.hide()
        self.data_button.hide()
        self.open_button.setEnabled(False)

    def _show_top(self, name: str, about: str, points: str, verdict: str) -> None:
        self.name.setText(name)
        self.about.setText(about)
        self.points.setText(points)
        self.verdict.setText(verdict)
        self._verdict_icon.setVisible(bool(verdict))

    def _choose(self, chosen: Row) -> None:
        text = self.text.toPlainText()
        if isinstance(chosen.value, Answer):
            # A candidate is for the text that was read, so not once that has been edited.
            if text == self._read_text:
                self.text.retype(chosen.value.doubt.answered(text, chosen.value.candidate))
            self._read()
        elif chosen.value:
            self.text.go_to(chosen.value)

    def _add_data(self) -> None:
        from armybuilder.gui.community.data import DataDialog

        def read_again() -> None:
            self._read_text = None
            self._read()

        dialog = DataDialog(self, "", ())
        dialog.changed.connect(dialog.accept)
        dialog.changed.connect(read_again)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _open(self) -> None:
        self._opens_when_read = True
        self._read()

    def _open_if_asked(self) -> None:
        if self._opens_when_read and self.draft:
            self.accept()
            self.understood.emit(self._read_text, self.draft)
