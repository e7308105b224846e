"""Dialogs for the community's data: installing it, converting a list, and checking many lists."""

from armybuilder.gui.community.check_lists import CheckListsDialog
from armybuilder.gui.community.convert import ConvertDialog, convert_list
from armybuilder.gui.community.data import DataDialog

__all__ = ["CheckListsDialog", "ConvertDialog", "DataDialog", "convert_list"]
