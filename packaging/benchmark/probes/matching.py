"""A list's units against their like, both ways, while the window keeps running: ARMY"""

import sys
from dataclasses import replace
from itertools import cycle, islice
from time import perf_counter

from armybuilder.gui.editor.page import Editor
from armybuilder.gui.odds.matchup_dialog import MatchupDialog
from armybuilder.odds.loading import bundled_rulebook
from armybuilder.present.odds.matchup import army_of
from probes import finish
from probes.program import repaint, run_program, wait

_UNITS = 20


def probe(editor: Editor) -> None:
    report = editor.document.report
    began = wait(200)
    dialog = MatchupDialog(report, editor)
    dialog.open()
    army = army_of(report, bundled_rulebook())
    dialog.mine = dialog.opponent.army = replace(
        army, units=tuple(islice(cycle(army.units), _UNITS))
    )
    dialog.opponent.changed.emit()
    first, pause = 0.0, 0.0
    while dialog.filling.busy:
        due = wait(10)
        if first:
            pause = max(pause, perf_counter() - due)
        if dialog.filling.items and not first:
            first = perf_counter() - began
    repaint()
    finish(time=perf_counter() - began, first=first, pause=pause, units=dialog.grid.rowCount())


run_program(sys.argv[1], probe)
