"""Opens a list by what the file holds, whatever its ending, and finds its data."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from armybuilder.app.data.list_data import newer_data, report_for
from armybuilder.app.incoming.drift import drift_of
from armybuilder.app.incoming.sniffing import Kind, sniff
from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.catalogue.numbers import Number, show_number
from armybuilder.engine import Report
from armybuilder.files import limits
from armybuilder.files.errors import InputError
from armybuilder.files.folders import bundled_folder
from armybuilder.files.parsing import parse_json
from armybuilder.files.reading import decode_text, read_bytes
from armybuilder.formats.army.reading import SavedList, is_army, saved_list
from armybuilder.roster.model import Roster
from armybuilder.sources.linking.joining import is_ours, is_theirs
from armybuilder.storage.datasets.installed import DataSet
from armybuilder.storage.saving import fingerprint

if TYPE_CHECKING:
    from armybuilder.formats.text.reading import Draft
    from armybuilder.present.comparing.difference import Difference


class OpenedList(Struct, frozen=True):
    report: Report
    claimed: Number | None = None  # The file's own total.
    notes: tuple[str, ...] = ()
    drift: "Difference | None" = None
    newer_data: DataSet | None = None
    losses: tuple[str, ...] = ()  # Of the notes, what did not carry over to the data asked for.
    doubts: tuple[str, ...] = ()  # Of the notes, lines of a text list that could not be settled.
    text: str = ""  # Of a text list.
    counts_guessed: bool = False  # The file holds no numbers of models.
    by_names: bool = False  # A roster that was read onto our datasheets, without its own data.
    source: Path | None = None  # The file that was read.
    path: Path | None = None  # Where Save writes; only ever an .army file.
    fingerprint: str | None = None

    @property
    def roster(self) -> Roster:
        return self.report.roster

    @property
    def catalogue(self) -> Catalogue:
        return self.report.catalogue


def open_list(
    path: str | os.PathLike[str], data: Catalogue | None = None, newest: bool = False
) -> OpenedList:
    """Never alters the file. Raises InputError, or its subclass DataNotInstalled.

    With `newest`, the list is on the newest installed set that has its factions, whatever it was
    saved with, so that its format makes no difference.
    """
    source = Path(path).absolute()
    contents = read_bytes(path)
    try:
        opened, is_saved_list = _open(contents, data, source.stem, newest)
    except InputError as error:
        raise (error if error.file else error.in_file(path)) from None
    if is_saved_list and not source.is_relative_to(bundled_folder("resources")):
        opened = replace(opened, path=source, fingerprint=fingerprint(contents))
    return replace(opened, source=source)


def open_text(text: str, data: Catalogue | None = None) -> OpenedList:
    """Pasted text: a text list, or the contents of any other kind of list."""
    return _open(text.encode(errors="replace"), data, "Pasted list")[0]


def text_list_in(given: Path | str) -> str | None:
    """Of a file, or of pasted text. None if it is another kind of list, or cannot be read."""
    with suppress(InputError):
        contents = read_bytes(given) if isinstance(given, Path) else given.encode(errors="replace")
        kind, contents, _ = sniff(contents)
        if kind is Kind.TEXT and len(contents) <= limits.MAX_TEXT_LIST_BYTES:
            return decode_text(contents)
    return None


def _open(
    contents: bytes, data: Catalogue | None, name: str, newest: bool = False
) -> tuple[OpenedList, bool]:
    """With whether it is a saved list on its own data, which Save may write over."""
    kind, contents, notes = sniff(contents)
    is_own = False
    if kind is Kind.TEXT:
        opened = _open_text(decode_text(contents), data, name)
    elif kind is Kind.JSON and is_army(value := parse_json(contents)):
        saved = saved_list(value)
        made_with = [each.id for each in saved.roster.all_data]
        if data and is_theirs(data.info.id) and all(map(is_ours, made_with)):
            opened = _converted(_open_saved(saved, None, newest), data)
        else:
            opened, is_own = _open_saved(saved, data, newest), True
    else:
        opened = _open_roster(contents, data, newest)
    newer = None if data or newest else newer_data(opened.report)
    return replace(opened, notes=(*notes, *opened.notes), newer_data=newer), is_own


def _open_saved(saved: SavedList, data: Catalogue | None, newest: bool) -> OpenedList:
    report = report_for(saved.roster, data, newest)
    drift = drift_of(report, saved.points, saved.verdict)
    notes = []
    if not {each.info.hash for each in report.sources} <= {d.hash for d in saved.roster.all_data}:
        if drift:
            notes.append(f"The data has changed since this list was saved: {drift}.")
        if saved.points is not None and saved.verdict != report.verdict:
            notes.append(f"It was {saved.verdict} when saved, and is {report.verdict} now.")
    elif drift:
        notes.append(f"The prices in the file are not those of its data: {drift}.")
    if not drift and saved.points not in (None, report.points):
        said, found = show_number(saved.points or 0), show_number(report.points)
        notes.append(f"The file says {said} points, but the list in it comes to {found}.")
    return OpenedList(report, saved.points, tuple(notes), drift)


def _open_roster(contents: bytes, data: Catalogue | None, newest: bool) -> OpenedList:
    from armybuilder.app.incoming.importing import import_roster

    report, claimed, notes, left_out, has_counts = import_roster(contents, data, newest)
    notes = (*notes, *left_out)
    return OpenedList(
        report,
        claimed,
        notes,
        losses=left_out,
        counts_guessed=not has_counts,
        by_names=is_ours(report.catalogue.info.id),
    )


def _open_text(text: str, data: Catalogue | None, name: str) -> OpenedList:
    from armybuilder.app.incoming.pasting import draft_of

    return as_opened(draft_of(text, data, name), text)


def as_opened(draft: "Draft", text: str) -> OpenedList:
    doubts = tuple(f"Line {d.line}: {d}" if d.line else str(d) for d in draft.doubts)
    notes = (*doubts, *draft.differences, *draft.notes, *draft.losses)
    return OpenedList(
        draft.report, draft.claimed, notes, losses=draft.losses, doubts=doubts, text=text
    )


def _converted(opened: OpenedList, data: Catalogue) -> OpenedList:
    from armybuilder.app.converting import to_community

    report, losses, *_ = to_community(opened.report, data)
    return OpenedList(report, opened.claimed, (*opened.notes, *losses), losses=losses)
