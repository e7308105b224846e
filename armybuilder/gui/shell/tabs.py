"""The pages, one to a tab. The first cannot be closed."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QStackedWidget, QTabBar

from armybuilder.gui import theme
from armybuilder.gui.shell.list_tab import ListTab
from armybuilder.gui.widgets.buttons import IconButton
from armybuilder.gui.widgets.labels import plain_tooltip
from armybuilder.gui.widgets.menus import literal
from armybuilder.gui.widgets.page import Page

_NARROWEST_TAB = 120


class _Bar(QTabBar):
    def __init__(self) -> None:
        super().__init__(drawBase=False, expanding=False, elideMode=Qt.TextElideMode.ElideRight)
        self.setFont(theme.font("strong"))
        self.setAccessibleName("Open lists")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def minimumTabSizeHint(self, index: int) -> QSize:
        whole = self.tabSizeHint(index)
        return QSize(min(whole.width(), _NARROWEST_TAB), whole.height())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        index = self.tabAt(event.position().toPoint())
        if event.button() == Qt.MouseButton.MiddleButton and index > 0:
            self.tabCloseRequested.emit(index)
        else:
            super().mouseReleaseEvent(event)


class Tabs(QStackedWidget):
    changed = Signal()
    close_requested = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.pages: list[Page] = []
        self.bar = _Bar()
        self.bar.currentChanged.connect(self._show_current)
        self.bar.tabCloseRequested.connect(lambda at: self.close_requested.emit(self.pages[at]))

    @property
    def current(self) -> Page:
        return self.pages[self.bar.currentIndex()]

    @property
    def lists(self) -> list[ListTab]:
        return [page for page in self.pages if isinstance(page, ListTab)]

    @property
    def current_list(self) -> ListTab | None:
        return page if isinstance(page := self.current, ListTab) else None

    def list_at(self, path: Path | None) -> ListTab | None:
        filed = ((tab, tab.document.path) for tab in self.lists)
        same = (tab for tab, own in filed if own and path and own.resolve() == path.resolve())
        return next(same, None)

    def add(self, page: Page) -> None:
        self.pages.append(page)
        self.addWidget(page)
        if index := self.bar.addTab(""):
            close = IconButton("close", "Close this tab", partial(self.close_requested.emit, page))
            close.setFixedSize(22, 22)
            close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            self.bar.setTabButton(index, QTabBar.ButtonPosition.RightSide, close)
        page.changed.connect(partial(self._describe, page))
        self.bring_forward(page)
        self._describe(page)

    def remove(self, page: Page) -> None:
        """Without asking."""
        index = self.pages.index(page)
        del self.pages[index]
        page.changed.disconnect()
        page.leave()
        self.bar.removeTab(index)
        self._show_current()
        self.removeWidget(page)
        page.deleteLater()

    def bring_forward(self, page: Page) -> None:
        self.bar.setCurrentIndex(self.pages.index(page))

    def cycle(self, step: int) -> None:
        self.bar.setCurrentIndex((self.bar.currentIndex() + step) % self.bar.count())

    def _show_current(self) -> None:
        self.setCurrentWidget(self.current)
        if not self.bar.hasFocus():
            self.current.take_focus()
        self.changed.emit()

    def _describe(self, page: Page) -> None:
        index, title, unsaved = self.pages.index(page), page.title, page.unsaved
        spoken = f"{title}, unsaved" if unsaved else title
        if spoken != self.bar.accessibleTabName(index):
            self.bar.setAccessibleTabName(index, spoken)
            self.bar.setTabText(index, literal(title))
            icon = theme.icon("unsaved", "accent") if unsaved else theme.icon(page.icon, "muted")
            self.bar.setTabIcon(index, icon)
        self.bar.setTabToolTip(index, plain_tooltip(page.tip))
        self.changed.emit()
