"""What the app keeps for the player: lists, recovery, history, installed data and settings."""

from armybuilder.storage.bin import Bin, BinnedList
from armybuilder.storage.crash_log import write_crash_log
from armybuilder.storage.datasets.download import SUGGESTED_SOURCE, Cancelled
from armybuilder.storage.datasets.installed import DataSet
from armybuilder.storage.datasets.store import DataSets, Installation
from armybuilder.storage.history import History, Version
from armybuilder.storage.journal import Journal, RecoveredList
from armybuilder.storage.library import LibraryFile, library_files, new_list_path, safe_file_name
from armybuilder.storage.saving import (
    ChangedOnDisk,
    Saved,
    changed_on_disk,
    fingerprint,
    save_list,
)
from armybuilder.storage.settings import Settings

__all__ = [
    "SUGGESTED_SOURCE",
    "Bin",
    "BinnedList",
    "Cancelled",
    "ChangedOnDisk",
    "DataSet",
    "DataSets",
    "History",
    "Installation",
    "Journal",
    "LibraryFile",
    "RecoveredList",
    "Saved",
    "Settings",
    "Version",
    "changed_on_disk",
    "fingerprint",
    "library_files",
    "new_list_path",
    "safe_file_name",
    "save_list",
    "write_crash_log",
]
