"""Collects garbage between clicks rather than in the middle of one.

Each Report is thousands of objects in cycles, so Python's own timing stalls every few edits.
"""

import gc

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QGuiApplication

from armybuilder.gui.widgets.painting import after_paint

_INTERVAL_MS = 400
_WORTH_COLLECTING = 1000
_PASSES_PER_OLDER_PASS = 2
# A full pass takes as long as three clicks on community data, so it waits for a pause.
_MOST_PASSES_WHILE_BUSY = 4
# Python's own collector remains as a backstop for long stretches without the event loop.
_BACKSTOP = 200_000


def collect_between_events(owner: QObject) -> None:
    # What the start has loaded is there for good, so no pass need look through it.
    gc.freeze()
    gc.set_threshold(_BACKSTOP)
    timer = QTimer(owner, interval=_INTERVAL_MS)
    timer.timeout.connect(lambda: after_paint(owner, _collect))
    timer.start()


def _collect() -> None:
    # The collector is switched off while a worker thread runs, and a held button is about to act.
    if not gc.isenabled() or QGuiApplication.mouseButtons():
        return
    young, young_passes, middle_passes = gc.get_count()
    is_busy = young > _WORTH_COLLECTING
    if middle_passes > (_MOST_PASSES_WHILE_BUSY if is_busy else _PASSES_PER_OLDER_PASS):
        gc.collect()
    elif is_busy:
        gc.collect(int(young_passes > _PASSES_PER_OLDER_PASS))
