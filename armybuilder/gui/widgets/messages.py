"""Telling the player of a failure, and asking a question. Neither blocks the caller."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.labels import IconLabel, Label
from armybuilder.gui.widgets.layouts import STRETCH, column, row
from armybuilder.present.tones import Tone

Answers = Mapping[str, Callable[[], object] | None]

_LONGEST_LABEL = 700
_MOST_LINES = 10
_TEXT_WIDTH = 420


class MessageDialog(QDialog):
    """The first answer is the default; Escape gives none."""

    def __init__(
        self,
        parent: QWidget | None,
        title: str,
        text: str,
        answers: Answers,
        icon: str = "info",
        tone: Tone = "accent",
    ) -> None:
        super().__init__(parent)
        self.title, self.text = title, text
        self.setWindowTitle("Army Builder")
        self.setAccessibleName(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.buttons = {
            name: Button(name, partial(self._answer, action), kind="normal" if place else "primary")
            for place, (name, action) in enumerate(answers.items())
        }
        words = column(Label(title, "heading", wrap=True), self._body(text))
        top = row(column(IconLabel(icon, tone, 24), STRETCH), words, spacing=Space.M, grow=words)
        buttons = row(STRETCH, *reversed(self.buttons.values()))
        self.setLayout(column(top, buttons, spacing=Space.XL, margins=Space.XL, grow=top))
        default = next(iter(self.buttons.values()))
        default.setDefault(True)
        default.setFocus()
        for button in self.buttons.values():
            button.setAutoDefault(True)

    @staticmethod
    def _body(text: str) -> QWidget:
        if len(text) > _LONGEST_LABEL or text.count("\n") > _MOST_LINES:
            box = QPlainTextEdit(readOnly=True)
            box.setPlainText(text)
            box.setAccessibleName("Details")
            box.setMinimumSize(560, 260)
            return box
        label = Label(text, wrap=True)
        label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        label.setMinimumWidth(_TEXT_WIDTH)
        return label

    def _answer(self, action: Callable[[], object] | None) -> None:
        self.accept()
        if action:
            action()


def show_error(parent: QWidget | None, title: str, error: object) -> MessageDialog:
    """`title` says what could not be done, and `error` why."""
    dialog = MessageDialog(parent, title, str(error), {"OK": None}, "error", "danger")
    dialog.open()
    return dialog


def ask(parent: QWidget | None, title: str, text: str, answers: Answers) -> MessageDialog:
    """`answers` maps each button's text to what it does."""
    dialog = MessageDialog(parent, title, text, answers)
    dialog.open()
    return dialog
