"""The library as a page, which a start with a list does not wait for."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent

from armybuilder.app.commands import Need
from armybuilder.gui.widgets.layouts import column
from armybuilder.gui.widgets.page import Handlers, Page

if TYPE_CHECKING:
    from armybuilder.gui.library.pane import LibraryPane


class LibraryTab(Page):
    open_requested = Signal(object)
    icon = "library"

    def __init__(self, is_open: Callable[[Path], bool]) -> None:
        super().__init__()
        self._is_open, self._column = is_open, column()
        self.setLayout(self._column)

    @cached_property
    def pane(self) -> "LibraryPane":
        from armybuilder.gui.library.pane import LibraryPane

        pane = LibraryPane(self._is_open)
        pane.open_requested.connect(self.open_requested)
        self._column.addWidget(pane)
        self.setFocusProxy(pane)
        return pane

    @property
    def title(self) -> str:
        return "Library"

    def needs_met(self) -> set[Need]:
        return set()

    def handlers(self) -> Handlers:
        return self.pane.handlers()

    def look_again(self) -> None:
        if self.isVisible():
            self.pane.look_again()

    def showEvent(self, event: QShowEvent) -> None:
        self.pane.show()
