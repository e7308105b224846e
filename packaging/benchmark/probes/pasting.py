"""In the running program, from asking for a list to seeing its army: ARMY FILE

FILE is opened if it is an .army file, and otherwise pasted. It is the first of its kind that the
program has met, so the text reader is still to load.
"""

import sys
from pathlib import Path
from time import perf_counter

from PySide6.QtWidgets import QApplication, QWidget

from armybuilder.gui.widgets.commands import run_command
from armybuilder.gui.widgets.tasks import wait_for_tasks
from probes import finish
from probes.program import repaint, run_program, wait


def measure(editor: QWidget) -> None:
    file = Path(sys.argv[2])
    QApplication.clipboard().setText(file.read_text("utf-8"))
    wait(1000)
    began = perf_counter()
    if file.suffix == ".army":
        editor.window().files_given.emit([file])  # type: ignore[attr-defined]
    else:
        run_command(editor, "paste text")
    wait_for_tasks()
    wait(0)
    repaint()
    finish(time=perf_counter() - began)


run_program(sys.argv[1], measure)
