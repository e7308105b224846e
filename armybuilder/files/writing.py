"""The one way a file is written: whole and synced, or not at all."""

import errno
import os
import re
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from armybuilder.files.errors import WriteError

_CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "your share of the disk is full",
    errno.EFBIG: "the disk does not allow a file this large",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: "the folder is read-only, or you may not write there",
    errno.EPERM: "the folder is read-only, or you may not write there",
    errno.ENOENT: "the folder does not exist",
    errno.ENOTDIR: "the folder does not exist",
    errno.EEXIST: "a file stands where a folder is needed",
    errno.EISDIR: "a folder has that name",
    errno.ENAMETOOLONG: "the name is too long",
    errno.EINVAL: "this disk does not allow that name",
    errno.EIO: "the disk reported a fault",
}
# Windows reports a file held open by a virus scanner, indexer or viewer with one of these.
_SHARING_VIOLATIONS = (5, 32, 33)
_NAMES_ARE_RESERVED = sys.platform == "win32"
WINDOWS_DEVICE = r"(?i)(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³])(?= *(\.|$))"
WINDOWS_FORBIDDEN = r'[<>:"/\\|?*]'
_RETRY_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)
_TEMPORARY_PREFIX = ".armybuilder-"
_TEMPORARY_SUFFIX = ".tmp"
_ABANDONED_AFTER_SECONDS = 600


def write_atomic(path: str | os.PathLike[str], data: bytes) -> None:
    """Replaces the file in one step, or raises WriteError and leaves it as it was.

    A symbolic link stays a link and the file keeps its permissions. The folder must exist.
    """
    if _NAMES_ARE_RESERVED:
        _refuse_reserved(Path(path))
    with writing_to(path):
        target = Path(os.path.realpath(path))
        mode = _mode_to_keep(target, path)
        temporary = target.with_name(f"{_TEMPORARY_PREFIX}{os.urandom(6).hex()}{_TEMPORARY_SUFFIX}")
        try:
            _write_synced(temporary, data, mode)
            _replace_patiently(temporary, target)
        except BaseException:
            with suppress(OSError):
                temporary.unlink()
            raise
    _sync_folder(target.parent)


def make_folder(folder: Path) -> Path:
    """Makes the folder and its parents if they are missing, and returns it."""
    with writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def remove_abandoned(folder: Path) -> None:
    """Clears away the temporary files of writes that were killed long ago."""
    with suppress(OSError):
        for path in folder.glob(f"{_TEMPORARY_PREFIX}*{_TEMPORARY_SUFFIX}"):
            if time.time() - path.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                path.unlink()


@contextmanager
def writing_to(path: str | os.PathLike[str]) -> Iterator[None]:
    """Turns the system's errors inside the block into a WriteError in plain words."""
    try:
        yield
    except OSError as error:
        if _is_sharing_violation(error):
            raise WriteError("another program has it open, or it is protected", path) from error
        cause = _CAUSES.get(error.errno or 0) or error.strerror or str(error)
        raise WriteError(cause, path) from error


def _refuse_reserved(path: Path) -> None:
    if device := re.match(WINDOWS_DEVICE, path.name):
        raise WriteError(f'Windows keeps the name "{device[0]}" for itself; choose another', path)
    if sign := re.search(WINDOWS_FORBIDDEN, path.name):
        raise WriteError(f"Windows does not allow {sign[0]} in a file's name", path)


def _mode_to_keep(target: Path, shown: str | os.PathLike[str]) -> int | None:
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        return None
    if stat.S_ISDIR(mode):
        raise WriteError(_CAUSES[errno.EISDIR], shown)
    if not stat.S_ISREG(mode):
        raise WriteError("it is not an ordinary file", shown)
    # A rename would succeed regardless, and an administrator passes os.access regardless.
    if not mode & 0o222 or not os.access(target, os.W_OK):
        raise WriteError("the file is read-only", shown)
    return stat.S_IMODE(mode)


def _write_synced(path: Path, data: bytes, mode: int | None) -> None:
    with path.open("xb") as file:
        if mode is not None:
            # Memory sticks and some network shares have no permissions to set.
            with suppress(OSError):
                path.chmod(mode)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _replace_patiently(source: Path, target: Path) -> None:
    for pause in _RETRY_PAUSES:
        try:
            source.replace(target)
        except OSError as error:
            if not _is_sharing_violation(error):
                raise
            time.sleep(pause)
        else:
            return
    source.replace(target)


def _is_sharing_violation(error: OSError) -> bool:
    return getattr(error, "winerror", None) in _SHARING_VIOLATIONS


def _sync_folder(folder: Path) -> None:
    """Makes the rename outlast a power cut. The file is in place, so a refusal is no failure."""
    if sys.platform != "win32":
        with suppress(OSError):
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
