"""Open lists and their unsaved edits, kept for the next start in case this process dies."""

import hashlib
import operator
import os
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from armybuilder.files.errors import InputError, WriteError
from armybuilder.files.folders import user_folder
from armybuilder.files.writing import make_folder, remove_abandoned, writing_to
from armybuilder.storage.clock import Clock, now
from armybuilder.storage.envelopes import (
    Envelope,
    FromNewerVersion,
    envelope_path,
    envelopes_in,
    read_envelope,
    write_envelope,
)

if TYPE_CHECKING:
    from filelock import BaseFileLock

Defer = Callable[[Callable[[], None]], object]


class RecoveredList(NamedTuple):
    """Stays journalled under `key` until that key is discarded or recorded over."""

    key: str
    title: str
    original: Path | None
    when: datetime
    data: bytes  # Empty for a list that was open without edits, if `original` still holds it.
    based_on: str | None


class Journal:
    """One folder for each running process, marked as taken by a lock on a file beside it."""

    def __init__(self, clock: Clock = now, defer: Defer = operator.call) -> None:
        """`defer` is handed each document's next write: the window runs it after painting."""
        self.defer = defer
        # Sentences on the entries that the last `claim_orphans` could not read.
        self.unreadable: list[str] = []
        self._clock = clock
        self._root = user_folder("recovery")
        self._folder = self._root / f"{os.getpid()}-{os.urandom(6).hex()}"
        self._lock: BaseFileLock | None = None

    def record(
        self,
        key: str,
        data: bytes,
        original: Path | None = None,
        title: str = "",
        based_on: str | None = None,
        edited: bool = True,
    ) -> None:
        """Replaces what is kept for this document. Raises WriteError."""
        self._open()
        envelope = Envelope(title, original, self._clock(), data, based_on, edited)
        write_envelope(self._entry(key), envelope)

    def discard(self, key: str) -> None:
        """For a document that the player has closed or given up."""
        # At worst the list is offered once more than it need be.
        with suppress(OSError):
            self._entry(key).unlink()

    def claim_orphans(self) -> list[RecoveredList]:
        """Takes over what dead processes left, newest first. Never raises."""
        recovered: list[RecoveredList] = []
        self.unreadable = []
        try:
            folders = [path for path in self._root.iterdir() if path.is_dir()]
        except OSError:
            return recovered
        for folder in folders:
            with suppress(WriteError):
                if folder != self._folder and (lock := _take(folder)):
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
        self._lock = self._lock or _take(self._folder)
        if self._lock is None:
            raise WriteError("another copy of Army Builder is busy with it", self._folder)
        make_folder(self._folder)

    def _entry(self, key: str) -> Path:
        name = hashlib.sha256(key.encode(errors="surrogatepass")).hexdigest()[:24]
        return envelope_path(self._folder, name)

    def _adopt(self, folder: Path) -> list[RecoveredList]:
        adopted = []
        for path in envelopes_in(folder):
            try:
                envelope = read_envelope(path)
            except InputError as error:
                self._tell_of(path, error)
                continue
            key = f"recovered-{os.urandom(6).hex()}"
            # If it cannot be moved, as on a full disk, it is offered both now and next time.
            with suppress(WriteError), writing_to(path):
                self._open()
                path.rename(self._entry(key))
            adopted.append(_recovered(key, envelope))
        return adopted

    def _tell_of(self, path: Path, error: InputError) -> None:
        """One that is damaged is set aside, so as to be told of once. Others may yet be read."""
        if not isinstance(error, FromNewerVersion) and not isinstance(error.__cause__, OSError):
            with suppress(OSError):
                path = path.rename(self._root / f"damaged-{os.urandom(4).hex()}.txt")
        self.unreadable.append(
            f"The recovery copy of a list could not be read: {error.cause}. It is kept as {path}"
        )


def _recovered(key: str, envelope: Envelope) -> RecoveredList:
    title, original, when, data, based_on, edited = envelope
    if data and not edited and original:
        if os.path.lexists(original):
            data = b""
        elif not based_on:
            # It was only imported from there, so Save must not write to that name.
            original = None
    return RecoveredList(key, title, original, when, data, based_on)


def _take(folder: Path) -> "BaseFileLock | None":
    """None if a running copy has it. Raises WriteError if the lock file cannot be made."""
    # It brings asyncio with it, which the first paint should not wait for.
    from filelock import FileLock, Timeout

    path = make_folder(folder.parent) / f"{folder.name}.lock"
    lock = FileLock(path, thread_local=False)
    with writing_to(path), suppress(Timeout):
        lock.acquire(blocking=False)
    return lock if lock.is_locked else None


def _vacate(folder: Path, lock: "BaseFileLock") -> None:
    remove_abandoned(folder)
    with suppress(OSError):
        folder.rmdir()
    lock.release()
    if not folder.exists():
        with suppress(OSError):
            Path(lock.lock_file).unlink()
