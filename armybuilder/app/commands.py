"""Every command of the window, declared once.

Menus, buttons, context menus, the palette and the page of shortcuts are all made from this table.
"""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple


class Need(Enum):
    """What must be in front of the player for a command to apply."""

    NOTHING = auto()
    TAB = auto()  # Any but the library.
    LIST = auto()
    SELECTION = auto()  # A unit or a detachment.
    UNIT = auto()
    UNDO = auto()
    REDO = auto()


class Command(NamedTuple):
    """`keys` are separated by spaces. A word such as "Undo" is the platform's own key for that."""

    id: str
    text: str  # "&" marks the menu's letter.
    keys: str = ""
    needs: Need = Need.NOTHING
    icon: str = ""
    also: str = ""  # Other words that find it in the palette.
    in_pane: bool = False  # Its key works only in one pane, which listens for it.

    @property
    def label(self) -> str:
        return self.text.replace("&", "")

    @property
    def name(self) -> str:
        return self.label.rstrip("…")


class Menu(NamedTuple):
    text: str
    items: tuple["Command | Menu | None", ...]  # None is a dividing line.


_LIST, _SELECTION, _UNIT = Need.LIST, Need.SELECTION, Need.UNIT

RECENT = Menu("Open &recent", ())
_THEMES = Menu(
    "&Theme",
    (
        Command("system", "Theme of the &system"),
        Command("light", "&Light theme"),
        Command("dark", "&Dark theme", also="night mode"),
    ),
)
TEXT_PERCENTS = (100, 115, 130, 150, 200)
_TEXT_SIZES = Menu(
    "Text si&ze",
    tuple(
        Command(f"text {size}", f"Text at {size}%", also="size font zoom larger smaller")
        for size in TEXT_PERCENTS
    ),
)
_FILE = (
    Command("new", "&New list…", "New", icon="plus", also="create army"),
    Command("open", "&Open a file…", "Open", icon="folder", also="import load"),
    RECENT,
    None,
    Command("save", "&Save", "Save", _LIST, "save"),
    Command("save as", "Save &as…", "Ctrl+Shift+S", _LIST),
    Command("copy list", "D&uplicate this list", "", _LIST, "copy", "variant"),
    Command("versions", "Earlier &versions…", "", _LIST, also="history backup restore"),
    Command("difference", "Co&mpare with another list…", "", _LIST, also="diff changes"),
    Command("bin", "&Bin", icon="trash", also="deleted lists trash"),
    None,
    Command("print", "&Print or PDF…", "Print", _LIST, "print", "roster cards"),
    Command("phone", "P&hone page…", "", _LIST, also="mobile html tablet play"),
    Command("export", "&Export…", "Ctrl+E", _LIST, also="battlescribe new recruit"),
    Command("card", "Print this unit's car&d…", "", _UNIT, "print"),
    None,
    Command("close", "&Close tab", "Ctrl+W Close", Need.TAB),
    Command("quit", "&Quit", "Ctrl+Q", also="exit"),
)
_EDIT = (
    Command("undo", "&Undo", "Undo", Need.UNDO, "undo"),
    Command("redo", "&Redo", "Redo Ctrl+Y", Need.REDO, "redo"),
    None,
    Command("cut", "Cu&t", "Cut", _SELECTION),
    Command("copy", "&Copy", "Copy", _SELECTION),
    Command("paste", "&Paste", "Paste"),
    Command("duplicate", "&Duplicate", "Ctrl+D", _SELECTION, "copy"),
    Command("rename", "Re&name", "F2", _SELECTION),
    Command("move", "&Move to…", "Ctrl+Shift+M", _UNIT, "forward"),
    Command("bench", "Send to the &bench", "Ctrl+B", _UNIT, "download", "reserve sideboard"),
    Command("alike", "Apply to li&ke units…", "Ctrl+Shift+D", _UNIT, also="same options all"),
    Command("up", "Move up", "Ctrl+Shift+Up", _UNIT),
    Command("down", "Move down", "Ctrl+Shift+Down", _UNIT),
    Command("remove", "Rem&ove", "Del", _SELECTION, "trash", also="delete", in_pane=True),
    Command("allies", "Add &allies…", "Ctrl+Shift+A", _LIST, also="legion faction"),
    None,
    Command("copy text", "Copy list as te&xt", "Ctrl+Shift+C", _LIST),
    Command("share", "S&hare…", "Ctrl+Shift+E", _LIST, "copy", "chat discord markdown opponent"),
    Command("paste text", "Paste a &list", "Ctrl+Shift+V", icon="paste", also="import text"),
)
_VIEW = (
    Command("library", "&Library", "Ctrl+L", also="my lists home"),
    # A menu shows the first key, and Qt's own name for the usual one here is "Backtab".
    Command("next tab", "&Next tab", "Ctrl+PgDown NextChild"),
    Command("previous tab", "Pre&vious tab", "Ctrl+PgUp PreviousChild"),
    None,
    Command("palette", "&Find anything…", "Ctrl+K", icon="search"),
    Command("find", "&Search", "Find"),
    Command("read", "&Read or edit", "F5", _LIST, "note", "reading view datasheets"),
    Command("find option", "Find an opt&ion…", "Ctrl+Shift+F", _UNIT, "search"),
    Command("locked", "&Hide or show locked options", "Ctrl+Shift+L", _LIST, "lock", "fold"),
    Command("overview", "&Overview", "Ctrl+1", _LIST, "chart"),
    Command("ledger", "&Unlocks", "Ctrl+2", _LIST, "unlock"),
    Command("problems", "&Problems", "F8", _LIST, also="errors legal"),
    Command("next pane", "Next p&ane", "F6", _LIST),
    None,
    Command("compact", "&Compact army", "Ctrl+3", also="dense small rows"),
    _TEXT_SIZES,
    _THEMES,
)
_TOOLS = (
    Command("reference", "&Reference", "Ctrl+R", icon="book", also="rules glossary"),
    Command("tune", "&Hit the limit…", "Ctrl+T", _LIST, "target", "points left over trim spend"),
    Command("collection", "&Collection…", also="own models buy build paint packing list"),
    Command("matchup", "&Match-up…", "Ctrl+M", _LIST, also="odds opponent enemy"),
    Command("scatter", "&Scatter and ordnance…"),
    None,
    Command("enter", "&Attach an event…", "", _LIST, also="tournament rules leave"),
    Command("new event", "&New event…", also="check many lists organise tournament"),
    Command("open event", "Open an &event…", also="entries organiser tournament"),
)
_DATA = (
    Command("data", "&Community data…", also="install legions"),
    Command("convert", "Con&vert this list…", "", _LIST),
    None,
    Command("datasheets", "Open my datasheet &folder", also="house rules"),
    Command("warnings", "Data &warnings…"),
)
_HELP = (
    Command("guide", "Player's &guide", "F1", icon="help", also="help manual"),
    Command("shortcuts", "&Keyboard shortcuts", also="keys help"),
    Command("about", "&About Army Builder", also="version licence"),
)
MENUS = (
    Menu("&File", _FILE),
    Menu("&Edit", _EDIT),
    Menu("&View", _VIEW),
    Menu("&Tools", _TOOLS),
    Menu("&Data", _DATA),
    Menu("&Help", _HELP),
)

# What only one pane does, to the row in hand. The pane listens for the key.
PANES = (
    Menu(
        "In the Add pane",
        (Command("add", "Add", "Enter"), Command("datasheet", "Read its datasheet")),
    ),
    Menu(
        "In the Army pane",
        (
            Command("extend", "Select several units", "Shift+Down"),
            Command("toggle", "Select or drop one more", "Ctrl+Space"),
            Command("field", "Bring back into the army", "Enter", icon="plus"),
            Command("discard", "Remove from the bench", "Del", icon="trash"),
        ),
    ),
    Menu("On a sheet", (Command("weapons", "Compare the weapons under a heading", "C"),)),
    Menu(
        "In the library",
        (
            Command("open file", "Open", "Enter"),
            Command("copy file", "Duplicate", icon="copy"),
            Command("bin file", "Move to the bin", "Del", icon="trash"),
        ),
    ),
)


def commands_in(menu: Menu) -> Iterator[Command]:
    for item in menu.items:
        if isinstance(item, Menu):
            yield from commands_in(item)
        elif item:
            yield item


COMMANDS = {command.id: command for menu in MENUS for command in commands_in(menu)}
ROW_COMMANDS = {command.id: command for pane in PANES for command in commands_in(pane)}
