"""Asking for files, starting where the player last was."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from armybuilder.storage.settings import Settings

if TYPE_CHECKING:
    from PySide6.QtWidgets import QFileDialog

_FOLDER_KEY = "last_folder"
ANY_FILE = ("All files (*)",)
EVENTS = ("Events (*.toml)", *ANY_FILE)
_LISTS = ("Army lists (*.army *.txt *.md *.pdf *.ros *.rosz *.json)", *EVENTS)


def ask_to_open(
    parent: QWidget,
    settings: Settings,
    chosen: Callable[[list[Path]], object],
    title: str = "Open lists",
    kinds: Sequence[str] = _LISTS,
) -> None:
    dialog = _dialog(parent, settings, title, kinds)
    dialog.setFileMode(dialog.FileMode.ExistingFiles)
    dialog.accepted.connect(lambda: chosen(_paths(dialog, settings)))
    dialog.open()


def ask_for_folder(
    parent: QWidget, settings: Settings, chosen: Callable[[list[Path]], object], title: str
) -> None:
    dialog = _dialog(parent, settings, title, ())
    dialog.setFileMode(dialog.FileMode.Directory)
    dialog.accepted.connect(lambda: chosen(_paths(dialog, settings)))
    dialog.open()


def ask_to_save(
    parent: QWidget,
    settings: Settings,
    title: str,
    suggested: Path,
    kinds: dict[str, str],
    chosen: Callable[[Path], object],
) -> None:
    """`kinds` maps each ending to its description. A bare `suggested` goes in the last folder."""
    endings = {f"{kind} (*{ending})": ending[1:] for ending, kind in kinds.items()}
    dialog = _dialog(parent, settings, title, list(endings))
    dialog.setAcceptMode(dialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(next(iter(endings.values())))
    dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(endings.get(kind, "")))
    dialog.selectFile(str(suggested))
    dialog.accepted.connect(lambda: chosen(_paths(dialog, settings)[0]))
    dialog.open()


def _dialog(parent: QWidget, settings: Settings, title: str, kinds: Sequence[str]) -> "QFileDialog":
    from PySide6.QtCore import QStandardPaths
    from PySide6.QtWidgets import QFileDialog

    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = (settings.get(_FOLDER_KEY, ""), documents)
    folder = next((each for each in folders if each and Path(each).is_dir()), str(Path.home()))
    dialog = QFileDialog(parent, title, folder)
    dialog.setNameFilters(kinds)
    dialog.finished.connect(dialog.deleteLater, Qt.ConnectionType.QueuedConnection)
    return dialog


def _paths(dialog: "QFileDialog", settings: Settings) -> list[Path]:
    paths = [Path(name) for name in dialog.selectedFiles()]
    settings.remember(_FOLDER_KEY, str(paths[0].parent))
    return paths
