"""The player's folder of lists."""

import os
import re
import unicodedata
from contextlib import suppress
from datetime import UTC, datetime
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from armybuilder.files.folders import user_folder
from armybuilder.files.writing import WINDOWS_DEVICE, WINDOWS_FORBIDDEN, make_folder, writing_to

_LIST_ENDING = ".army"
# Leaves room for a number and an ending within every file system's 255 bytes.
_LONGEST_NAME_BYTES = 120


class LibraryFile(NamedTuple):
    path: Path
    modified: datetime
    size: int


def library_files() -> list[LibraryFile]:
    """The lists in the library folder and any folders inside it, last changed first."""
    found = []
    for folder, subfolders, names in os.walk(user_folder("lists")):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        for name in names:
            if name.lower().endswith(_LIST_ENDING) and not name.startswith("."):
                path = Path(folder, name)
                with suppress(OSError):
                    status = path.stat()
                    modified = datetime.fromtimestamp(status.st_mtime, UTC)
                    found.append(LibraryFile(path, modified, status.st_size))
    return sorted(found, key=lambda file: (-file.modified.timestamp(), file.path))


def safe_file_name(name: str) -> str:
    """A list's name as a file name, without an ending, that every system accepts."""
    plain = re.sub(WINDOWS_FORBIDDEN, " ", unicodedata.normalize("NFC", name))
    words = "".join(letter if letter.isprintable() else " " for letter in plain).split()
    short = " ".join(words).lstrip(". ").encode()[:_LONGEST_NAME_BYTES].decode(errors="ignore")
    stem = short.rstrip(". ") or "Untitled"
    if device := re.match(WINDOWS_DEVICE, stem):
        return f"{device[0]} list{stem[device.end() :]}"
    return stem


def new_list_path(name: str) -> Path:
    """A path in the library that no file has: "Name.army", then "Name (2).army"."""
    return unused_path(make_folder(user_folder("lists")), safe_file_name(name), _LIST_ENDING)


def path_after_renaming(path: Path, was: str, name: str) -> Path | None:
    """A free one. None if the file stays: outside the library, a name of the player's own does."""
    stem, old = safe_file_name(name), safe_file_name(was)
    follows = path.is_relative_to(user_folder("lists")) or path.stem == old
    if stem in (old, path.stem) or not (follows and name.strip()):
        return None
    if _folded(stem) == _folded(path.stem):
        return path.with_stem(stem)
    return unused_path(path.parent, stem, path.suffix)


def unused_path(folder: Path, stem: str, ending: str) -> Path:
    # Letter case is ignored everywhere, since the folder may be synced to Windows or macOS.
    with writing_to(folder):
        taken = {_folded(path.name) for path in folder.iterdir()}
    names = chain([f"{stem}{ending}"], (f"{stem} ({number}){ending}" for number in count(2)))
    return folder / next(name for name in names if _folded(name) not in taken)


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
