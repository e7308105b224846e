"""Results that are worked out off the window's thread, and shown as each arrives."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from armybuilder.gui.widgets.tasks import Task, collect_garbage, run_task

_Item = TypeVar("_Item")


class Filling(Generic[_Item]):
    """`arrived` is called with the place of each new one of `items`."""

    def __init__(self, owner: QWidget, arrived: Callable[[int], object]) -> None:
        self.items: list[_Item] = []
        self._owner = owner
        self._arrived = arrived
        self._task: Task | None = None

    @property
    def busy(self) -> bool:
        return self._task is not None

    def start(self, work: Iterable[_Item]) -> None:
        """Drops the results so far. `work` must be lazy, and touch only plain values."""
        self.stop()
        found: list[_Item] = []
        shown: list[_Item] = []
        self.items = shown

        def run(task: Task) -> None:
            for item in work:
                if task.cancelled() or not isValid(self._owner):
                    return
                found.append(item)
                task.progress(len(found))

        def catch_up(*_: object) -> None:
            while self._task is task and isValid(self._owner) and len(shown) < len(found):
                shown.append(found[len(shown)])
                self._arrived(len(shown) - 1)
            collect_garbage()

        def finish(_: None) -> None:
            catch_up()
            if self._task is task:
                self._task = None

        self._task = task = run_task(self._owner, run, finish)
        task.progressed.connect(catch_up, Qt.ConnectionType.QueuedConnection)

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None
