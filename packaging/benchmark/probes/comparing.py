"""The time from a change of target to the repainted comparison: ARMY"""

import sys
from time import perf_counter

from armybuilder.engine import ChoiceGroup, walk_controls
from armybuilder.gui.editor.page import Editor
from armybuilder.gui.odds import can_compare
from armybuilder.gui.odds.compare_dialog import CompareDialog
from probes import finish
from probes.program import repaint, run_program, wait


def probe(editor: Editor) -> None:
    report = editor.document.report
    unit = max(report.units, key=lambda unit: unit.model_count)
    groups = (c for c in walk_controls(report.sheet(unit.id)) if isinstance(c, ChoiceGroup))
    weapons = max((g for g in groups if can_compare(report, g)), key=lambda g: len(g.choices))
    dialog = CompareDialog(report, unit.id, weapons, editor)
    dialog.open()
    targets, times = dialog.panel.target.targets, []
    for step in range(1, targets.count() + 1):
        due = wait(200)
        targets.setCurrentIndex(step % targets.count())
        repaint()
        times.append(perf_counter() - due)
    finish(times=times, profiles=dialog.ranking.topLevelItemCount())


run_program(sys.argv[1], probe)
