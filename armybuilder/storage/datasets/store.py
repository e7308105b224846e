"""Adds, finds, updates and removes installed data sets."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from armybuilder.files.errors import InputError, WriteError, did_you_mean
from armybuilder.files.folders import user_folder
from armybuilder.files.trees import content_hash, read_tree
from armybuilder.files.writing import make_folder, write_atomic, writing_to
from armybuilder.storage.clock import Clock, now
from armybuilder.storage.datasets import download, installed, uses
from armybuilder.storage.datasets.download import CancelCheck, Progress
from armybuilder.storage.datasets.installed import DataSet

# Gives the system id and name of the data at a path, or raises InputError.
Describe = Callable[[Path], tuple[str, str]]

_DATA_ENDINGS = (".gst", ".cat", ".gstz", ".catz", ".json", ".toml")
_SHORTEST_HASH = 6


class Installation(NamedTuple):
    data_set: DataSet
    is_new: bool
    # After an update: older sets from the same source that went, and those a list still uses.
    removed: tuple[DataSet, ...] = ()
    kept: tuple[DataSet, ...] = ()


class DataSets:
    """`add` and `update` raise InputError, WriteError or Cancelled, and then change nothing."""

    def __init__(
        self,
        describe: Describe,
        base_url: str | None = None,
        timeout: float = download.TIMEOUT_SECONDS,
        clock: Clock = now,
    ) -> None:
        self._describe = describe
        self._base_url = base_url
        self._timeout = timeout
        self._clock = clock
        self._folder = user_folder("data")

    def installed(self) -> list[DataSet]:
        """Newest first, so the first of a system is the one for a new list."""
        sets = filter(None, map(installed.read_label, self._folder.glob("*.zip")))
        return sorted(sets, key=lambda each: (each.date, each.installed), reverse=True)

    def with_hash(self, content_hash: str) -> DataSet | None:
        """Takes a whole hash or its first six or more digits."""
        return next((each for each in self.installed() if _is_hash_of(content_hash, each)), None)

    def matching(self, text: str) -> list[DataSet]:
        """The sets with this hash, name, system id or source, or an InputError with a guess."""
        sets = self.installed()
        wanted = text.strip().casefold()
        found = [
            each
            for each in sets
            if _is_hash_of(wanted, each)
            or wanted in (each.name.casefold(), each.system_id.casefold(), each.source.casefold())
        ]
        if not found:
            advice = did_you_mean(text, [each.name for each in sets])
            raise InputError(f'no installed data is called "{text}"{advice}')
        return found

    def add(
        self,
        source: str | Path,
        progress: Progress | None = None,
        cancelled: CancelCheck | None = None,
    ) -> Installation:
        """Installs a folder, a zip or, if no such path exists, a GitHub address or "owner/repo"."""
        repository = download.repository_in(source) if isinstance(source, str) else None
        # A mistyped "Downloads/data.zip" must not turn into a request.
        names_a_file = (repository or "").lower().endswith((".zip", *_DATA_ENDINGS))
        if repository and not names_a_file and not os.path.lexists(source):
            return self._add_repository(repository, progress, cancelled)
        return self._install(Path(source), None, cancelled)

    def update(
        self,
        data_set: DataSet,
        in_use: Iterable[str] = (),
        progress: Progress | None = None,
        cancelled: CancelCheck | None = None,
    ) -> Installation:
        """Fetches the set's source again, and removes its older sets unless a list uses them.

        `in_use` gives hashes that `note_use` has not been told of, such as those of open lists.
        """
        if data_set.from_github:
            result = self._add_repository(data_set.source, progress, cancelled)
        else:
            result = self._install(Path(data_set.source), None, cancelled)
        # A saved list counts even if its file is missing: it may be moved, binned or unplugged.
        hashes = [*in_use, *uses.hashes_in_use()]
        origin = _origin(data_set._replace(system_id=result.data_set.system_id))
        removed, kept = [], []
        for old in self.installed():
            if _origin(old) != origin or old.hash == result.data_set.hash:
                continue
            if any(_is_hash_of(each, old) for each in hashes):
                kept.append(old)
            else:
                with suppress(WriteError):
                    self.remove(old)
                    removed.append(old)
        return result._replace(removed=tuple(removed), kept=tuple(kept))

    def updatable(self) -> list[DataSet]:
        """The newest set from each source."""
        newest: dict[tuple[str, str], DataSet] = {}
        for each in self.installed():
            newest.setdefault(_origin(each), each)
        return list(newest.values())

    def remove(self, data_set: DataSet) -> None:
        """Removes it whether or not it is used: ask `files_using` first."""
        with writing_to(data_set.path):
            data_set.path.unlink(missing_ok=True)
        with suppress(OSError):
            installed.label_path(data_set).unlink()

    def note_use(self, list_file: Path, content_hash: str) -> None:
        """Remembers which data a saved list was made with. Raises WriteError."""
        uses.note(list_file, content_hash)

    def files_using(self, data_set: DataSet) -> list[Path]:
        """A list that has been moved to somewhere unknown is given by its last known path."""
        return uses.files_using(data_set.hash)

    def _add_repository(
        self, repository: str, progress: Progress | None, cancelled: CancelCheck | None
    ) -> Installation:
        import tempfile

        url = download.archive_url(repository, self._base_url)
        try:
            data = download.download(url, self._timeout, progress, cancelled)
        except InputError as error:
            raise error.in_file(repository) from error
        with writing_to("the temporary folder"):
            staging = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        with staging as folder:
            staged = Path(folder, "download.zip")
            write_atomic(staged, data)
            try:
                return self._install(staged, repository, cancelled)
            except InputError as error:
                name = (error.file or repository).replace(str(staged), repository)
                raise error.in_file(name) from error

    def _install(
        self, path: Path, repository: str | None, cancelled: CancelCheck | None
    ) -> Installation:
        files = read_tree(path, _DATA_ENDINGS)
        if not files:
            raise InputError(f"it holds no game data ({', '.join(_DATA_ENDINGS)})", path)
        download.stop_if(cancelled)
        system_id, name = self._describe(path)
        digest = content_hash(files)
        known = self.with_hash(digest)
        moment = self._clock()
        data_set = DataSet(
            digest,
            system_id,
            name,
            repository or str(path.resolve()),
            repository is not None,
            known.date if known else installed.last_change(path) or moment.date(),
            moment,
            installed.zip_path(self._folder, digest),
        )
        if known and known.from_github and not repository:
            # A second copy from disk must not cut the set off from its updates.
            data_set = known
        archive = installed.packed(files)
        download.stop_if(cancelled)
        self._store(data_set, archive, is_new=known is None)
        return Installation(data_set, is_new=known is None)

    def _store(self, data_set: DataSet, archive: bytes, *, is_new: bool) -> None:
        make_folder(self._folder)
        # Written even when known, so that adding a set again mends a damaged copy.
        write_atomic(data_set.path, archive)
        try:
            installed.write_label(data_set)
        except WriteError:
            if is_new:
                with suppress(OSError):
                    data_set.path.unlink()
            raise


def _origin(data_set: DataSet) -> tuple[str, str]:
    source = data_set.source.lower() if data_set.from_github else data_set.source
    return source, data_set.system_id


def _is_hash_of(text: str, data_set: DataSet) -> bool:
    return len(text) >= _SHORTEST_HASH and data_set.hash.startswith(text)
