"""Sets the list in front against another: one that is open, or any file."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from armybuilder.app.document import Document
from armybuilder.app.opening import open_list
from armybuilder.engine import Report
from armybuilder.gui.dialogs.files import ask_to_open
from armybuilder.gui.difference import DifferenceDialog
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.list_dialog import ListDialog
from armybuilder.gui.widgets.tasks import run_task
from armybuilder.present.comparing.difference import Difference, difference
from armybuilder.present.comparing.snapshot import snapshot_of
from armybuilder.present.rows import Cell, Row
from armybuilder.present.wording import brief, points
from armybuilder.storage.settings import Settings


def show_difference(
    parent: QWidget, name: str, before: Callable[[], Report], after: Document
) -> None:
    """From the list called `name`, which is read off the window's thread, to an open one."""
    report, intro = after.report, f"From {name} to “{brief(after.title)}” as it is now."

    def show(found: Difference) -> None:
        DifferenceDialog(parent, "What changed", intro, found).open()

    run_task(
        parent,
        lambda _: difference(snapshot_of(before()), snapshot_of(report)),
        show,
        title="Comparing",
        failure="The lists were not compared",
    )


def compare_with_another(
    parent: QWidget, settings: Settings, document: Document, others: Sequence[Document]
) -> None:
    def with_file(paths: list[Path]) -> None:
        show_difference(parent, paths[0].name, lambda: open_list(paths[0]).report, document)

    def browse() -> None:
        ask_to_open(parent, settings, with_file, "Compare with a list")

    def with_open_list() -> None:
        if row := dialog.list.current:
            dialog.accept()
            show_difference(parent, f"“{brief(row.text)}”", lambda: row.value, document)

    if not others:
        browse()
        return
    buttons = (Button("A file…", browse), Button("Compare", with_open_list, kind="primary"))
    intro = f"Choose the list to set against “{brief(document.title)}”."
    dialog = ListDialog(parent, "Compare with another list", intro, *buttons)
    buttons[0].clicked.connect(dialog.accept)
    rows = [
        Row(
            at,
            each.title,
            each.report.verdict,
            cells=(Cell(points(each.report.points)),),
            value=each.report,
        )
        for at, each in enumerate(others)
    ]
    dialog.show_rows(rows, "")
    dialog.open()
