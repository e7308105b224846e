"""Reads and clicks the grid of an odds dialog by its headings."""

from PySide6.QtCore import Qt

from armybuilder.gui.widgets.tasks import wait_for_tasks


def rows(dialog):
    return [dialog.grid.verticalHeaderItem(n).text() for n in range(dialog.grid.rowCount())]


def columns(dialog):
    return [dialog.grid.horizontalHeaderItem(n).toolTip() for n in range(dialog.grid.columnCount())]


def _item(dialog, attacker, target):
    wait_for_tasks()
    row = next(n for n, name in enumerate(rows(dialog)) if attacker in name)
    column = next(n for n, name in enumerate(columns(dialog)) if target in name)
    return dialog.grid.item(row, column)


def cell(dialog, attacker, target):
    return _item(dialog, attacker, target).text()


def select(qtbot, dialog, attacker, target):
    item = _item(dialog, attacker, target)
    dialog.grid.scrollToItem(item)
    middle = dialog.grid.visualItemRect(item).center()
    qtbot.mouseClick(dialog.grid.viewport(), Qt.MouseButton.LeftButton, pos=middle)
