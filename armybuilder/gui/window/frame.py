"""The top-level window. It imports no engine, so that it can be painted at once."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from PySide6.QtCore import QByteArray, QEvent, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QPaintEvent
from PySide6.QtWidgets import QMainWindow

from armybuilder.files.errors import WriteError
from armybuilder.gui import theme
from armybuilder.gui.widgets.labels import Label
from armybuilder.gui.widgets.layouts import resize_within_screen
from armybuilder.storage.settings import Settings

if TYPE_CHECKING:
    from armybuilder.gui.window.workspace import Workspace

APP_NAME = "Army Builder"
THEME_KEY = "theme"

_GEOMETRY_KEY = "window_geometry"


def chosen_theme(settings: Settings) -> theme.Mode:
    stored = settings.get(THEME_KEY, "")
    modes: tuple[theme.Mode, ...] = get_args(theme.Mode)
    return next((mode for mode in modes if mode == stored), "system")


class MainWindow(QMainWindow):
    def __init__(self, settings: Settings, paths: Sequence[Path] = ()) -> None:
        super().__init__()
        self.settings = settings
        self.workspace: Workspace | None = None
        self._waiting = list(paths)
        self._painted = False
        self.setWindowTitle(APP_NAME)
        self.setAcceptDrops(True)
        splash = Label(APP_NAME, "display", "muted")
        splash.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setCentralWidget(splash)
        geometry = settings.get(_GEOMETRY_KEY, "").encode(errors="ignore")
        if not self.restoreGeometry(QByteArray.fromBase64(geometry)):
            resize_within_screen(self, 1440, 900)

    def start(self) -> "Workspace":
        if self.workspace is None:
            from armybuilder.gui.window.workspace import Workspace

            self.workspace = Workspace(self)
            self.workspace.start(self._waiting)
        return self.workspace

    def open_paths(self, paths: Sequence[Path]) -> None:
        if self.workspace:
            self.workspace.opener.open_paths(paths)
        else:
            self._waiting += paths

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self.start)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            if self.workspace:
                self.workspace.saver.look_for_outside_changes()
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        urls = event.mimeData().urls()
        self.open_paths([Path(url.toLocalFile()) for url in urls if url.isLocalFile()])
        # A move would let the file manager delete the original.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.workspace and not self.workspace.shut_down():
            event.ignore()
            return
        with suppress(WriteError):
            self.settings.set(_GEOMETRY_KEY, bytes(self.saveGeometry().toBase64().data()).decode())
