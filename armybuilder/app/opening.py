"""Opens a list by what the file holds, whatever its ending, and finds its data."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from armybuilder.app.converting import convert_list, is_bridged_to
from armybuilder.app.drift import Drift, drift_of
from armybuilder.app.game_data import (
    DataNotInstalled,
    bundled_data,
    find_data,
    installed_for,
    load_data,
    newer_data,
)
from armybuilder.app.sniffing import Kind, sniff
from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.catalogue.numbers import Number
from armybuilder.engine import Report, evaluate
from armybuilder.files.errors import InputError
from armybuilder.files.folders import bundled_folder
from armybuilder.files.parsing import parse_json
from armybuilder.files.reading import decode_text, read_bytes
from armybuilder.formats.army.reading import SavedList, is_army, saved_list
from armybuilder.formats.size import within_limits
from armybuilder.roster.model import DataRef, Roster
from armybuilder.storage.datasets.installed import DataSet
from armybuilder.storage.saving import fingerprint


class WrongData(InputError):
    """The data that was asked for belongs to another game than the list."""


@dataclass(frozen=True)
class OpenedList:
    report: Report
    claimed: Number | None = None  # The file's own total.
    notes: tuple[str, ...] = ()
    drift: Drift | None = None
    newer_data: DataSet | None = None
    losses: tuple[str, ...] = ()  # Of the notes, what did not carry over to the data asked for.
    doubts: tuple[str, ...] = ()  # Of the notes, lines of a text list that could not be settled.
    text: str = ""  # Of a text list.
    counts_guessed: bool = False  # The file holds no numbers of models.
    source: Path | None = None  # The file that was read.
    path: Path | None = None  # Where Save writes; only ever an .army file.
    fingerprint: str | None = None

    @property
    def roster(self) -> Roster:
        return self.report.roster

    @property
    def catalogue(self) -> Catalogue:
        return self.report.catalogue


def open_list(path: str | os.PathLike[str], data: Catalogue | None = None) -> OpenedList:
    """Never alters the file. Raises InputError, or its subclass DataNotInstalled."""
    source = Path(path).absolute()
    contents = read_bytes(path)
    try:
        opened, is_saved_list = _open(contents, data, source.stem)
    except InputError as error:
        raise (error if error.file else error.in_file(path)) from None
    if is_saved_list and not source.is_relative_to(bundled_folder("resources")):
        opened = replace(opened, path=source, fingerprint=fingerprint(contents))
    return replace(opened, source=source)


def open_text(text: str, data: Catalogue | None = None) -> OpenedList:
    """Pasted text: a text list, or the contents of any other kind of list."""
    return _open(text.encode(errors="replace"), data, "Pasted list")[0]


def _open(contents: bytes, data: Catalogue | None, name: str) -> tuple[OpenedList, bool]:
    """With whether it is a saved list on its own data, which Save may write over."""
    kind, contents, notes = sniff(contents)
    is_own = False
    if kind is Kind.TEXT:
        opened = _open_text(decode_text(contents), data, name)
    elif kind is Kind.JSON and is_army(value := parse_json(contents)):
        saved = saved_list(value)
        made_with = saved.roster.data.id
        if data and made_with != data.info.id and _is_ours(made_with) and is_bridged_to(data):
            opened = _converted(_open_saved(saved, None), data)
        else:
            opened, is_own = _open_saved(saved, data), True
    else:
        opened = _open_roster(contents, data)
    return replace(opened, notes=(*notes, *opened.notes)), is_own


def _open_saved(saved: SavedList, data: Catalogue | None) -> OpenedList:
    wanted = saved.roster.data
    catalogue = _checked(data, wanted) if data else find_data(wanted)
    report = evaluate(saved.roster, catalogue)
    drift = drift_of(report, saved.points)
    notes = []
    if catalogue.info.hash != wanted.hash:
        if drift:
            notes.append(f"The data has changed since this list was saved: {drift}.")
        if saved.points is not None and saved.verdict != report.verdict:
            notes.append(f"It was {saved.verdict} when saved, and is {report.verdict} now.")
    elif drift:
        notes.append(f"The prices in the file are not those of its data: {drift}.")
    newer = None if data else newer_data(catalogue)
    return OpenedList(report, saved.points, tuple(notes), drift or None, newer)


def _open_roster(contents: bytes, data: Catalogue | None) -> OpenedList:
    from armybuilder.formats.battlescribe.elements import looks_like_roster
    from armybuilder.formats.battlescribe.matching import (
        cost_differences,
        match_roster,
        unmatched_count,
    )
    from armybuilder.formats.battlescribe.reading import parse_roster

    if not looks_like_roster(contents):
        raise InputError("this is neither a list saved by Army Builder nor an exported roster")
    file = parse_roster(contents)
    wanted = DataRef(file.system_id, file.system_name)
    best: tuple[int, Catalogue] | None = None
    for catalogue in [_checked(data, wanted)] if data else _sets_of(wanted):
        unmatched = unmatched_count(file, catalogue)
        if best is None or unmatched < best[0]:
            best = unmatched, catalogue
        if not unmatched:
            break
    if best is None:
        raise DataNotInstalled(wanted)
    catalogue = best[1]
    roster, notes = match_roster(file, catalogue)
    report = evaluate(within_limits(roster), catalogue)
    differences = map(str, cost_differences(file, report))
    newer = None if data else newer_data(catalogue)
    return OpenedList(
        report,
        file.costs.get(catalogue.points),
        (*notes, *differences),
        newer_data=newer,
        counts_guessed=not file.has_counts,
    )


def _open_text(text: str, data: Catalogue | None, name: str) -> OpenedList:
    from armybuilder.app.pasting import draft_of

    draft = draft_of(text, data, name)
    doubts = tuple(f"Line {d.line}: {d}" if d.line else str(d) for d in draft.doubts)
    notes = (*doubts, *draft.notes, *draft.losses)
    return OpenedList(
        draft.report, draft.claimed, notes, losses=draft.losses, doubts=doubts, text=text
    )


def _is_ours(data_id: str) -> bool:
    return data_id == bundled_data().info.id


def _converted(opened: OpenedList, data: Catalogue) -> OpenedList:
    report, losses = convert_list(opened.report, data)
    return OpenedList(report, opened.claimed, (*opened.notes, *losses), losses=losses)


def _sets_of(wanted: DataRef) -> Iterator[Catalogue]:
    return (load_data(each.path) for each in installed_for(wanted.id))


def _checked(data: Catalogue, wanted: DataRef) -> Catalogue:
    if data.info.id != wanted.id:
        raise WrongData(
            f'it was made with "{wanted.name or wanted.id}", '
            f'but the data given is "{data.info.name}"'
        )
    return data
