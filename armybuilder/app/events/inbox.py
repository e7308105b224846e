"""The entrants' own files, which are only ever read."""

from pathlib import Path

from armybuilder.app.batch.checking import list_files
from armybuilder.storage.entries import EntryStore, Submission

_STILL_ARRIVING = (".crdownload", ".part", ".partial", ".tmp")


def stamp_of(file: Path) -> tuple[int, int]:
    try:
        status = file.stat()
    except OSError:
        return 0, 0
    return status.st_size, status.st_mtime_ns


def changed_files(store: EntryStore, event_file: Path) -> list[Path]:
    """Those that are new or not as last seen, the oldest first. Opens none of them."""
    register = store.register
    own = {event_file, *map(store.located, register.written)}
    seen = {(store.located(each.source), each.stamp) for each in register.submissions}
    stamps = {
        file: stamp_of(file)
        for file in list_files(map(store.located, register.watched))
        if file not in own and file.suffix.lower() not in _STILL_ARRIVING and file.is_file()
    }
    changed = (file for file in stamps if (file, stamps[file]) not in seen)
    return sorted(changed, key=lambda file: (stamps[file][1], file.stem.casefold()))


def already_in(store: EntryStore, source: str, digest: str) -> Submission | None:
    """The submission that a file is, if it has only been touched, moved or renamed."""
    submissions = store.register.submissions
    if own := [each for each in submissions if each.source == source]:
        latest = max(reversed(own), key=lambda each: each.stamp[1])
        return latest if latest.digest == digest else None
    alike = (each for each in submissions if each.digest == digest and each.source)
    return next((each for each in alike if not store.located(each.source).exists()), None)
