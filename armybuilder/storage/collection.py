"""The collection's file, kept as a list is: written whole, with a history."""

import os
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from armybuilder.files.errors import InputError
from armybuilder.files.folders import collection_file
from armybuilder.files.reading import read_bytes
from armybuilder.files.writing import make_folder
from armybuilder.formats.collection import read_collection, rewrite_collection
from armybuilder.roster.collection import Collection
from armybuilder.storage.history import History, Version
from armybuilder.storage.saving import fingerprint, save_list


def load_collection() -> Collection:
    """Empty if there is no file. Is read again only once it has changed. Raises InputError."""
    path = collection_file()
    try:
        status = path.stat()
    except OSError:
        return _read(path)[1]
    return _read_once(path, status.st_mtime_ns, status.st_size, status.st_ino)


def change_collection(change: Callable[[Collection], Collection]) -> tuple[str, ...]:
    """Starts from what is on disk, so a file that cannot be read is never written over.

    Gives what the player should hear of the history. Raises InputError or WriteError.
    """
    path = collection_file()
    data, old = _read(path)
    # Kinds compare equal whatever their spelling.
    if repr(new := change(old)) == repr(old):
        return ()
    written = rewrite_collection(data, new)
    read_collection(written)
    make_folder(path.parent)
    if data is None:
        # So that the history of a file that has gone carries on.
        data = next((each.read() for each in collection_versions()), b"")
    saved = save_list(path, written, History(), fingerprint(data))
    return (str(saved.history_error),) if saved.history_error else ()


def collection_versions() -> list[Version]:
    return History().versions(collection_file())


def _read(path: Path) -> tuple[bytes | None, Collection]:
    if not os.path.lexists(path):
        return None, ()
    data = read_bytes(path)
    try:
        return data, read_collection(data)
    except InputError as error:
        raise error.in_file(path) from None


@lru_cache(maxsize=1)
def _read_once(path: Path, *_stamp: int) -> Collection:
    return _read(path)[1]
