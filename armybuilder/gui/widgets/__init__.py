"""Small parts that every screen is built from."""

from armybuilder.gui.widgets.buttons import Button, IconButton
from armybuilder.gui.widgets.labels import ElidedLabel, IconLabel, Label, plain_tooltip
from armybuilder.gui.widgets.layouts import STRETCH, Card, Divider, column, row
from armybuilder.gui.widgets.messages import MessageDialog, ask, show_error
from armybuilder.gui.widgets.tasks import Task, run_task, wait_for_tasks

__all__ = [
    "STRETCH",
    "Button",
    "Card",
    "Divider",
    "ElidedLabel",
    "IconButton",
    "IconLabel",
    "Label",
    "MessageDialog",
    "Task",
    "ask",
    "column",
    "plain_tooltip",
    "row",
    "run_task",
    "show_error",
    "wait_for_tasks",
]
