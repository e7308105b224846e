"""About, and the list of shortcuts."""

from PySide6.QtWidgets import QDialog, QHBoxLayout, QVBoxLayout, QWidget

from armybuilder import __version__
from armybuilder.app.commands import MENUS, PANES, Command, Menu, commands_in
from armybuilder.catalogue.catalogue import DataInfo
from armybuilder.gui import APP_NAME
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.commands import key_text
from armybuilder.gui.widgets.labels import IconLabel, Label
from armybuilder.gui.widgets.layouts import STRETCH, column, row
from armybuilder.present.wording import dotted

_NOTICE = (
    "An unofficial fan tool. It is not made, licensed or endorsed by Games Workshop, to whom "
    "The Horus Heresy and the names in it belong. Where it differs from the books, the books "
    "are right."
)
_LICENCES = "Free software under the MIT licence, built with Qt (LGPL) and FiraGO (OFL)."


class AboutDialog(QDialog):
    def __init__(self, data: DataInfo, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"About {APP_NAME}")
        self.setFixedWidth(520)
        version = Label(f"Version {__version__}", tone="muted")
        name = column(Label(APP_NAME, "display"), version, spacing=0)
        edition = f"version {data.version}" if data.version else ""
        sentences = filter(None, (data.credit, *data.notes))
        layout = column(
            row(IconLabel("app", size=56), name, spacing=Space.L),
            Space.S,
            Label(_NOTICE, wrap=True),
            Space.S,
            Label("Game data", "caption", "muted"),
            Label(dotted(data.name, edition, data.hash[:8]), "strong", wrap=True),
            *(Label(sentence, wrap=True) for sentence in sentences),
            Space.S,
            Label(_LICENCES, "small", "muted", wrap=True),
            row(STRETCH, Button("Close", self.accept, kind="primary")),
            margins=Space.XL,
        )
        self.setLayout(layout)
        self.resize(self.width(), layout.heightForWidth(520))


class ShortcutsDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Keyboard shortcuts")
        file, edit, view, *others = (_keys(menu) for menu in MENUS if _keyed(menu))
        adding, army, *panes = map(_keys, PANES)
        # The first three menus are long, and the rest fit under them.
        sides = (file, *others, *panes), (edit, adding), (view, army)
        grid = row(*(column(*side, STRETCH, spacing=Space.L) for side in sides), spacing=40)
        close = row(STRETCH, Button("Close", self.accept, kind="primary"))
        title = Label("Keyboard shortcuts", "title")
        self.setLayout(column(title, grid, close, spacing=Space.L, margins=Space.XL))


def _keyed(menu: Menu) -> list[Command]:
    return [command for command in commands_in(menu) if command.keys]


def _keys(menu: Menu) -> QVBoxLayout:
    def line(command: Command) -> QHBoxLayout:
        keys = Label(key_text(command), tone="muted", figures=True)
        return row(Label(command.name), STRETCH, keys, spacing=Space.L)

    heading = Label(menu.text.replace("&", ""), "caption", "accent")
    return column(heading, *map(line, _keyed(menu)), spacing=6)
