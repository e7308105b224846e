"""The .army file: versioned JSON that reads well in a diff."""

from armybuilder.formats.army.reading import SavedList, is_army, read_army, saved_list
from armybuilder.formats.army.writing import ENDING, write_army

__all__ = ["ENDING", "SavedList", "is_army", "read_army", "saved_list", "write_army"]
