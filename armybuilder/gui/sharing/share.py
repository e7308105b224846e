"""Previews a list in each style of text, to copy or save."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QRadioButton, QWidget

from armybuilder.engine import Report
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.labels import Label
from armybuilder.gui.widgets.layouts import STRETCH, column, resize_within_screen, row
from armybuilder.gui.widgets.tasks import run_task
from armybuilder.outputs.text.styles import DISCORD_LIMIT, Style
from armybuilder.outputs.text.writing import write_text
from armybuilder.storage.settings import Settings

_SETTING = "share_style"
_STYLES = {
    Style.COMPACT: ("Compact", "A line for each unit, for a chat."),
    Style.MARKDOWN: ("Markdown", "With headings and bullets, for Reddit and forums."),
    Style.FULL: ("Full", "Every model, option and price, for an organiser."),
    Style.OPPONENT: ("Without points", "For your opponent. Your notes are left out too."),
}
_CHOICES_WIDTH = 220
_RADIO_INDENT = 24


class ShareDialog(QDialog):
    copied = Signal(str)

    def __init__(
        self, parent: QWidget, report: Report, settings: Settings, save: Callable[[Style], object]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Share")
        self._report, self._settings = report, settings
        self._texts: dict[Style, str] = {}
        self._style = next((s for s in Style if s == settings.get(_SETTING, "")), Style.COMPACT)
        self.preview = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.preview.setAccessibleName("Preview")
        self.length = Label("", "small", "muted")
        self.copy_button = Button("Copy", self._copy, kind="primary", icon="copy")
        self.copy_button.setDefault(True)
        save_button = Button("Save as…", partial(self._save, save))
        buttons = (Button("Close", self.reject), save_button, self.copy_button)
        body = row(self._choices(), self.preview, spacing=Space.L, grow=self.preview)
        foot = row(self.length, STRETCH, *buttons)
        self.setLayout(column(body, foot, spacing=Space.M, margins=Space.L, grow=body))
        resize_within_screen(self, 920, 620)
        self.finished.connect(self.deleteLater)
        self._show()

    def _choices(self) -> QWidget:
        items: list[QWidget | int] = []
        for style, (name, purpose) in _STYLES.items():
            button = QRadioButton(name)
            button.setChecked(style is self._style)
            button.setAccessibleDescription(purpose)
            button.toggled.connect(partial(self._choose, style))
            label = Label(purpose, "small", "muted", wrap=True)
            label.setContentsMargins(_RADIO_INDENT, 0, 0, 0)
            items += [button, label, Space.M]
        back = Label("Each can be pasted back into Army Builder.", "small", "muted", wrap=True)
        panel = QWidget()
        panel.setLayout(column(*items, STRETCH, back, spacing=0))
        panel.setFixedWidth(_CHOICES_WIDTH)
        return panel

    def _choose(self, style: Style, is_chosen: bool) -> None:
        if is_chosen:
            self._style = style
            self._settings.remember(_SETTING, style.value)
            self._show()

    def _show(self) -> None:
        style, text = self._style, self._texts.get(self._style)
        self.copy_button.setEnabled(text is not None)
        if text is None:
            self.preview.clear()
            self.length.setText("Writing…")
            # A Report fills itself in on first use, so the thread gets one of its own.
            report = Report(self._report.roster, self._report.catalogue)
            run_task(self, lambda _: write_text(report, style), partial(self._keep, style))
            return
        self.preview.setPlainText(text)
        fits = len(text) <= DISCORD_LIMIT
        verdict = "fits" if fits else "is too long for"
        self.length.setText(f"{len(text):,} characters, which {verdict} one Discord message")
        self.length.set_tone("muted" if fits else "warning")

    def _keep(self, style: Style, text: str) -> None:
        self._texts[style] = text
        if style is self._style:
            self._show()

    def _save(self, save: Callable[[Style], object]) -> None:
        self.accept()
        save(self._style)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(text := self._texts[self._style])
        self.accept()
        self.copied.emit(text)
