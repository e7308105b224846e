"""Earlier versions of each list, thinned with age.

A history is filed under its file's path, but belongs to the list: a file that holds one of another
history's versions has been moved, renamed or copied from there, and that past is its own.
"""

import hashlib
import os
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from armybuilder.files.errors import InputError
from armybuilder.files.folders import user_folder
from armybuilder.files.reading import read_bytes
from armybuilder.files.writing import make_folder, remove_abandoned, write_atomic, writing_to
from armybuilder.storage.clock import FILE_NAME_TIME, Clock, now

_FORMAT_FOLDER = "v1"
_ALWAYS_KEPT = 10
# Up to each age, the last version of each period of the given length is kept.
_THINNING = (
    (timedelta(hours=1), timedelta(minutes=1)),
    (timedelta(days=1), timedelta(hours=1)),
    (timedelta(days=30), timedelta(days=1)),
    (timedelta(days=365), timedelta(weeks=1)),
    (timedelta.max, timedelta(days=30)),
)


class Version(NamedTuple):
    number: int
    when: datetime
    file: Path

    def read(self) -> bytes:
        return read_bytes(self.file)

    def holds(self, data: bytes) -> bool:
        try:
            return self.file.stat().st_size == len(data) and self.file.read_bytes() == data
        except OSError:
            return False


class History:
    """Plain copies, numbered so that their order survives a wrong clock."""

    def __init__(self, clock: Clock = now) -> None:
        self._clock = clock
        self._root = user_folder("history") / _FORMAT_FOLDER

    def versions(self, path: Path) -> list[Version]:
        """Of the list that is at `path`, or was last there. Newest first."""
        try:
            data = read_bytes(path)
        except InputError:
            return self.filed_under(path)
        return self._past_elsewhere(path, data) or self.filed_under(path)

    def filed_under(self, path: Path) -> list[Version]:
        return _versions_in(self._folder_of(path))

    def keep(self, path: Path, data: bytes, when: datetime | None = None) -> Version:
        """Adds a version unless it repeats the newest. Raises WriteError."""
        versions = self.filed_under(path)
        if versions and versions[0].holds(data):
            return versions[0]
        folder = make_folder(self._folder_of(path))
        number = versions[0].number + 1 if versions else 1
        moment = (when or self._clock()).astimezone(UTC).replace(microsecond=0)
        file = folder / f"{number:06}-{moment.strftime(FILE_NAME_TIME)}{path.suffix}"
        write_atomic(file, data)
        # Only now that the new version exists may an old one go.
        for version in _surplus(self.filed_under(path), self._clock()):
            with suppress(OSError):
                version.file.unlink()
        remove_abandoned(folder)
        return Version(number, moment, file)

    def follow(self, path: Path, data: bytes) -> None:
        """Files under `path` the past of the list that has come to be there. Raises WriteError."""
        if past := self._past_elsewhere(path, data):
            # Copied, since the list may have been copied too; and put in place whole.
            copy = make_folder(self._spare_folder(path))
            for version in past:
                with suppress(InputError):
                    write_atomic(copy / version.file.name, version.read())
            self.begin(path)
            with writing_to(copy):
                copy.rename(self._folder_of(path))

    def begin(self, path: Path) -> None:
        """For a new list. The history of one that has left `path` is still found by contents."""
        folder = self._folder_of(path)
        with writing_to(folder), suppress(FileNotFoundError):
            folder.rename(self._spare_folder(path))

    def _past_elsewhere(self, path: Path, data: bytes) -> list[Version]:
        """The longest history that leads to `data`, unless that of `path` itself does."""
        if _leading_to(data, self._folder_of(path)):
            return []
        pasts = (_leading_to(data, folder) for folder in _entries(self._root))
        return max(filter(None, pasts), key=lambda past: past[0].number, default=[])

    def _folder_of(self, path: Path) -> Path:
        identity = os.path.normcase(os.path.realpath(path))
        digest = hashlib.sha256(os.fsencode(identity)).hexdigest()[:12]
        return self._root / f"{Path(identity).stem[:40]}-{digest}"

    def _spare_folder(self, path: Path) -> Path:
        return self._root / f"{path.stem[:40]}-{os.urandom(6).hex()}"


def _entries(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError:
        return []


def _versions_in(folder: Path) -> list[Version]:
    return sorted(filter(None, map(_version_in, _entries(folder))), reverse=True)


def _version_in(file: Path) -> Version | None:
    number, _, stamp = file.stem.partition("-")
    try:
        return Version(int(number), datetime.fromisoformat(stamp).astimezone(UTC), file)
    except ValueError:
        return None


def _leading_to(data: bytes, folder: Path) -> list[Version]:
    versions = _versions_in(folder)
    return next((versions[at:] for at, each in enumerate(versions) if each.holds(data)), [])


def _surplus(newest_first: list[Version], moment: datetime) -> list[Version]:
    periods_filled = set()
    surplus = []
    for position, version in enumerate(newest_first):
        length = next(length for age, length in _THINNING if moment - version.when < age)
        period = (length, version.when.timestamp() // length.total_seconds())
        if period in periods_filled and position >= _ALWAYS_KEPT:
            surplus.append(version)
        periods_filled.add(period)
    return surplus
