"""Which installed set each saved list needs, wherever the list has since been moved."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from armybuilder.files.errors import InputError
from armybuilder.files.folders import user_folder
from armybuilder.files.reading import read_bytes
from armybuilder.storage.history import History
from armybuilder.storage.library import library_files
from armybuilder.storage.tables import change_table, read_table


def note(list_file: Path, content_hash: str) -> None:
    """Raises WriteError."""
    name = os.path.realpath(list_file)

    def change(uses: dict[str, Any]) -> None:
        earlier = uses.get(name)
        # A list with a past that is not filed under its name has come from another.
        history = History()
        is_stranger = history.versions(list_file) != history.filed_under(list_file)
        if earlier and not _was_on(list_file, str(earlier)):
            # That was another list, which has left this name and still needs its set.
            uses[_former(Path(name), str(earlier))] = earlier
        former = [_former(Path(other), content_hash) for other in uses if is_stranger]
        for other in [other for other in uses if uses[other] == content_hash]:
            if _has_become(Path(other), list_file) or other in former:
                del uses[other]
        uses[name] = content_hash

    if read_table(_table()).get(name) != content_hash:
        change_table(_table(), change)


def forget(list_file: Path) -> None:
    """For a list that has been deleted for good. Raises WriteError."""
    name = os.path.realpath(list_file)
    if name in read_table(_table()) and not os.path.lexists(name):
        change_table(_table(), lambda uses: uses.pop(name, None))


def hashes_in_use() -> list[str]:
    return [str(used) for used in read_table(_table()).values()]


def files_using(content_hash: str) -> list[Path]:
    """Those that were noted, and any in the library that names the set."""
    found = {each.path.resolve() for each in library_files() if _names(each.path, content_hash)}
    noted = (Path(name) for name, used in read_table(_table()).items() if used == content_hash)
    return sorted(found | {path for path in noted if not any(_has_become(path, f) for f in found)})


def _table() -> Path:
    return user_folder("data") / "uses.json"


def _former(path: Path, content_hash: str) -> str:
    return str(path.with_stem(f"{path.stem} (earlier, {content_hash[:6]})"))


def _names(file: Path, content_hash: str) -> bool:
    with suppress(InputError):
        return content_hash.encode() in read_bytes(file)
    return False


def _was_on(list_file: Path, content_hash: str) -> bool:
    versions = History().filed_under(list_file)
    return not versions or any(_names(version.file, content_hash) for version in versions)


def _has_become(gone: Path, list_file: Path) -> bool:
    with suppress(InputError):
        if not os.path.lexists(gone) and (versions := History().filed_under(gone)):
            data = versions[0].read()
            now = History().filed_under(list_file)
            return data == read_bytes(list_file) or any(each.holds(data) for each in now)
    return False
