"""Open lists and their unsaved edits, kept for the next start in case this process dies."""

import hashlib
import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from armybuilder.files.errors import WriteError
from armybuilder.files.folders import user_folder
from armybuilder.files.writing import make_folder, remove_abandoned, writing_to
from armybuilder.storage.clock import Clock, now
from armybuilder.storage.envelopes import Envelope, envelope_path, read_envelopes, write_envelope
from armybuilder.storage.locks import FileLock


class RecoveredList(NamedTuple):
    """Stays journalled under `key` until that key is discarded or recorded over."""

    key: str
    title: str
    original: Path | None
    when: datetime
    data: bytes  # Empty for a list that was open without edits: `original` holds it.


class Journal:
    """One folder for each running process, marked as taken by a lock on a file beside it."""

    def __init__(self, clock: Clock = now) -> None:
        self._clock = clock
        self._root = user_folder("recovery")
        self._folder = self._root / f"{os.getpid()}-{os.urandom(6).hex()}"
        self._lock: FileLock | None = None

    def record(self, key: str, data: bytes, original: Path | None = None, title: str = "") -> None:
        """Replaces what is kept for this document. Raises WriteError."""
        self._open()
        write_envelope(self._entry(key), Envelope(title, original, self._clock(), data))

    def discard(self, key: str) -> None:
        """For a document that the player has closed or given up."""
        # At worst the list is offered once more than it need be.
        with suppress(OSError):
            self._entry(key).unlink()

    def claim_orphans(self) -> list[RecoveredList]:
        """Takes over what dead processes left, newest first. Never raises."""
        recovered: list[RecoveredList] = []
        try:
            folders = [path for path in self._root.iterdir() if path.is_dir()]
        except OSError:
            return recovered
        for folder in folders:
            lock = _lock_of(folder)
            with suppress(WriteError):
                if folder != self._folder and lock.try_to_hold():
                    recovered += self._adopt(folder)
                    _vacate(folder, lock)
        return sorted(recovered, key=lambda entry: entry.when, reverse=True)

    def close(self) -> None:
        """Lets go of the folder. Whatever was not discarded is offered at the next start."""
        if self._lock:
            _vacate(self._folder, self._lock)
            self._lock = None

    def _open(self) -> None:
        # The lock comes before the folder, so a living folder is never seen unlocked.
        if self._lock is None:
            lock = _lock_of(self._folder)
            if not lock.try_to_hold():
                raise WriteError("another copy of Army Builder is busy with it", self._folder)
            self._lock = lock
        make_folder(self._folder)

    def _entry(self, key: str) -> Path:
        name = hashlib.sha256(key.encode(errors="surrogatepass")).hexdigest()[:24]
        return envelope_path(self._folder, name)

    def _adopt(self, folder: Path) -> list[RecoveredList]:
        adopted = []
        for path, envelope in read_envelopes(folder).items():
            key = f"recovered-{os.urandom(6).hex()}"
            # If it cannot be moved, as on a full disk, it is offered both now and next time.
            with suppress(WriteError), writing_to(path):
                self._open()
                path.rename(self._entry(key))
            adopted.append(RecoveredList(key, *envelope))
        return adopted


def _lock_of(folder: Path) -> FileLock:
    return FileLock(folder.with_name(f"{folder.name}.lock"))


def _vacate(folder: Path, lock: FileLock) -> None:
    remove_abandoned(folder)
    with suppress(OSError):
        folder.rmdir()
    lock.release()
    if not folder.exists():
        with suppress(OSError):
            lock.path.unlink()
