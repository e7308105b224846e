"""The player's lists and the examples. Each is checked once, until it or the data changes."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path
from typing import Any, TypedDict

from armybuilder.app.data.game_data import bundled_data, note_use
from armybuilder.app.data.list_data import report_for
from armybuilder.app.opening import open_list
from armybuilder.catalogue.numbers import tidy
from armybuilder.engine import evaluate
from armybuilder.files.errors import InputError, WriteError
from armybuilder.files.folders import bundled_folder, user_folder
from armybuilder.files.reading import read_bytes
from armybuilder.formats.army.reading import read_army
from armybuilder.formats.army.writing import write_army
from armybuilder.present.starting.library import (
    UNREADABLE,
    LibraryList,
    Summary,
    summary_as_saved,
    summary_of,
)
from armybuilder.roster.model import Roster
from armybuilder.sources.datasheets.cache import program_stamp
from armybuilder.storage.bin import Bin, BinnedList
from armybuilder.storage.history import History
from armybuilder.storage.library import LibraryFile, library_files, new_list_path
from armybuilder.storage.saving import save_list
from armybuilder.storage.tables import change_table, read_table


class _Named(TypedDict):
    name: str


def library_lists() -> list[LibraryList]:
    """Last changed first, then the examples. One that is yet to be checked has only its name."""
    table = read_table(_cache_file())
    known = table["lists"] if table and table.get("stamp") == _stamp() else {}
    return [
        LibraryList(*file, is_example, _recalled(known.get(_key(*file))) or _named(file.path))
        for files, is_example in ((library_files(), False), (_examples(), True))
        for file in files
    ]


def check_some(lists: Sequence[LibraryList], seconds: float) -> list[LibraryList]:
    """The same lists, with a summary for as many more as that time allows, and at least one."""
    lists, stamp = list(lists), _stamp()
    due = time.monotonic() + seconds
    waiting = [place for place, each in enumerate(lists) if not each.summary.verdict]
    for place in sorted(waiting, key=lambda place: not lists[place].is_example):
        lists[place] = lists[place]._replace(summary=_checked(lists[place]))
        if time.monotonic() > due:
            break
    # What made a file unreadable may pass without the file changing.
    settled = (each for each in lists if each.summary.verdict not in ("", UNREADABLE))
    kept = {_key(each.path, each.modified, each.size): _stored(each.summary) for each in settled}
    with suppress(WriteError):
        change_table(_cache_file(), lambda table: table.update(stamp=stamp, lists=kept))
    return lists


def copy_of(roster: Roster) -> Roster:
    return replace(roster, name=f"{roster.name} (copy)".strip())


def duplicate_list(path: Path) -> Path:
    opened = open_list(path)
    copy = copy_of(opened.roster)
    report = evaluate(copy, opened.catalogue)
    target = new_list_path(copy.name)
    save_list(target, write_army(report), History())
    note_use(target, report.stamped())
    return target


def bin_list(item: LibraryList) -> BinnedList:
    if item.is_example:
        raise InputError("an example cannot be deleted", item.path.name)
    return Bin().put(item.path, item.summary.name)


def _examples() -> list[LibraryFile]:
    paths = sorted((bundled_folder("resources") / "examples").glob("*.txt"))
    statuses = ((path, path.stat()) for path in paths)
    return [LibraryFile(p, datetime.fromtimestamp(s.st_mtime, UTC), s.st_size) for p, s in statuses]


def _named(path: Path) -> Summary:
    """Passing over the rest of the file takes a tenth of the time of parsing it."""
    import msgspec

    with suppress(InputError, ValueError, msgspec.DecodeError, RecursionError):
        return Summary(msgspec.json.decode(read_bytes(path), type=_Named)["name"] or path.stem)
    return Summary(path.stem)


def _checked(item: LibraryList) -> Summary:
    """A list on community data shows its figures as last saved, since that data is slow to load."""
    try:
        if item.is_example:
            return summary_of(open_list(item.path).report)
        saved, bundled = read_army(read_bytes(item.path)), bundled_data()
        is_ours = [data.id for data in saved.roster.all_data] == [bundled.info.id]
        found = (
            summary_of(report_for(saved.roster, bundled)) if is_ours else summary_as_saved(saved)
        )
    except InputError as error:
        return Summary(item.path.stem, UNREADABLE, detail=str(error.in_file(item.path.name)))
    return found._replace(name=found.name or item.path.stem)


def _cache_file() -> Path:
    return user_folder("cache") / "library.json"


def _stamp() -> str:
    return f"{bundled_data().info.hash} {program_stamp()}"


def _key(path: Path, modified: datetime, size: int) -> str:
    return f"{modified.timestamp()} {size} {path}"


def _stored(summary: Summary) -> list[str | None]:
    return [None if value is None else str(value) for value in summary]


def _recalled(stored: Any) -> Summary | None:
    if not stored:
        return None
    name, verdict, *figures, detail = stored
    points, limit = (figure and tidy(Decimal(figure)) for figure in figures)
    return Summary(name, verdict, points, limit, detail)
