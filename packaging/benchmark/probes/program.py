"""Starts the real program on a list, and hands over to a probe once that is on the screen."""

import os
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication

from armybuilder.__main__ import main

if TYPE_CHECKING:
    from armybuilder.gui.editor.page import Editor
    from armybuilder.gui.shell.frame import MainWindow

marks: dict[str, float] = {}


# What each paint must hold to earn its mark.
_STAGES: dict[str, Callable[["Editor"], object]] = {
    "shown": lambda editor: editor.army.view.rows,
    "sheet": lambda editor: "sheet" in vars(editor.detail) and editor.detail.sheet.unit_id,
    "offers": lambda editor: editor.adding.list.rows,
}


class _Watcher(QObject):
    """Notes when the first paint, and the first with each part of a list, reach the screen."""

    def __init__(self, window: "MainWindow", probe: Callable[["Editor"], None]) -> None:
        super().__init__(window)
        self._window, self._probe = window, probe
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint and "painted" not in marks:
            QTimer.singleShot(0, self, lambda: marks.setdefault("painted", time.time()))
        elif event.type() == QEvent.Type.UpdateRequest:
            tabs = getattr(self._window.centralWidget(), "tabs", None)
            if tabs and (tab := tabs.current_list) and tab.isVisible():
                self._window.event(event)
                self._mark(tab.editor)
                return True
        return False

    def _mark(self, editor: "Editor") -> None:
        for stage, is_reached in _STAGES.items():
            if stage not in marks and is_reached(editor):
                marks[stage] = time.time()
        if marks.keys() >= _STAGES.keys():
            self._window.removeEventFilter(self)
            QTimer.singleShot(0, self, partial(self._probe, editor))


def run_program(army: str, probe: Callable[["Editor"], None]) -> None:
    event_loop = QApplication.exec

    def watched_loop(app: QApplication) -> int:
        from armybuilder.gui.shell.frame import MainWindow

        sys.excepthook = _fail
        _Watcher(next(w for w in app.topLevelWidgets() if isinstance(w, MainWindow)), probe)
        return event_loop()

    setattr(QApplication, "exec", watched_loop)  # noqa: B010 (a method, to a type checker)
    main([army])


def wait(milliseconds: int) -> float:
    """Lets the program run. Returns when the wait was due to end, which work may have delayed."""
    due = time.perf_counter() + milliseconds / 1000
    # The main loop would do this, but an inner one does not.
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    loop = QEventLoop()
    timer = QTimer(singleShot=True, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(loop.quit)
    timer.start(milliseconds)
    loop.exec()
    return due


def repaint() -> None:
    """Delivers the layouts and then the repaints that are pending."""
    for _ in range(2):
        QApplication.sendPostedEvents()


def _fail(*error: object) -> None:
    sys.__excepthook__(*error)  # type: ignore[arg-type]
    os._exit(1)
