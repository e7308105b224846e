"""The tabs, and the commonest commands beside them."""

from collections.abc import Collection, Mapping

from PySide6.QtWidgets import QFrame, QTabBar

from armybuilder.app.commands import COMMANDS, Need
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.commands import CommandButton, tooltip
from armybuilder.gui.widgets.layouts import STRETCH, row


class TopBar(QFrame):
    def __init__(self, tabs: QTabBar) -> None:
        super().__init__()
        self.buttons = {
            "new": CommandButton("new", "quiet", ""),
            "undo": CommandButton("undo", "quiet", ""),
            "redo": CommandButton("redo", "quiet", ""),
            "palette": CommandButton("palette", "quiet", "Find"),
            "reference": CommandButton("reference", "quiet"),
            "read": CommandButton("read", "quiet", "Read"),
            "save": CommandButton("save"),
            "print": CommandButton("print", "primary", COMMANDS["print"].name),
        }
        new, *others = self.buttons.values()
        margins = Space.M, 0, Space.M, 0
        self.setLayout(row(tabs, new, STRETCH, *others, spacing=Space.XS, margins=margins))

    def refresh(self, met: Collection[Need], objects: Mapping[str, str]) -> None:
        for command_id, button in self.buttons.items():
            command = COMMANDS[command_id]
            always = command.needs is Need.NOTHING
            button.setVisible(always or Need.LIST in met)
            button.setEnabled(always or command.needs in met)
            if command_id in objects:
                button.setToolTip(tooltip(command, f"{command.name} {objects[command_id]}".strip()))
