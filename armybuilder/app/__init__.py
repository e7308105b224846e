"""What both clients do: find a list's data, open, edit with undo, check a batch, export."""

from armybuilder.app.checking import (
    UNREADABLE,
    CheckedList,
    Finding,
    check_lists,
    checks_as_csv,
    list_files,
)
from armybuilder.app.converting import community_data, convert_list
from armybuilder.app.document import Document
from armybuilder.app.drift import Drift, UnitDrift, move_to_data
from armybuilder.app.exporting import EXPORT_ENDINGS, export_list
from armybuilder.app.game_data import (
    DataNotInstalled,
    bundled_data,
    data_sets,
    find_data,
    load_data,
)
from armybuilder.app.library import (
    LibraryList,
    bin_list,
    duplicate_list,
    example_lists,
    library_lists,
)
from armybuilder.app.opening import OpenedList, WrongData, open_list, open_text
from armybuilder.app.starting import new_list
from armybuilder.formats.text import write_text as list_as_text

__all__ = [
    "EXPORT_ENDINGS",
    "UNREADABLE",
    "CheckedList",
    "DataNotInstalled",
    "Document",
    "Drift",
    "Finding",
    "LibraryList",
    "OpenedList",
    "UnitDrift",
    "WrongData",
    "bin_list",
    "bundled_data",
    "check_lists",
    "checks_as_csv",
    "community_data",
    "convert_list",
    "data_sets",
    "duplicate_list",
    "example_lists",
    "export_list",
    "find_data",
    "library_lists",
    "list_as_text",
    "list_files",
    "load_data",
    "move_to_data",
    "new_list",
    "open_list",
    "open_text",
]
