"""Buttons and context menus for the table of commands. A pane names a command by its id."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from armybuilder.app.commands import COMMANDS, ROW_COMMANDS, Command
from armybuilder.gui.widgets.buttons import Button, ButtonKind
from armybuilder.gui.widgets.labels import plain_tooltip
from armybuilder.gui.widgets.menus import pop_up_menu


def keys_of(command: Command) -> list[QKeySequence]:
    keys: list[QKeySequence] = []
    for word in command.keys.split():
        usual = getattr(QKeySequence.StandardKey, word, None)
        keys += QKeySequence.keyBindings(usual) if usual else [QKeySequence(word)]
    return list({key.toString(): key for key in keys}.values())


def key_text(command: Command) -> str:
    native = QKeySequence.SequenceFormat.NativeText
    return next((key.toString(native) for key in keys_of(command)), "")


def with_key(command: Command) -> str:
    """For a menu that shows a key without taking it."""
    return f"{command.text}\t{key_text(command)}".strip()


def tooltip(command: Command, name: str = "") -> str:
    keys = key_text(command)
    return plain_tooltip((name or command.name) + (f" ({keys})" if keys else ""))


def run_command(widget: QWidget, command_id: str) -> None:
    for action in _actions(widget, [command_id]):
        action.trigger()


def pop_up_commands(widget: QWidget, at: QPoint, command_ids: Iterable[str]) -> None:
    """Those that do not apply are left out."""
    if actions := _actions(widget, command_ids):
        menu = QMenu(widget)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions(actions)
        menu.popup(at)


def pop_up_row_commands(
    widget: QWidget, at: QPoint, command_ids: Iterable[str], run: Callable[[str], object]
) -> None:
    commands = (ROW_COMMANDS[each] for each in command_ids)
    pop_up_menu(widget, at, ((with_key(each), partial(run, each.id)) for each in commands))


class CommandButton(Button):
    def __init__(self, command_id: str, kind: ButtonKind = "normal", text: str | None = None):
        command = COMMANDS[command_id]
        super().__init__(command.label if text is None else text, kind=kind, icon=command.icon)
        self.setAccessibleName(command.name)
        self.setToolTip(tooltip(command))
        self.clicked.connect(lambda: run_command(self, command_id))


def _actions(widget: QWidget, command_ids: Iterable[str]) -> list[QAction]:
    enabled = {a.objectName(): a for a in widget.window().actions() if a.isEnabled()}
    return [enabled[each] for each in command_ids if each in enabled]
