"""Work that no click should wait for, done in slices between events."""

from collections.abc import Callable, Iterator
from math import inf
from time import perf_counter

from PySide6.QtCore import QObject, QTimer

_SLICE_SECONDS = 0.003


class SpareTime(QObject):
    """Steps through a generator after a delay, and again after that delay while `is_busy`."""

    def __init__(self, owner: QObject, delay_ms: int, is_busy: Callable[[], object] = bool) -> None:
        super().__init__(owner)
        self._delay_ms, self._is_busy = delay_ms, is_busy
        self._steps: Iterator[object] = iter(())
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._go_on)

    def start(self, steps: Iterator[object]) -> None:
        """In place of any that are left."""
        self._steps = steps
        self._timer.start(self._delay_ms)

    def stop(self) -> None:
        self._steps = iter(())
        self._timer.stop()

    def finish(self) -> None:
        self._work_for(inf)

    def _go_on(self) -> None:
        if self._is_busy():
            self._timer.start(self._delay_ms)
        else:
            self._work_for(_SLICE_SECONDS)

    def _work_for(self, seconds: float) -> None:
        end = perf_counter() + seconds
        for _ in self._steps:
            if perf_counter() > end:
                self._timer.start(0)
                return
