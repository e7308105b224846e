from PySide6.QtCore import Qt


def shown(qtbot, dialog):
    qtbot.addWidget(dialog)
    dialog.show()
    return settled(qtbot, dialog)


def settled(qtbot, dialog):
    qtbot.waitUntil(lambda: not dialog.activity.busy, timeout=30_000)
    return dialog


def click(qtbot, button):
    assert button.isEnabled()
    qtbot.mouseClick(button, Qt.MouseButton.LeftButton)


def press(qtbot, dialog, button):
    """Clicks, waits for the work to end, and gives what the dialog then says."""
    click(qtbot, button)
    return settled(qtbot, dialog).activity.label.text()


def rows(table):
    items = map(table.topLevelItem, range(table.topLevelItemCount()))
    return [[item.text(column) for column in range(table.columnCount())] for item in items]
