"""The library and the open lists, one to a tab."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QStackedWidget, QWidget

from armybuilder.app.document import Document
from armybuilder.gui.editor.page import Editor
from armybuilder.gui.library.page import LibraryPage
from armybuilder.gui.widgets.layouts import column
from armybuilder.gui.widgets.notices import Toast
from armybuilder.gui.window.exporting import Exporter
from armybuilder.gui.window.frame import APP_NAME
from armybuilder.gui.window.menus import Menus
from armybuilder.gui.window.opening import Opener
from armybuilder.gui.window.recovery import offer_recovery
from armybuilder.gui.window.saving import Saver
from armybuilder.gui.window.tools import Tools
from armybuilder.gui.window.top_bar import LIBRARY_TAB, ListTabs, TopBar
from armybuilder.storage.journal import Journal

if TYPE_CHECKING:
    from armybuilder.gui.window.frame import MainWindow


class Workspace(QWidget):
    def __init__(self, frame: "MainWindow") -> None:
        super().__init__()
        self.frame, self.settings = frame, frame.settings
        self.journal = Journal()
        self.editors: list[Editor] = []
        self.tabs = ListTabs()
        self.library = LibraryPage(lambda path: self.editor_of(path) is not None)
        self.opener, self.saver = Opener(self), Saver(self)
        self.exporter, self.tools = Exporter(self), Tools(self)
        self.menus = Menus(self)
        self.top_bar = TopBar(self.tabs, self.menus.actions)
        self._pages = QStackedWidget()
        self._pages.addWidget(QWidget())
        self._pages.addWidget(self.library)
        self.setLayout(column(self.top_bar, self._pages, spacing=0, grow=self._pages))
        self.toast = Toast(self)
        self.tabs.currentChanged.connect(self.show_current_tab)
        self.tabs.tabCloseRequested.connect(self._close_tab)
        self.library.open_requested.connect(lambda path: self.opener.open_paths([path]))
        self.library.new_button.clicked.connect(self.opener.new_list)
        self.library.open_button.clicked.connect(self.opener.browse)
        self.library.paste_button.clicked.connect(self.opener.paste_text)

    def start(self, paths: Sequence[Path]) -> None:
        """Lists named at the start come first: the library is read only when it is shown."""
        self.frame.setCentralWidget(self)
        self.refresh()
        self.opener.open_paths(paths, then=self.show_current_tab)
        offer_recovery(self, already_opening=paths)

    @property
    def editor(self) -> Editor | None:
        index = self.tabs.currentIndex()
        return self.editors[index - 1] if index > LIBRARY_TAB else None

    def editor_of(self, path: Path) -> Editor | None:
        wanted = path.resolve()
        paths = ((editor, editor.document.path) for editor in self.editors)
        return next((editor for editor, own in paths if own and own.resolve() == wanted), None)

    def add(self, document: Document) -> Editor:
        editor = Editor(document)
        editor.changed.connect(self.refresh)
        editor.paste_wanted.connect(self.paste)
        editor.entry_requested.connect(self.tools.show_reference)
        editor.detail.sheet.print_card_requested.connect(self.exporter.print_card)
        self.editors.append(editor)
        self._pages.addWidget(editor)
        self.tabs.setCurrentIndex(self.tabs.add_list())
        self.tools.warn_of_data(editor)
        editor.army.view.setFocus()
        return editor

    def bring_forward(self, editor: Editor) -> None:
        self.tabs.setCurrentIndex(self.editors.index(editor) + 1)

    def cycle(self, step: int) -> None:
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + step) % self.tabs.count())

    def close_list(self, editor: Editor) -> None:
        self.saver.settle(editor, partial(self.discard, editor))

    def discard(self, editor: Editor) -> None:
        """Closes a list without asking."""
        index = self.editors.index(editor)
        del self.editors[index]
        editor.problems.stop()
        editor.document.close()
        self.tabs.removeTab(index + 1)
        self.show_current_tab()
        self._pages.removeWidget(editor)
        editor.deleteLater()

    def shut_down(self) -> bool:
        """False while the player is being asked about unsaved lists; the window then retries."""
        if unsaved := next((e for e in self.editors if e.document.modified), None):

            def go_on() -> None:
                self.discard(unsaved)
                self.frame.close()

            self.saver.settle(unsaved, go_on)
            return False
        for editor in self.editors:
            editor.document.close()
        self.tools.close_windows()
        self.journal.close()
        return True

    def paste(self) -> None:
        if not (self.editor and self.editor.paste()):
            self.opener.paste_text()

    def show_current_tab(self) -> None:
        self._pages.setCurrentWidget(self.editor or self.library)
        if self.editor is None and not self.tabs.hasFocus():
            self.library.setFocus()
        self.refresh()

    def refresh(self) -> None:
        for index, editor in enumerate(self.editors, start=1):
            document = editor.document
            self.tabs.describe(index, document.title, document.modified, str(document.path or ""))
        title = APP_NAME
        if self.editor:
            document = self.editor.document
            title = f"{'• ' if document.modified else ''}{document.title} – {APP_NAME}"
        self.frame.setWindowTitle(title.replace("[*]", "[*][*]"))
        self.menus.refresh()
        self.top_bar.refresh(self.editor is not None)

    def _close_tab(self, index: int) -> None:
        if index > LIBRARY_TAB:
            self.close_list(self.editors[index - 1])
