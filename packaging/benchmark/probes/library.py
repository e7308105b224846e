"""How long a library of many lists takes to show, at first and again: ARMY COUNT"""

import sys
from collections.abc import Callable
from pathlib import Path
from time import perf_counter

from armybuilder.files.folders import user_folder
from armybuilder.files.writing import make_folder
from armybuilder.gui.editor.page import Editor
from armybuilder.gui.shell.shell import Shell
from armybuilder.gui.widgets.tasks import wait_for_tasks
from probes import finish, resident_memory
from probes.program import repaint, run_program, wait

_VISITS = 5


def probe(editor: Editor) -> None:
    shell, count = editor.window().findChild(Shell), int(sys.argv[2])
    assert shell
    army, folder = Path(sys.argv[1]).read_bytes(), make_folder(user_folder("lists"))
    for number in range(count):
        (folder / f"{number}.army").write_bytes(army)
    rows, commands = shell.library.pane.list, shell.commands.by_id

    def until(ready: Callable[[], bool]) -> float:
        while not ready():
            wait(1)
        repaint()
        return perf_counter() - began

    wait(1000)
    began = perf_counter()
    commands["library"].trigger()
    names = until(lambda: len(rows.rows) > count)
    verdicts = until(lambda: "to check" not in rows.rows[0].spoken)
    again = []
    for _ in range(_VISITS):
        commands["next tab"].trigger()
        wait(300)
        began = perf_counter()
        commands["library"].trigger()
        # Until every file has been looked at again, not merely until the old rows are painted.
        wait_for_tasks()
        again.append(until(lambda: True))
    finish(names=names, verdicts=verdicts, again=again, memory=resident_memory())


run_program(sys.argv[1], probe)
