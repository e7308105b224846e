"""The window's memory with a list open, and after each thousand edits: ARMY EDITS"""

import sys

from armybuilder.app.document import Document
from armybuilder.gui.editor.page import Editor
from armybuilder.storage.journal import Journal
from probes import finish, resident_memory
from probes.changes import some_edit
from probes.program import run_program, wait

# Showing every one would take many minutes.
_EDITS_TO_A_SHOWING = 5
_EDITS_TO_A_UNIT = 25


def probe(editor: Editor) -> None:
    wait(1000)
    original, opened, after = editor.document.report, resident_memory(), []
    edited = Document(original.roster, original.catalogue, Journal())
    for number in range(1, int(sys.argv[2]) + 1):
        # Each differs from the original by one edit, so that the list does not grow.
        while not edited.apply("Edit", lambda _: some_edit(original)()):
            pass
        if number % _EDITS_TO_A_SHOWING == 0:
            editor.document.apply("Edit", lambda _: edited.roster)
            wait(0)
        if number % _EDITS_TO_A_UNIT == 0:
            units = edited.report.units
            editor.selected.select(units[number // _EDITS_TO_A_UNIT % len(units)].id)
        if number % 1000 == 0:
            after.append(resident_memory())
    finish(opened=opened, after=after)


run_program(sys.argv[1], probe)
