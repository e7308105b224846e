"""The table of commands as the window's menus and keys."""

from collections.abc import Callable, Collection, Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QMenu

from armybuilder.app.commands import COMMANDS, MENUS, Command, Menu, Need
from armybuilder.gui.widgets.commands import key_text, keys_of
from armybuilder.gui.widgets.menus import literal


class Actions:
    def __init__(self, window: QMainWindow, run: Callable[[str], object]) -> None:
        self._window, self._run = window, run
        self.by_id = {command.id: self._action(command) for command in COMMANDS.values()}
        self.menus: dict[Menu, QMenu] = {}
        window.addActions(list(self.by_id.values()))
        for menu in MENUS:
            window.menuBar().addMenu(self._menu(menu))

    def refresh(self, met: Collection[Need], objects: Mapping[str, str]) -> None:
        """`objects` say what a command would act on, as in "Undo add Levy Troop"."""
        for command in COMMANDS.values():
            self.by_id[command.id].setEnabled(command.needs is Need.NOTHING or command.needs in met)
        for command_id, words in objects.items():
            self.by_id[command_id].setText(f"{COMMANDS[command_id].text} {literal(words)}".strip())

    def applicable(self) -> list[Command]:
        return [command for command in COMMANDS.values() if self.by_id[command.id].isEnabled()]

    def _action(self, command: Command) -> QAction:
        action = QAction(command.text, self._window)
        action.setObjectName(command.id)
        if command.in_pane:
            action.setText(f"{command.text}\t{key_text(command)}")
        else:
            action.setShortcuts(keys_of(command))
        action.triggered.connect(lambda: self._run(command.id))
        return action

    def _menu(self, menu: Menu) -> QMenu:
        made = self.menus[menu] = QMenu(menu.text, self._window)
        for item in menu.items:
            if item is None:
                made.addSeparator()
            elif isinstance(item, Menu):
                made.addMenu(self._menu(item))
            else:
                made.addAction(self.by_id[item.id])
        return made
