"""The tabs of the open lists, and the commonest commands beside them."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QAction, QCursor, QFontMetrics, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QTabBar, QWidget

from armybuilder.gui import theme
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.buttons import Button, IconButton
from armybuilder.gui.widgets.labels import plain_tooltip
from armybuilder.gui.widgets.layouts import STRETCH, row
from armybuilder.gui.widgets.rows.delegate import draw_text

LIBRARY_TAB = 0

_HEIGHT = 38
_WIDEST_TAB = 240
_END = 34


class ListTabs(QTabBar):
    """The library, then a tab for each list. A tab's data says whether it has unsaved edits."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Open lists")
        self.setDrawBase(False)
        self.setExpanding(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)
        self.addTab("Library")

    def add_list(self) -> int:
        index = self.addTab("")
        close = IconButton("close", "Close this list")
        close.setFixedSize(22, 22)
        close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        close.clicked.connect(
            lambda: self.tabCloseRequested.emit(self.tabAt(close.geometry().center()))
        )
        self.setTabButton(index, QTabBar.ButtonPosition.RightSide, close)
        return index

    def title(self, index: int) -> str:
        return self.tabText(index).replace("&&", "&")

    def describe(self, index: int, title: str, unsaved: bool, path: str) -> None:
        if (self.title(index), self.tabData(index)) != (title, unsaved):
            self.setTabData(index, unsaved)
            self.setTabText(index, title.replace("&", "&&"))
            self.setAccessibleTabName(index, f"{title}, unsaved" if unsaved else title)
        self.setTabToolTip(index, plain_tooltip(path or "Not saved yet"))

    def tabSizeHint(self, index: int) -> QSize:
        text = QFontMetrics(theme.font("strong")).horizontalAdvance(self.title(index))
        end = Space.L if index == LIBRARY_TAB else _END + Space.XS
        return QSize(min(_WIDEST_TAB, _END + text + end), _HEIGHT)

    def minimumSizeHint(self) -> QSize:
        return self.tabSizeHint(LIBRARY_TAB)

    def minimumTabSizeHint(self, index: int) -> QSize:
        return self.tabSizeHint(index).boundedTo(QSize(120, _HEIGHT))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        index = self.tabAt(event.position().toPoint())
        if event.button() == Qt.MouseButton.MiddleButton and index > LIBRARY_TAB:
            self.tabCloseRequested.emit(index)
        else:
            super().mouseReleaseEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        c = theme.colours()
        hovered = self.tabAt(self.mapFromGlobal(QCursor.pos())) if self.underMouse() else -1
        with QPainter(self) as painter:
            for index in range(self.count()):
                rect, current = self.tabRect(index), index == self.currentIndex()
                box = rect.adjusted(0, Space.XS, -2, -5)
                if current and self.hasFocus():
                    theme.rounded_box(painter, box, None, c.accent)
                elif index == hovered:
                    theme.rounded_box(painter, box, c.hover)
                if current:
                    painter.fillRect(rect.x(), rect.bottom() - 1, rect.width() - 2, 2, c.accent)
                ink = c.text if current else c.muted
                mark = QRect(rect.x() + Space.S, rect.y(), 20, rect.height())
                if self.tabData(index):
                    dot = QRect(mark.center().x() - 3, mark.center().y() - 3, 8, 8)
                    theme.rounded_box(painter, dot, c.accent, radius=4)
                else:
                    theme.paint_icon(painter, "file" if index else "library", mark, ink)
                line = rect.adjusted(_END - 2, 0, -_END if index else 0, 0)
                font = theme.font("strong" if current else "body")
                draw_text(painter, line, self.title(index), font, ink)


class TopBar(QWidget):
    def __init__(self, tabs: ListTabs, actions: dict[str, QAction]) -> None:
        super().__init__()
        self.buttons: dict[str, Button] = {
            "new": IconButton("plus", "New list"),
            "undo": IconButton("undo", "Undo"),
            "redo": IconButton("redo", "Redo"),
            "reference": Button("Reference", kind="quiet", icon="book"),
            "save": Button("Save", icon="save"),
            "print": Button("Print or PDF", kind="primary", icon="print"),
        }
        self._actions = actions
        for name, button in self.buttons.items():
            button.clicked.connect(actions[name].trigger)
        new, undo, redo, reference, save, printing = self.buttons.values()
        parts = (tabs, new, STRETCH, undo, redo, reference, Space.XS, save, 2, printing)
        self.setLayout(row(*parts, spacing=Space.XS, margins=(Space.M, 0, Space.M, 1)))

    def refresh(self, has_list: bool) -> None:
        for name, button in self.buttons.items():
            action = self._actions[name]
            button.setVisible(has_list or name in ("new", "reference"))
            button.setEnabled(action.isEnabled())
            text = action.text().replace("&&", "\0").replace("&", "").replace("\0", "&")
            keys = action.shortcut().toString(action.shortcut().SequenceFormat.NativeText)
            button.setToolTip(plain_tooltip(f"{text.rstrip('…')} ({keys})"))

    def paintEvent(self, event: QPaintEvent) -> None:
        c = theme.colours()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), c.surface)
            painter.fillRect(0, self.height() - 1, self.width(), 1, c.line)
