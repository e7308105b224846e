"""A dialog that lists things, with buttons that act on the selected one."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.labels import Label
from armybuilder.gui.widgets.layouts import STRETCH, column, list_card, row
from armybuilder.gui.widgets.rows.view import RowList
from armybuilder.present.rows import Row, remark


class ListDialog(QDialog):
    """Enter or a double click presses the last of the buttons."""

    def __init__(self, parent: QWidget, title: str, intro: str, *buttons: Button) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.buttons = {button.text(): button for button in buttons}
        self.list = RowList(title, keeps_selection=True)
        self.list.enter_pressed.connect(buttons[-1].click)
        self.list.double_clicked.connect(buttons[-1].click)
        card = list_card(self.list)
        self.setLayout(
            column(
                Label(title, "title"),
                Label(intro, tone="muted", wrap=True),
                card,
                row(STRETCH, Button("Close", self.reject), *buttons),
                spacing=Space.M,
                margins=Space.XL,
                grow=card,
            )
        )
        self.resize(600, 440)
        self.list.setFocus()

    def show_rows(self, rows: Sequence[Row], otherwise: str) -> None:
        self.list.set_rows(rows or [remark(otherwise)])
        self.list.set_current(rows[0].key if rows else None)
        for button in self.buttons.values():
            button.setEnabled(bool(rows))
