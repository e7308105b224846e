"""An open list as a page: its editor, and the commands that are the editor's."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedLayout

from armybuilder.app.commands import Need
from armybuilder.app.document import Document
from armybuilder.engine import Report
from armybuilder.gui.editor.page import Editor
from armybuilder.gui.shell.reading import Reading
from armybuilder.gui.widgets.commands import run_command
from armybuilder.gui.widgets.page import Handlers, Page


class ListTab(Page):
    entry_requested = Signal(str)
    card_requested = Signal(int)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.editor = editor = Editor(document)
        self.banners = editor.banners
        self.views = QStackedLayout(self)
        self.views.addWidget(editor)
        self.reading = Reading(document, self.views, self)
        self.setFocusProxy(editor.army.view)
        self.views.currentChanged.connect(self.changed)
        editor.changed.connect(self.changed)
        editor.paste_wanted.connect(self._paste)
        editor.entry_requested.connect(self.entry_requested)
        editor.detail.sheet.print_card_requested.connect(self.card_requested)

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
        forces = self.editor.selected.force, *self.document.report.forces
        return next((force.faction_id for force in forces if force), None)

    def list_report(self) -> Report:
        return self.document.report

    def needs_met(self) -> set[Need]:
        movable = self.editor.commands.movable and not self.reading.shown
        met = {
            Need.SELECTION: movable,
            Need.UNIT: movable and self.editor.selected.unit is not None,
            Need.UNDO: bool(self.document.undo_label),
            Need.REDO: bool(self.document.redo_label),
        }
        return {Need.TAB, Need.LIST, *(need for need in met if met[need])}

    def handlers(self) -> Handlers:
        editor, commands = self.editor, self.editor.commands
        handlers: Handlers = {
            "read": self._read,
            "undo": self.document.undo,
            "redo": self.document.redo,
            "cut": commands.cut,
            "copy": commands.copy,
            "paste": self._paste,
            "duplicate": commands.duplicate,
            "rename": editor.detail.start_renaming,
            "move": editor.detail.offer_move,
            "up": partial(commands.shift, -1),
            "down": partial(commands.shift, 1),
            "remove": commands.remove,
            "allies": editor.add_allies,
            "find": editor.adding.search.start,
            "overview": partial(editor.show_page, "overview"),
            "ledger": partial(editor.show_page, "ledger"),
            "problems": editor.problems.focus_first,
            "next pane": editor.focus_next_pane,
        }
        return self.reading.over(handlers)

    def select(self, unit_id: int) -> None:
        self.editor.selected.select(unit_id)
        self.setFocus()

    def add_unit(self, name: str) -> None:
        self.editor.adding.search.choose(name)

    def leave(self) -> None:
        self.editor.problems.stop()
        self.document.close()

    def _read(self) -> None:
        unit = self.editor.selected.unit
        self.reading.toggle(unit.id if unit else None)

    def _paste(self) -> None:
        if not self.editor.paste():
            run_command(self, "paste text")
