"""The time from pressing Compare to a full, repainted grid: ARMY"""

import sys
from time import perf_counter

from armybuilder.engine import ChoiceGroup, walk_controls
from armybuilder.gui.editor.page import Editor
from armybuilder.gui.odds.compare_dialog import CompareDialog
from armybuilder.odds.army.choices import is_weapon_choice
from probes import finish
from probes.program import repaint, run_program, wait


def probe(editor: Editor) -> None:
    report = editor.document.report
    unit = max(report.units, key=lambda unit: unit.model_count)
    groups = (c for c in walk_controls(report.sheet(unit.id)) if isinstance(c, ChoiceGroup))
    weapons = max(filter(is_weapon_choice, groups), key=lambda group: len(group.choices))
    due = wait(200)
    dialog = CompareDialog(report, unit.id, weapons, editor)
    dialog.open()
    while dialog.filling.busy:
        wait(2)
    repaint()
    grid = dialog.grid
    finish(time=perf_counter() - due, weapons=grid.rowCount(), targets=grid.columnCount())


run_program(sys.argv[1], probe)
