"""The top-level window. It imports no engine, so that it can be painted at once."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QPaintEvent
from PySide6.QtWidgets import QMainWindow

from armybuilder.gui import APP_NAME
from armybuilder.gui.widgets.labels import Label
from armybuilder.gui.widgets.layouts import resize_within_screen
from armybuilder.storage.settings import Settings

_GEOMETRY_KEY = "window_geometry"


class MainWindow(QMainWindow):
    first_painted = Signal()
    activated = Signal()
    files_given = Signal(object)
    dropped = Signal(object)  # One file, or text.

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.may_close: Callable[[], bool] = lambda: True
        self.reopening: list[Path] | None = None  # Asks for a new start, with these lists.
        self._settings = settings
        self._painted = False
        self.setWindowTitle(APP_NAME)
        self.setAcceptDrops(True)
        splash = Label(APP_NAME, "display", "muted")
        splash.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setCentralWidget(splash)
        geometry = settings.get(_GEOMETRY_KEY, "").encode(errors="ignore")
        if not self.restoreGeometry(QByteArray.fromBase64(geometry)):
            resize_within_screen(self, 1440, 900)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self.first_painted.emit)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.activated.emit()
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        if any(url.isLocalFile() for url in data.urls()) or "\n" in data.text().strip():
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        data = event.mimeData()
        paths = [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]
        if len(paths) > 1:
            self.files_given.emit(paths)
        else:
            self.dropped.emit(paths[0] if paths else data.text())
        # A move would let the file manager delete the original.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.may_close():
            event.ignore()
            return
        self._settings.remember(
            _GEOMETRY_KEY, bytes(self.saveGeometry().toBase64().data()).decode()
        )
