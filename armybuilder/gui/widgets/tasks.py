"""Running slow work off the window's thread, with progress and a way to cancel."""

import gc
import threading
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QProgressDialog, QWidget
from shiboken6 import isValid

from armybuilder.files.errors import InputError, WriteError
from armybuilder.gui import APP_NAME
from armybuilder.gui.widgets.labels import Label
from armybuilder.gui.widgets.messages import show_error

_Result = TypeVar("_Result")

_QUIET_MS = 400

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


def _show_progress(owner: QWidget, title: str, task: Task, cancellable: bool) -> None:
    """Only if the work takes long enough to notice."""

    def show() -> None:
        if task not in _running or task.cancelled():
            return
        dialog = QProgressDialog("", "Cancel" if cancellable else "Hide", 0, 0, owner)
        dialog.setWindowTitle(APP_NAME)
        dialog.setLabel(Label(title, "heading", wrap=True))
        dialog.setMinimumWidth(380)
        # The dialog's own `setValue` would run the event loop from inside this one.
        dialog.setBar(bar := QProgressBar(maximum=0))
        task.progressed.connect(partial(_advance, bar))
        if cancellable:
            dialog.canceled.connect(task.cancel)
            dialog.rejected.connect(task.cancel)
        task.finished.connect(dialog.accept)
        task.finished.connect(dialog.deleteLater)
        dialog.open()

    QTimer.singleShot(_QUIET_MS, owner, show)


def _advance(bar: QProgressBar, done: int, total: int | None) -> None:
    if total and isValid(bar):
        bar.setMaximum(100)
        bar.setValue(100 * done // total)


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
        _show_progress(owner, title, task, cancellable)
    task.start()
    return task


def wait_for_tasks() -> None:
    """Block until all work has ended and been delivered, so that no export is cut short."""
    while _running:
        next(iter(_running))._deliver()


def collect_garbage() -> None:
    """Python's own collector is off while a task runs. A little at a time spares a long pause."""
    gc.collect(1)
