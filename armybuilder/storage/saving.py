"""Writes a file without losing the list that it replaces."""

import hashlib
import os
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from armybuilder.files.errors import InputError, WriteError
from armybuilder.files.reading import read_bytes
from armybuilder.files.writing import remove_abandoned, write_atomic, writing_to
from armybuilder.storage.history import History, Version


class ChangedOnDisk(WriteError):
    def __init__(self, file: Path) -> None:
        super().__init__("another program has changed it since it was opened", file)


class Saved(NamedTuple):
    fingerprint: str
    # A history that cannot be written must not stop a save, but the player should hear of it.
    history_error: WriteError | None
    replaced: Version | None = None

    @property
    def notes(self) -> tuple[str, ...]:
        return _told(self.replaced) + ((str(self.history_error),) if self.history_error else ())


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
    old = _contents(path)
    is_own = old is not None and fingerprint(old) == expected
    replaced = history_error = None
    try:
        if old is not None:
            replaced = _keep_old(path, old, history)
        elif not _goes_on(path, expected, history):
            history.begin(path)
    except WriteError as error:
        if old not in (None, data) and not is_own:
            raise _not_kept(path, error) from error
        history_error = error
    if expected is not None and changed_on_disk(path, expected):
        raise ChangedOnDisk(path)
    write_atomic(path, data)
    remove_abandoned(path.parent)
    try:
        history.keep(path, data)
    except WriteError as error:
        history_error = error
    return Saved(fingerprint(data), history_error, None if old == data else replaced)


def replace_file(path: Path, data: bytes) -> tuple[str, ...]:
    """Writes any file that the player names. Says where the list that was there is now kept."""
    old = _contents(path)
    if not old or old == data or _is_only_a_printout(old):
        write_atomic(path, data)
        return ()
    history = History()
    try:
        replaced = _keep_old(path, old, history)
    except WriteError as error:
        raise _not_kept(path, error) from error
    write_atomic(path, data)
    # By this the history finds the file again, should it be moved.
    with suppress(WriteError):
        history.keep(path, data)
    return _told(replaced)


def rename_list(path: Path, target: Path, history: History) -> None:
    """Its history goes with it. Never replaces another file. Raises WriteError."""
    with writing_to(target):
        if os.path.lexists(target) and not target.samefile(path):
            raise WriteError("a file has that name already", target)
        data = path.read_bytes()
        _keep_old(path, data, history)
        path.rename(target)
    # If this fails, the history is still found by contents.
    with suppress(WriteError):
        history.follow(target, data)


def _contents(path: Path) -> bytes | None:
    """None if no list can be there. Raises WriteError if one may be, but cannot be read."""
    try:
        return read_bytes(path)
    except InputError as error:
        if isinstance(error.__cause__, OSError) and os.path.isfile(path):  # noqa: PTH113
            raise _not_kept(path, error) from error
        return None


def _is_only_a_printout(data: bytes) -> bool:
    if data.startswith(b"%PDF-"):
        return b"/EmbeddedFile" not in data
    return data[:20].lower().startswith(b"<!doctype html")


def _keep_old(path: Path, data: bytes, history: History) -> Version:
    with writing_to(path):
        modified = datetime.fromtimestamp(path.stat().st_mtime, UTC)
    history.follow(path, data)
    return history.keep(path, data, modified)


def _goes_on(path: Path, expected: str | None, history: History) -> bool:
    """Whether the list being saved is the one whose file has gone from `path`."""
    with suppress(InputError):
        return any(fingerprint(each.read()) == expected for each in history.filed_under(path))
    return True


def _not_kept(path: Path, error: InputError | WriteError) -> WriteError:
    return WriteError(f"what it holds could not be copied to the history: {error.cause}", path)


def _told(replaced: Version | None) -> tuple[str, ...]:
    return (f"What the file held before is in its history: {replaced.file}",) if replaced else ()
