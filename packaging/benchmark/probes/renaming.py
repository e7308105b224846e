"""The time from each key typed in a name to the repainted window: ARMY COPIES"""

import sys
from time import perf_counter

from PySide6.QtTest import QTest

from armybuilder.engine import edits
from armybuilder.gui.editor.page import Editor
from probes import finish
from probes.program import repaint, run_program, wait

_NAME = "The Ninth Deep Clans"
_BETWEEN_KEYS_MS = 150


def probe(editor: Editor) -> None:
    document = editor.document
    roster = document.roster
    for detachment in document.report.detachments * (int(sys.argv[2]) - 1):
        assert detachment.id
        roster = edits.duplicate(roster, document.catalogue, detachment.id)
    document.apply("Enlarge", lambda _: roster)
    keys, pauses = [], []
    for field in (editor.header.name, editor.detail.sheet.header.name):
        field.setFocus()
        wait(1500)
        for letter in _NAME:
            due = wait(_BETWEEN_KEYS_MS)
            QTest.keyClick(field, letter)
            repaint()
            keys.append(perf_counter() - due)
        began = perf_counter()
        document.apply_typed()
        repaint()
        pauses.append(perf_counter() - began)
    finish(keys=keys, pause=max(pauses))


if __name__ == "__main__":
    run_program(sys.argv[1], probe)
