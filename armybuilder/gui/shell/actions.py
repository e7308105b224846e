"""The table of commands as the window's menus and keys."""

from collections.abc import Callable, Collection, Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QMenu

from armybuilder.app.commands import COMMANDS, MENUS, Command, Menu, Need
from armybuilder.gui.widgets.commands import keys_of, with_key
from armybuilder.gui.widgets.menus import literal


class Actions:
    """Only the menus' titles are made at once, since the first list need not wait for the rest."""

    def __init__(self, window: QMainWindow, run: Callable[[str], object]) -> None:
        self._window, self._run = window, run
        self.by_id: dict[str, QAction] = {}
        self.menus = {menu: QMenu(menu.text, window) for menu in MENUS}
        for made in self.menus.values():
            window.menuBar().addMenu(made)

    def fill(self) -> None:
        self.by_id.update({command.id: self._action(command) for command in COMMANDS.values()})
        self._window.addActions(list(self.by_id.values()))
        for menu in MENUS:
            self._fill_menu(menu)

    def refresh(self, met: Collection[Need], objects: Mapping[str, str]) -> None:
        """`objects` say what a command would act on, as in "Undo add Levy Troop"."""
        for command_id, action in self.by_id.items():
            command = COMMANDS[command_id]
            action.setEnabled(command.needs is Need.NOTHING or command.needs in met)
            if command_id in objects:
                action.setText(f"{command.text} {literal(objects[command_id])}".strip())

    def applicable(self) -> list[Command]:
        return [command for command in COMMANDS.values() if self.by_id[command.id].isEnabled()]

    def _action(self, command: Command) -> QAction:
        action = QAction(command.text, self._window)
        action.setObjectName(command.id)
        if command.in_pane:
            action.setText(with_key(command))
        else:
            action.setShortcuts(keys_of(command))
        action.triggered.connect(lambda: self._run(command.id))
        return action

    def _fill_menu(self, menu: Menu) -> None:
        made = self.menus[menu]
        for item in menu.items:
            if item is None:
                made.addSeparator()
            elif isinstance(item, Menu):
                self.menus[item] = made.addMenu(item.text)
                self._fill_menu(item)
            else:
                made.addAction(self.by_id[item.id])
