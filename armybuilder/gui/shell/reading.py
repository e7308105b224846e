"""Switches a list's tab between its editor and its reading view."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QStackedLayout

from armybuilder.app.document import Document
from armybuilder.gui.widgets.page import Handlers, Page

if TYPE_CHECKING:
    from armybuilder.gui.reading.view import ReadingView

_STAY = ("undo", "redo")


class Reading:
    def __init__(self, document: Document, views: QStackedLayout, tab: Page) -> None:
        self._document, self._views, self._tab = document, views, tab
        self._view: ReadingView | None = None
        document.subscribe(self._refresh)

    @property
    def shown(self) -> bool:
        return self._view is not None and self._views.currentWidget() is self._view

    def toggle(self, unit_id: int | None = None) -> None:
        """It opens at that unit."""
        if self.shown:
            self._views.setCurrentIndex(0)
            self._tab.take_focus()
            return
        if self._view is None:
            from armybuilder.gui.reading.view import ReadingView

            self._view = ReadingView()
            self._views.addWidget(self._view)
        self._views.setCurrentWidget(self._view)
        self._refresh()
        self._view.show_unit(unit_id)
        self._view.setFocus()

    def over(self, handlers: Handlers) -> Handlers:
        """The editor's commands bring the editor back first."""
        if not (self._view and self.shown):
            return handlers
        back = {
            name: partial(self._edit, run) for name, run in handlers.items() if name not in _STAY
        }
        return {**handlers, **back, "read": self.toggle, "find": self._view.search.start}

    def _edit(self, run: Callable[[], object]) -> None:
        self.toggle()
        run()

    def _refresh(self) -> None:
        if self._view and self.shown:
            self._view.show_report(self._document.report)
