"""How the window looks: its theme, its size of text and the compact army. All are remembered."""

from collections.abc import Sequence
from functools import partial

from armybuilder.app.commands import TEXT_PERCENTS
from armybuilder.app.document import Document
from armybuilder.gui import APP_NAME, theme
from armybuilder.gui.look import text_size
from armybuilder.gui.shell.actions import Actions
from armybuilder.gui.shell.frame import MainWindow
from armybuilder.gui.shell.list_tab import ListTab
from armybuilder.gui.shell.saving import Saver
from armybuilder.gui.shell.tabs import Tabs
from armybuilder.gui.widgets.messages import ask, show_error
from armybuilder.gui.widgets.page import Handlers
from armybuilder.storage.settings import Settings

_COMPACT = "compact_army"


class Looks:
    def __init__(
        self, window: MainWindow, tabs: Tabs, settings: Settings, commands: Actions, saver: Saver
    ) -> None:
        self._window, self._tabs, self._settings = window, tabs, settings
        self._commands, self._saver = commands, saver

    def handlers(self) -> Handlers:
        return {
            **{mode: partial(self._set_theme, mode) for mode in theme.MODES},
            **{f"text {size}": partial(self._set_size, size) for size in TEXT_PERCENTS},
            "compact": self._toggle_compact,
        }

    def dress(self, tab: ListTab) -> None:
        tab.editor.army.set_compact(self._settings.get(_COMPACT, False))

    def _set_theme(self, mode: theme.Mode) -> None:
        theme.set_mode(mode)
        self._keep(theme.SETTING, mode)

    def _toggle_compact(self) -> None:
        self._keep(_COMPACT, not self._settings.get(_COMPACT, False))
        for tab in self._tabs.lists:
            self.dress(tab)

    def _set_size(self, percent: int) -> None:
        if not text_size.fits(percent, self._window.screen().availableSize()):
            self.tick()
            reason = "The window would be larger than this screen. Choose a smaller size."
            show_error(self._tabs, f"Text cannot be {percent}% here", reason)
            return
        self._keep(text_size.SETTING, percent)
        if percent != text_size.in_force():
            documents = [tab.document for tab in self._tabs.lists]
            answers = {"Restart now": partial(self._restart, documents), "Later": None}
            text = f"It applies once {APP_NAME} starts again. Your saved lists will reopen."
            ask(self._tabs, f"Text size {percent}%", text, answers)

    def _restart(self, documents: Sequence[Document]) -> None:
        if unsaved := next((tab for tab in self._tabs.lists if tab.unsaved), None):
            self._saver.close(unsaved, then=partial(self._restart, documents))
            return
        self._window.reopening = [each.path for each in documents if each.path]
        self._window.close()

    def _keep(self, key: str, value: str | int) -> None:
        self._settings.remember(key, value)
        self.tick()

    def tick(self) -> None:
        size = f"text {text_size.chosen(self._settings)}"
        ticked = {theme.mode(), size, "compact" if self._settings.get(_COMPACT, False) else ""}
        for command_id in self.handlers():
            action = self._commands.by_id[command_id]
            action.setCheckable(True)
            action.setChecked(command_id in ticked)
