"""The menu bar, and every shortcut."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Literal

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from armybuilder.files.errors import WriteError
from armybuilder.gui import theme
from armybuilder.gui.editor.page import Editor
from armybuilder.gui.window.frame import THEME_KEY

if TYPE_CHECKING:
    from armybuilder.gui.window.workspace import Workspace

Keys = str | QKeySequence.StandardKey
Need = Literal["list", "selection"]

_Key = QKeySequence.StandardKey
_THEMES: dict[theme.Mode, str] = {"system": "As the &system", "light": "&Light", "dark": "&Dark"}


class Menus:
    def __init__(self, workspace: "Workspace") -> None:
        self._space = workspace
        self.actions: dict[str, QAction] = {}
        self._needs: dict[str, Need] = {}
        bar = workspace.frame.menuBar()
        for title, fill in (
            ("&File", self._file),
            ("&Edit", self._edit),
            ("&View", self._view),
            ("&Tools", self._tools),
            ("&Data", self._data),
            ("&Help", self._help),
        ):
            self._menu = QMenu(title, bar)
            bar.addMenu(self._menu)
            fill()

    def refresh(self) -> None:
        editor = self._space.editor
        met = {"list": bool(editor), "selection": bool(editor and editor.commands.movable)}
        for name, need in self._needs.items():
            self.actions[name].setEnabled(met[need])
        for name, text, label in (
            ("undo", "&Undo", editor.document.undo_label if editor else ""),
            ("redo", "&Redo", editor.document.redo_label if editor else ""),
        ):
            self.actions[name].setEnabled(bool(label))
            self.actions[name].setText(f"{text} {_literal(label[:1].lower() + label[1:])}".strip())

    def _add(self, name: str, text: str, act: Callable[[], object], *keys: Keys) -> None:
        action = self.actions[name] = QAction(text, self._menu)
        bindings = [
            sequence
            for key in keys
            for sequence in (
                [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
            )
        ]
        action.setShortcuts(list({each.toString(): each for each in bindings}.values()))
        action.setObjectName(text.replace("&", "").rstrip("…"))
        action.triggered.connect(lambda: act())
        self._menu.addAction(action)

    def _on_list(
        self,
        name: str,
        text: str,
        act: Callable[[Editor], object],
        *keys: Keys,
        need: Need = "list",
    ) -> None:
        self._add(name, text, lambda: (editor := self._space.editor) and act(editor), *keys)
        self._needs[name] = need

    def _file(self) -> None:
        space, menu = self._space, self._menu
        self._add("new", "&New list…", space.opener.new_list, _Key.New)
        self._add("open", "&Open…", space.opener.browse, _Key.Open)
        self.recent = QMenu("Open &recent", menu)
        self.recent.aboutToShow.connect(self._list_recent)
        menu.addMenu(self.recent)
        menu.addSeparator()
        self._on_list("save", "&Save", space.saver.save, _Key.Save)
        self._on_list("save as", "Save &as…", space.saver.save_as, "Ctrl+Shift+S")
        self._on_list("versions", "Earlier &versions…", space.saver.show_versions)
        menu.addSeparator()
        self._on_list("print", "&Print or PDF…", space.exporter.print_list, _Key.Print)
        self._on_list("export", "&Export…", space.exporter.export, "Ctrl+E")
        menu.addSeparator()
        self._on_list("close", "&Close list", space.close_list, "Ctrl+W", _Key.Close)
        self._add("quit", "&Quit", space.frame.close, "Ctrl+Q")

    def _edit(self) -> None:
        space, menu = self._space, self._menu
        on_selection = partial(self._on_list, need="selection")
        self._on_list("undo", "&Undo", lambda e: e.document.undo(), _Key.Undo)
        self._on_list("redo", "&Redo", lambda e: e.document.redo(), _Key.Redo, "Ctrl+Y")
        menu.addSeparator()
        on_selection("cut", "Cu&t", lambda e: e.commands.cut(), _Key.Cut)
        on_selection("copy", "&Copy", lambda e: e.commands.copy(), _Key.Copy)
        self._add("paste", "&Paste", space.paste, _Key.Paste)
        on_selection("duplicate", "&Duplicate", lambda e: e.commands.duplicate(), "Ctrl+D")
        on_selection("rename", "Re&name", lambda e: e.detail.start_renaming(), "F2")
        on_selection("move", "&Move to…", lambda e: e.detail.offer_move(), "Ctrl+Shift+M")
        on_selection("up", "Move up", lambda e: e.commands.shift(-1), "Ctrl+Shift+Up")
        on_selection("down", "Move down", lambda e: e.commands.shift(1), "Ctrl+Shift+Down")
        # The Army pane handles this key itself, so that it is harmless on a datasheet.
        on_selection("remove", "Rem&ove\tDel", lambda e: e.commands.remove())
        self._on_list("allies", "Add &allies…", Editor.add_allies, "Ctrl+Shift+A")
        menu.addSeparator()
        copy_text = space.exporter.copy_text
        self._on_list("copy text", "Copy list as te&xt", copy_text, "Ctrl+Shift+C")
        self._on_list("copy short", "Copy list for a c&hat", partial(copy_text, short=True))
        self._add("paste text", "Paste a &list", space.opener.paste_text, "Ctrl+Shift+V")

    def _view(self) -> None:
        space, menu = self._space, self._menu
        self._add("library", "&Library", partial(space.tabs.setCurrentIndex, 0), "Ctrl+L")
        self._add("next tab", "&Next tab", partial(space.cycle, 1), "Ctrl+PgDown", _Key.NextChild)
        # The menu shows the first key, and Qt's own name for this one is "Backtab".
        back = partial(space.cycle, -1)
        self._add("previous tab", "Pre&vious tab", back, "Ctrl+PgUp", _Key.PreviousChild)
        menu.addSeparator()
        self._add("find", "&Search", self._search, _Key.Find)
        self._on_list("overview", "&Overview", lambda e: e.show_page("overview"), "Ctrl+1")
        self._on_list("ledger", "&Unlocks", lambda e: e.show_page("ledger"), "Ctrl+2")
        self._on_list("problems", "&Problems", lambda e: e.problems.focus_first(), "F8")
        self._on_list("next pane", "Next p&ane", Editor.focus_next_pane, "F6")
        menu.addSeparator()
        self._menu = QMenu("&Theme", menu)
        menu.addMenu(self._menu)
        group = QActionGroup(menu)
        for mode, text in _THEMES.items():
            self._add(mode, text, partial(self._set_theme, mode))
            self.actions[mode].setCheckable(True)
            self.actions[mode].setChecked(mode == theme.mode())
            group.addAction(self.actions[mode])

    def _tools(self) -> None:
        tools = self._space.tools
        self._add("reference", "&Reference", tools.show_reference, "Ctrl+R", "F1")
        self._add("scatter", "&Scatter and ordnance…", tools.show_scatter)
        self._add("check", "&Check many lists…", tools.check_lists)

    def _data(self) -> None:
        tools = self._space.tools
        self._add("data", "&Community data…", tools.manage_data)
        self._on_list("convert", "Con&vert this list…", lambda _: tools.convert())
        self._menu.addSeparator()
        self._add("datasheets", "Open my datasheet &folder", tools.open_datasheet_folder)
        self._add("warnings", "Data &warnings…", tools.show_data_warnings)

    def _help(self) -> None:
        self._add("shortcuts", "&Keyboard shortcuts", self._space.tools.show_shortcuts)
        self._add("about", "&About Army Builder", self._space.tools.show_about)

    def _search(self) -> None:
        editor = self._space.editor
        field = editor.adding.search if editor else self._space.library.search
        field.setFocus()
        field.selectAll()

    def _set_theme(self, mode: theme.Mode) -> None:
        theme.set_mode(mode)
        with suppress(WriteError):
            self._space.settings.set(THEME_KEY, mode)

    def _list_recent(self) -> None:
        self.recent.clear()
        paths = self._space.settings.recent_files()
        for path in paths:
            self.recent.addAction(
                _literal(path.name), partial(self._space.opener.open_paths, [path])
            )
        self.recent.addSeparator()
        self.recent.addAction("Clear this list", self._clear_recent).setEnabled(bool(paths))

    def _clear_recent(self) -> None:
        with suppress(WriteError):
            self._space.settings.clear_recent()


def _literal(text: str) -> str:
    return " ".join(text.split())[:80].replace("&", "&&")
