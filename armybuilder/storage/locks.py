"""Locks between running copies of the app, which the system lets go when a process dies.

Written here because importing the filelock package would add asyncio to every start.
"""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from armybuilder.files.errors import WriteError
from armybuilder.files.writing import make_folder, writing_to

_PATIENCE_SECONDS = 5.0
_PAUSE_SECONDS = 0.005

if sys.platform == "win32":
    import msvcrt

    def _lock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

    def _unlock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_UNLCK, 1)

else:
    import fcntl

    def _lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _unlock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_UN)


class FileLock:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._descriptor: int | None = None

    def try_to_hold(self) -> bool:
        """False if another holder has it. Raises WriteError if the lock file cannot be made."""
        make_folder(self.path.parent)
        with writing_to(self.path):
            descriptor = os.open(self.path, os.O_RDWR | os.O_CREAT, 0o666)
            try:
                _lock(descriptor)
            except OSError as error:
                os.close(descriptor)
                if isinstance(error, BlockingIOError | PermissionError):
                    return False
                raise
        self._descriptor = descriptor
        return True

    def release(self) -> None:
        descriptor, self._descriptor = self._descriptor, None
        if descriptor is not None:
            try:
                _unlock(descriptor)
            finally:
                os.close(descriptor)


@contextmanager
def sole_writer(path: Path) -> Iterator[None]:
    """Makes other copies wait while the file is read, changed and written back."""
    lock = FileLock(path.with_name(f".{path.name}.lock"))
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not lock.try_to_hold():
        if time.monotonic() > deadline:
            raise WriteError("another copy of Army Builder is busy with it", path)
        time.sleep(_PAUSE_SECONDS)
    try:
        yield
    finally:
        lock.release()
