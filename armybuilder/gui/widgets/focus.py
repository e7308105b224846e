"""A ring around whatever has the keyboard and no mark of its own to show it."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from armybuilder.gui import theme
from armybuilder.gui.widgets.rows.view import RowList

# By name, since importing some of them would slow the start.
_UNMARKED = ("QTextBrowser", "QTreeView", "QTableView", "QListWidget", "QScrollArea", "QPdfView")


class _Ring(QWidget):
    def __init__(self, around: QWidget) -> None:
        super().__init__(around)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.resize(around.size())
        around.installEventFilter(self)
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.hide()
            self.deleteLater()
        elif event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self.resize(watched.size())
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            theme.rounded_box(painter, self.rect(), None, theme.colours().accent, width=2)


class FocusRings(QObject):
    """In every window, for as long as its parent lives."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow)

    def _follow(self, _: QWidget | None, focused: QWidget | None) -> None:
        # A click shows well enough where it went.
        if focused and not QApplication.mouseButtons() and _is_unmarked(focused):
            _Ring(focused)


def _is_unmarked(widget: QWidget) -> bool:
    if isinstance(widget, RowList):
        return widget.first_live_row() is None
    if isinstance(widget, QPlainTextEdit):
        return widget.isReadOnly()
    return any(map(widget.inherits, _UNMARKED))
