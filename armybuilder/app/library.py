"""The player's lists and the examples, as the start screen shows them."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from armybuilder.app.checking import UNREADABLE
from armybuilder.app.game_data import bundled_data, note_use
from armybuilder.app.list_data import report_for
from armybuilder.app.opening import open_list
from armybuilder.catalogue.numbers import Number
from armybuilder.engine import Report, evaluate
from armybuilder.files.errors import InputError
from armybuilder.files.folders import bundled_folder
from armybuilder.files.reading import read_bytes
from armybuilder.formats.army.reading import SavedList, read_army
from armybuilder.formats.army.writing import write_army
from armybuilder.present.basis import basis_of
from armybuilder.roster.tree import all_forces
from armybuilder.storage.bin import Bin, BinnedList
from armybuilder.storage.history import History
from armybuilder.storage.library import library_files, new_list_path
from armybuilder.storage.saving import save_list


@dataclass(frozen=True, slots=True)
class LibraryList:
    path: Path
    name: str
    points: Number | None
    limit: Number | None
    verdict: str
    modified: datetime
    summary: str = ""
    is_example: bool = False
    error: str = ""


def library_lists() -> list[LibraryList]:
    """Last changed first. Lists on community data show their figures as last saved."""
    return [_library_list(file.path, file.modified) for file in library_files()]


def example_lists() -> list[LibraryList]:
    """Smallest first."""
    examples = []
    for path in sorted((bundled_folder("resources") / "examples").glob("*.txt")):
        modified = datetime.fromtimestamp(path.stat().st_mtime, UTC)
        try:
            example = _from_report(path, modified, open_list(path).report)
        except InputError as error:
            example = _unreadable(path, modified, error)
        examples.append(replace(example, is_example=True))
    return sorted(examples, key=lambda example: example.points or 0)


def duplicate_list(path: Path) -> Path:
    opened = open_list(path)
    copy = replace(opened.roster, name=f"{opened.roster.name} (copy)")
    report = evaluate(copy, opened.catalogue)
    target = new_list_path(copy.name)
    save_list(target, write_army(report), History())
    note_use(target, report.stamped())
    return target


def bin_list(item: LibraryList) -> BinnedList:
    if item.is_example:
        raise InputError("an example cannot be deleted", item.path.name)
    return Bin().put(item.path, item.name)


def _library_list(path: Path, modified: datetime) -> LibraryList:
    try:
        saved = read_army(read_bytes(path))
        bundled = bundled_data()
    except InputError as error:
        return _unreadable(path, modified, error)
    if [data.id for data in saved.roster.all_data] == [bundled.info.id]:
        return _from_report(path, modified, report_for(saved.roster, bundled))
    return _as_saved(path, modified, saved)


def _from_report(path: Path, modified: datetime, report: Report) -> LibraryList:
    chosen = (
        ", ".join(setting.chosen)
        for setting in report.settings
        if any(choice.count and not choice.standard for choice in setting.choices)
    )
    name = report.roster.name or path.stem
    verdict = report.verdict.value
    return LibraryList(
        path,
        name,
        report.points,
        report.limit,
        verdict,
        modified,
        " · ".join(filter(None, (basis_of(report).house_rule_note, *chosen))),
    )


def _as_saved(path: Path, modified: datetime, saved: SavedList) -> LibraryList:
    roster = saved.roster
    # Only the data could say which of several limits is the one on points.
    limit = max((value for _, value in roster.limits), default=None)
    factions = ", ".join(dict.fromkeys(force.faction_name for force in all_forces(roster)))
    name = roster.name or path.stem
    return LibraryList(path, name, saved.points, limit, saved.verdict.value, modified, factions)


def _unreadable(path: Path, modified: datetime, error: InputError) -> LibraryList:
    cause = str(error.in_file(path.name))
    return LibraryList(path, path.stem, None, None, UNREADABLE, modified, error=cause)
