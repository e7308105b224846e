"""Saves a list without losing what it replaces."""

import hashlib
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from armybuilder.files.errors import InputError, WriteError
from armybuilder.files.reading import read_bytes
from armybuilder.files.writing import remove_abandoned, write_atomic
from armybuilder.storage.history import History


class ChangedOnDisk(WriteError):
    def __init__(self, file: Path) -> None:
        super().__init__("another program has changed it since it was opened", file)


class Saved(NamedTuple):
    fingerprint: str
    # A history that cannot be written must not stop a save, but the player should hear of it.
    history_error: WriteError | None


def fingerprint(data: bytes) -> str:
    """Stands for a file's contents. Times would not do: sync tools and FAT disks blur them."""
    return hashlib.sha256(data).hexdigest()


def changed_on_disk(path: Path, expected: str) -> bool:
    """Whether the file now holds something else. A file that is gone has nothing to lose."""
    try:
        return fingerprint(read_bytes(path)) != expected
    except InputError:
        return path.is_file()


def save_list(path: Path, data: bytes, history: History, expected: str | None = None) -> Saved:
    """Writes the file, and keeps both the old and the new contents in its history.

    `expected` is the fingerprint from opening or the last save; without it any file is replaced.
    Raises ChangedOnDisk or another WriteError, with the file as it was.
    """
    try:
        replaced, modified = read_bytes(path), datetime.fromtimestamp(path.stat().st_mtime, UTC)
    except (InputError, OSError):
        old_error = None
    else:
        old_error = _keep(history, path, replaced, modified)
    if expected is not None and changed_on_disk(path, expected):
        raise ChangedOnDisk(path)
    write_atomic(path, data)
    remove_abandoned(path.parent)
    new_error = _keep(history, path, data, None)
    return Saved(fingerprint(data), old_error or new_error)


def _keep(history: History, path: Path, data: bytes, when: datetime | None) -> WriteError | None:
    try:
        history.keep(path, data, when)
    except WriteError as error:
        return error
    return None
