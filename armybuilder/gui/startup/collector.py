"""Collects garbage between clicks rather than in the middle of one.

Each Report is thousands of objects in cycles, so Python's own timing stalls every few edits.
"""

import gc

from PySide6.QtCore import QObject, QTimer

_INTERVAL_MS = 400
_WORTH_COLLECTING = 1000
_PASSES_PER_OLDER_PASS = 2
# Python's own collector remains as a backstop for long stretches without the event loop.
_BACKSTOP = 200_000


def collect_between_events(owner: QObject) -> None:
    # What the start has loaded is there for good, so no pass need look through it.
    gc.freeze()
    gc.set_threshold(_BACKSTOP)
    timer = QTimer(owner, interval=_INTERVAL_MS)
    timer.timeout.connect(_collect)
    timer.start()


def _collect() -> None:
    young, *passes = gc.get_count()
    # The collector is switched off while a worker thread runs.
    if young > _WORTH_COLLECTING and gc.isenabled():
        due = (age for age, count in enumerate(passes, 1) if count > _PASSES_PER_OLDER_PASS)
        gc.collect(max(due, default=0))
