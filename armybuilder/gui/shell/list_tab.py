"""An open list as a page: its editor, and the commands that are the editor's."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedLayout, QWidget

from armybuilder.app.commands import Need
from armybuilder.app.document import Document
from armybuilder.engine import Report
from armybuilder.gui.editor.page import Editor
from armybuilder.gui.shell.reading import Reading
from armybuilder.gui.widgets.page import Handlers, Page


class ListTab(Page):
    entry_requested = Signal(str)
    card_requested = Signal(int)

    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent)
        self.document = document
        self.editor = editor = Editor(document, self)
        self.banners = editor.banners
        self.views = QStackedLayout(self)
        self.views.addWidget(editor)
        self.reading = Reading(document, self.views, self)
        self.views.currentChanged.connect(self.changed)
        editor.changed.connect(self.changed)
        editor.entry_requested.connect(self.entry_requested)
        editor.card_requested.connect(self.card_requested)

    @property
    def title(self) -> str:
        return self.document.title

    @property
    def tip(self) -> str:
        return str(self.document.path or "Not saved yet")

    @property
    def unsaved(self) -> bool:
        return self.document.modified

    @property
    def faction_id(self) -> str | None:
        """That of the selected detachment, or else the army's."""
        return self.editor.selected.faction_id or None

    def list_report(self) -> Report:
        return self.document.report

    def needs_met(self) -> set[Need]:
        movable = self.editor.selected.movable and not self.reading.shown
        met = {
            Need.SELECTION: movable,
            Need.UNIT: movable and self.editor.selected.unit is not None,
            Need.UNDO: bool(self.document.undo_label),
            Need.REDO: bool(self.document.redo_label),
        }
        return {Need.TAB, Need.LIST, *(need for need in met if met[need])}

    def handlers(self) -> Handlers:
        handlers = {**self.editor.handlers(), "read": self._read}
        return self.reading.over(handlers)

    def take_focus(self) -> None:
        """A focus proxy would make Tab pass over the header and the Add pane."""
        front = self.views.currentWidget() if self.reading.shown else None
        (front or self.editor.army.view).setFocus()

    def select(self, unit_id: int) -> None:
        self._show_editor()
        self.editor.selected.select(unit_id)
        self.take_focus()

    def add_unit(self, name: str) -> None:
        self._show_editor()
        self.editor.adding.search.choose(name)

    def leave(self) -> None:
        self.editor.problems.stop()
        self.document.close()

    def _show_editor(self) -> None:
        if self.reading.shown:
            self.reading.toggle()

    def _read(self) -> None:
        unit = self.editor.selected.unit
        self.reading.toggle(unit.id if unit else None)
