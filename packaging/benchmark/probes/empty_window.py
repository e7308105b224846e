"""The baseline: an empty PySide6 window as large as the program's."""

import time

from PySide6.QtCore import QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from probes import finish, resident_memory


class EmptyWindow(QMainWindow):
    def paintEvent(self, event: QPaintEvent) -> None:
        QTimer.singleShot(0, lambda: finish(painted=time.time(), memory=resident_memory()))


app = QApplication([])
window = EmptyWindow()
window.resize(1440, 900)
window.show()
app.exec()
