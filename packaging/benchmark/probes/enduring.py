"""The window's memory with a list open, and after each thousand edits: ARMY EDITS"""

import sys

from armybuilder.gui.editor.page import Editor
from probes import finish, resident_memory
from probes.changes import some_edit
from probes.program import run_program, wait

_EDITS_TO_A_UNIT = 10
_EDITS_TO_A_PAUSE = 100


def probe(editor: Editor) -> None:
    document = editor.document
    wait(500)
    original, opened, after = document.report, resident_memory(), []
    for number in range(1, int(sys.argv[2]) + 1):
        # Each differs from the original by one edit, so that the list does not grow.
        while not document.apply("Edit", lambda _: some_edit(original)()):
            pass
        if number % _EDITS_TO_A_UNIT == 0:
            units = document.report.units
            editor.selected.select(units[number // _EDITS_TO_A_UNIT % len(units)].id)
            wait(0 if number % _EDITS_TO_A_PAUSE else 200)
        if number % 1000 == 0:
            after.append(resident_memory())
    finish(opened=opened, after=after)


run_program(sys.argv[1], probe)
