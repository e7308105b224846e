"""Earlier versions of each list, thinned with age."""

import hashlib
import os
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from armybuilder.files.folders import user_folder
from armybuilder.files.reading import read_bytes
from armybuilder.files.writing import make_folder, remove_abandoned, write_atomic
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


class History:
    """Plain copies, numbered so that their order survives a wrong clock."""

    def __init__(self, clock: Clock = now) -> None:
        self._clock = clock
        self._root = user_folder("history") / _FORMAT_FOLDER

    def versions(self, path: Path) -> list[Version]:
        """Newest first."""
        try:
            files = list(self._folder_of(path).iterdir())
        except OSError:
            return []
        return sorted(filter(None, map(_version_in, files)), reverse=True)

    def keep(self, path: Path, data: bytes, when: datetime | None = None) -> None:
        """Adds a version unless it repeats the newest. Raises WriteError."""
        versions = self.versions(path)
        if versions and _holds(versions[0], data):
            return
        folder = make_folder(self._folder_of(path))
        number = versions[0].number + 1 if versions else 1
        stamp = (when or self._clock()).astimezone(UTC).strftime(FILE_NAME_TIME)
        write_atomic(folder / f"{number:06}-{stamp}{path.suffix}", data)
        # Only now that the new version exists may an old one go.
        for version in _surplus(self.versions(path), self._clock()):
            with suppress(OSError):
                version.file.unlink()
        remove_abandoned(folder)

    def _folder_of(self, path: Path) -> Path:
        identity = os.path.normcase(os.path.realpath(path))
        digest = hashlib.sha256(os.fsencode(identity)).hexdigest()[:12]
        return self._root / f"{Path(identity).stem[:40]}-{digest}"


def _version_in(file: Path) -> Version | None:
    number, _, stamp = file.stem.partition("-")
    try:
        return Version(int(number), datetime.fromisoformat(stamp).astimezone(UTC), file)
    except ValueError:
        return None


def _holds(version: Version, data: bytes) -> bool:
    try:
        return version.file.stat().st_size == len(data) and version.file.read_bytes() == data
    except OSError:
        return False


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
