"""Starts the application: the window is painted before the engine is imported."""

import signal
import sys
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from armybuilder import __version__
from armybuilder.gui import APP_NAME, theme
from armybuilder.gui.look import text_size
from armybuilder.gui.shell.frame import MainWindow
from armybuilder.gui.startup.collector import collect_between_events
from armybuilder.gui.startup.crashes import CrashHook
from armybuilder.gui.startup.one_window import OneWindow
from armybuilder.storage.settings import Settings

# Beside a busy worker, the window waits this long for the interpreter after every call into Qt.
# At Python's usual 5 ms, one repaint takes a third of a second.
_THREAD_SWITCH_SECONDS = 0.0001
_LATEST_LISTEN_MS = 3000


class _FileOpener(QObject):
    """macOS sends a double-clicked file as an event rather than as an argument."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._window.files_given.emit([Path(event.file())])
        return False


def launch(paths: Sequence[Path]) -> int:
    # Ctrl+C in a terminal ends the app at once; unsaved lists are in the journal.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
    settings = Settings()
    text_size.request(settings)
    app = QApplication(theme.ARGUMENTS)
    text_size.withdraw()
    one_window = OneWindow()
    if one_window.handed_over(paths):
        return 0
    app.setApplicationName(APP_NAME)
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("armybuilder")
    app.setAttribute(Qt.ApplicationAttribute.AA_DontShowShortcutsInContextMenus)
    theme.install(settings.get(theme.SETTING, ""))
    app.setWindowIcon(theme.app_icon())
    window = MainWindow(settings)
    sys.excepthook = CrashHook(window, list)
    waiting = list(paths)
    keep = window.files_given.connect(waiting.extend)

    def fill() -> None:
        from armybuilder.gui.shell.shell import Shell

        QObject.disconnect(keep)
        shell = Shell(window, settings, waiting)
        sys.excepthook = CrashHook(window, lambda: [tab.document for tab in shell.tabs.lists])
        shell.first_shown.connect(partial(collect_between_events, app))
        shell.first_shown.connect(listen)
        # A second start waits until then, but not for a list that is slow to open.
        QTimer.singleShot(_LATEST_LISTEN_MS, listen)

    def come_forward(given: list[Path]) -> None:
        window.files_given.emit(given)
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
        window.raise_()
        window.activateWindow()

    @cache
    def listen() -> None:
        one_window.listen(app, come_forward)

    window.first_painted.connect(fill)
    if sys.platform == "darwin":
        app.installEventFilter(_FileOpener(window))
    window.show()
    code = app.exec()
    one_window.release()
    _wind_up(window.reopening)
    return code


def _wind_up(reopening: Sequence[Path] | None) -> None:
    from PySide6.QtCore import QProcess

    from armybuilder.gui.widgets.tasks import wait_for_tasks

    wait_for_tasks()
    if reopening is not None:
        program = [] if getattr(sys, "frozen", False) else ["-m", "armybuilder"]
        QProcess.startDetached(sys.executable, [*program, *map(str, reopening)])
