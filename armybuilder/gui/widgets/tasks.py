"""Running slow work off the window's thread, with progress and a way to cancel."""

import gc
import threading
from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget
from shiboken6 import isValid

from armybuilder.files.errors import InputError, WriteError
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button
from armybuilder.gui.widgets.labels import Label
from armybuilder.gui.widgets.layouts import STRETCH, column, row
from armybuilder.gui.widgets.messages import show_error

_Result = TypeVar("_Result")

_QUIET_MS = 400
_STEPS = 1000

_running: set["Task"] = set()


class Task(QObject):
    """Work in progress. `progress` and `cancelled` are for the work to call."""

    progressed = Signal(object, object)
    finished = Signal()
    _ended = Signal()

    def __init__(
        self,
        owner: QWidget,
        work: Callable[["Task"], Any],
        done: Callable[[Any], object],
        failed: Callable[[Exception], object],
    ) -> None:
        super().__init__()
        self._owner, self._work, self._done, self._failed = owner, work, done, failed
        self._result: Any = None
        self._error: Exception | None = None
        self._cancel = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def start(self) -> None:
        # A collection set off by the work would destroy forgotten widgets on the wrong thread.
        gc.disable()
        _running.add(self)
        self._thread.start()

    def progress(self, done: int, total: int | None = None) -> None:
        self.progressed.emit(done, total)

    def cancelled(self) -> bool:
        return self._cancel.is_set()

    def cancel(self) -> None:
        """Whatever the work goes on to return or raise is dropped."""
        self._cancel.set()

    def _run(self) -> None:
        try:
            self._result = self._work(self)
        except Exception as error:
            self._error = error
        self._ended.emit()

    def _deliver(self) -> None:
        if self not in _running:
            return
        self._thread.join()
        _running.discard(self)
        if not _running:
            gc.enable()
        self.finished.emit()
        if self.cancelled() or not isValid(self._owner):
            return
        if self._error is None:
            self._done(self._result)
        elif isinstance(self._error, InputError | WriteError):
            self._failed(self._error)
        else:
            raise self._error


class _ProgressDialog(QDialog):
    """Appears only if the work takes long enough to notice."""

    def __init__(self, parent: QWidget, title: str, task: Task, cancellable: bool) -> None:
        super().__init__(parent)
        self.setWindowTitle("Army Builder")
        self.setMinimumWidth(380)
        self._bar = QProgressBar(maximum=0, textVisible=False)
        self._bar.setAccessibleName(title)
        self._bar.setFixedHeight(8)
        button = Button("Cancel" if cancellable else "Hide", self.reject)
        heading = Label(title, "heading", wrap=True)
        self.setLayout(
            column(heading, self._bar, row(STRETCH, button), spacing=Space.L, margins=Space.XL)
        )
        if cancellable:
            self.rejected.connect(task.cancel)
        self._delay = QTimer(self, singleShot=True, interval=_QUIET_MS)
        self._delay.timeout.connect(self.open)
        self._delay.start()
        task.progressed.connect(self._show_progress)
        task.finished.connect(self._finish)

    def _show_progress(self, done: int, total: int | None) -> None:
        if total:
            self._bar.setMaximum(_STEPS)
            self._bar.setValue(_STEPS * done // total)

    def _finish(self) -> None:
        self._delay.stop()
        self.accept()
        self.deleteLater()


def run_task(
    owner: QWidget,
    work: Callable[[Task], _Result],
    done: Callable[[_Result], object],
    *,
    title: str = "",
    failure: str = "That did not work",
    failed: Callable[[Exception], object] | None = None,
    cancellable: bool = True,
) -> Task:
    """Run `work` on a thread, then `done` on this one, unless cancelled or `owner` is gone.

    With a `title`, slow work shows a progress dialog. An InputError or WriteError goes to
    `failed`, or else is shown under the heading `failure`.
    """
    task = Task(owner, work, done, failed or (lambda error: show_error(owner, failure, error)))
    if title:
        _ProgressDialog(owner, title, task, cancellable)
    task.start()
    return task


def wait_for_tasks() -> None:
    """Block until all work has ended and been delivered, so that no export is cut short."""
    while _running:
        next(iter(_running))._deliver()
