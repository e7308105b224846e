"""One open list. Every edit passes through `apply`, which journals it and can undo it."""

import os
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import NamedTuple

from armybuilder.app.game_data import find_data, note_use
from armybuilder.app.opening import OpenedList
from armybuilder.app.undo import UndoStack
from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.engine import Report, evaluate
from armybuilder.files.errors import InputError, WriteError
from armybuilder.files.reading import read_bytes
from armybuilder.formats.army.reading import read_army
from armybuilder.formats.army.writing import ENDING, write_army
from armybuilder.formats.size import excess
from armybuilder.roster.model import Roster
from armybuilder.storage.history import History, Version
from armybuilder.storage.journal import Journal, RecoveredList
from armybuilder.storage.library import new_list_path
from armybuilder.storage.saving import changed_on_disk, fingerprint, save_list

UNTITLED = "Untitled list"
# No file has this fingerprint, so saving over one asks first.
_UNKNOWN_CONTENTS = "unknown"


class _State(NamedTuple):
    roster: Roster
    catalogue: Catalogue


class Document:
    def __init__(self, roster: Roster, catalogue: Catalogue, journal: Journal | None = None):
        """A list that has never been saved."""
        self.report: Report = evaluate(roster, catalogue)
        self.path: Path | None = None
        # The journal or the history could not be written. The list itself is unharmed.
        self.storage_error: WriteError | None = None
        self.refusal = ""  # Why the last edit was not made.
        self._steps = UndoStack(_State(roster, catalogue))
        self._saved: _State | None = None
        self._source: Path | None = None
        self._fingerprint: str | None = None
        self._listeners: list[Callable[[], None]] = []
        self._key = os.urandom(8).hex()
        self._journal = journal
        self.rescue()

    @classmethod
    def opened(cls, opened: OpenedList, journal: Journal | None = None) -> "Document":
        """Pasted text counts as unsaved from the start; a file, once it is edited."""
        document = cls(opened.roster, opened.catalogue)
        document.path, document._fingerprint = opened.path, opened.fingerprint
        document._saved = document._steps.state if opened.source else None
        document._source, document._journal = opened.source, journal
        document.rescue()
        if opened.path:
            note_use(opened.path, opened.roster.data)
        return document

    @classmethod
    def recovered(cls, kept: RecoveredList, journal: Journal) -> "Document":
        roster = read_army(kept.data).roster
        document = cls(roster, find_data(roster.data))
        document._journal, document._key = journal, kept.key
        if kept.original:
            document.path, document._fingerprint = kept.original, _fingerprint_before(kept)
        return document

    @property
    def roster(self) -> Roster:
        return self._steps.state.roster

    @property
    def catalogue(self) -> Catalogue:
        return self._steps.state.catalogue

    @property
    def modified(self) -> bool:
        return self._steps.state != self._saved

    @property
    def title(self) -> str:
        return self.roster.name.strip() or (self.path.stem if self.path else UNTITLED)

    @property
    def undo_label(self) -> str:
        return self._steps.undo_label

    @property
    def redo_label(self) -> str:
        return self._steps.redo_label

    def subscribe(self, callback: Callable[[], None]) -> Callable[[], None]:
        """Calls `callback` after every change. Returns the function that stops this."""

        def unsubscribe() -> None:
            if callback in self._listeners:
                self._listeners.remove(callback)

        self._listeners.append(callback)
        return unsubscribe

    def apply(
        self, label: str, edit: Callable[[Roster], Roster], merge_key: Hashable | None = None
    ) -> bool:
        """Whether the list changed. Edits in a row with one `merge_key` are one undo step."""
        return self._step(label, _State(edit(self.roster), self.catalogue), merge_key)

    def switch(self, label: str, roster: Roster, catalogue: Catalogue) -> bool:
        """An edit that also moves the list to other data."""
        return self._step(label, _State(roster, catalogue))

    def end_run(self) -> None:
        self._steps.end_run()

    def undo(self) -> None:
        if self._steps.undo():
            self._changed()

    def redo(self) -> None:
        if self._steps.redo():
            self._changed()

    def save(self, overwrite: bool = False) -> Path:
        """A list without a file gets one in the library. Raises ChangedOnDisk or WriteError."""
        if self.path is None:
            return self._write(new_list_path(self.title), None)
        return self._write(self.path, None if overwrite else self._fingerprint)

    def save_as(self, path: Path) -> Path:
        if path.suffix.lower() == ENDING:
            return self._write(path.absolute(), None)
        # The player agreed to replace another name than this one.
        return self._write(path.absolute().with_name(path.name + ENDING), _UNKNOWN_CONTENTS)

    def changed_on_disk(self) -> bool:
        return bool(self.path and changed_on_disk(self.path, self._fingerprint or ""))

    def versions(self) -> list[Version]:
        return History().versions(self.path) if self.path else []

    def restore(self, version: Version) -> bool:
        roster = read_army(version.read()).roster
        same_game = roster.data == self.roster.data
        catalogue = self.catalogue if same_game else find_data(roster.data)
        return self.switch("Restore an earlier version", roster, catalogue)

    def rescue(self) -> None:
        """Brings the journal up to date. A failure is left in `storage_error`."""
        if self._journal is None:
            return
        self.storage_error = None
        if not self.modified:
            self._note_as_open(self._journal)
            return
        try:
            self._journal.record(self._key, write_army(self.report), self.path, self.title)
        except WriteError as error:
            self.storage_error = error

    def close(self) -> None:
        """Gives up any unsaved edits."""
        if self._journal:
            self._journal.discard(self._key)
        self._journal = None
        self._listeners.clear()

    def _note_as_open(self, journal: Journal) -> None:
        try:
            journal.record(self._key, b"", self.path or self._source, self.title)
        except WriteError:
            # Its file holds all of it, so only outdated edits could do harm.
            journal.discard(self._key)

    def _step(self, label: str, state: _State, merge_key: Hashable | None = None) -> bool:
        if state == self._steps.state:
            return False
        # A list too large to be opened again must never be made.
        if too_much := excess(state.roster):
            self.refusal = f"That was not done, since then {too_much}."
            self._notify()
            return False
        # A list that cannot be evaluated must never become the current one.
        evaluate(*state).problems  # noqa: B018
        self._steps.push(label, state, merge_key)
        self._changed()
        return True

    def _write(self, path: Path, expected: str | None) -> Path:
        saved = save_list(path, write_army(self.report), History(), expected)
        self.path, self._fingerprint, self._saved = path, saved.fingerprint, self._steps.state
        self.end_run()
        self.rescue()
        self.storage_error = saved.history_error
        note_use(path, self.report.stamped().data)
        self._notify()
        return path

    def _changed(self) -> None:
        self.report = evaluate(*self._steps.state)
        self.refusal = ""
        self.rescue()
        self._notify()

    def _notify(self) -> None:
        for listener in tuple(self._listeners):
            listener()


def _fingerprint_before(kept: RecoveredList) -> str:
    """That of the original file, unless it has been written since the last journalled edit."""
    assert kept.original
    try:
        if kept.original.stat().st_mtime <= kept.when.timestamp():
            return fingerprint(read_bytes(kept.original))
    except (OSError, InputError):
        pass
    return _UNKNOWN_CONTENTS
