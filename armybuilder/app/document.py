"""One open list. Every edit passes through `apply`, which journals it and can undo it."""

import operator
import os
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from armybuilder.app.game_data import note_use
from armybuilder.app.list_data import report_for
from armybuilder.app.opening import OpenedList, open_list
from armybuilder.app.undo import UndoStack
from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.engine import Report, evaluate
from armybuilder.files.errors import InputError, WriteError
from armybuilder.formats.army.reading import read_army
from armybuilder.formats.army.writing import ENDING, write_army
from armybuilder.formats.size import excess
from armybuilder.roster.model import Roster
from armybuilder.storage.history import History, Version
from armybuilder.storage.journal import Journal, RecoveredList
from armybuilder.storage.library import new_list_path, path_after_renaming
from armybuilder.storage.saving import changed_on_disk, fingerprint, rename_list, save_list

UNTITLED = "Untitled list"
# No file has this fingerprint, so saving over one asks first.
_UNKNOWN_CONTENTS = "unknown"


class _State(NamedTuple):
    roster: Roster
    catalogue: Catalogue

    @classmethod
    def of(cls, report: Report) -> "_State":
        """A copy, which leaves the Report behind: a thousand undo steps must stay small."""
        return cls(replace(report.roster), report.catalogue)


class Document:
    def __init__(self, roster: Roster, catalogue: Catalogue, journal: Journal | None = None):
        """A list that has never been saved."""
        self._report = evaluate(roster, catalogue)
        self._typed: tuple[str, Callable[[Roster], Roster], Hashable] | None = None
        self.path: Path | None = None
        # The journal or the history could not be written. The list itself is unharmed.
        self.storage_error: WriteError | None = None
        self.replaced = False  # The last save took the place of another list.
        self.refusal = ""  # Why the last edit was not made.
        self._steps = UndoStack(_State.of(self.report))
        self._saved: _State | None = None
        self._source: Path | None = None
        self._fingerprint: str | None = None
        self._listeners: list[Callable[[], None]] = []
        self._key = os.urandom(8).hex()
        self._journal = journal
        self._journal_due = False
        self._journal_soon()

    @classmethod
    def opened(cls, opened: OpenedList, journal: Journal | None = None) -> "Document":
        """Pasted text counts as unsaved from the start; a file, once it is edited."""
        document = cls(opened.roster, opened.catalogue)
        document.path, document._fingerprint = opened.path, opened.fingerprint
        document._saved = document._steps.state if opened.source else None
        document._source, document._journal = opened.source, journal
        document._journal_soon()
        if opened.path:
            defer = journal.defer if journal else operator.call
            defer(partial(note_use, opened.path, opened.roster))
        return document

    @classmethod
    def recovered(cls, kept: RecoveredList, journal: Journal) -> "Document":
        report = report_for(read_army(kept.data).roster)
        document = cls(report.roster, report.catalogue)
        document._journal, document._key = journal, kept.key
        if kept.original:
            document.path = kept.original
            document._fingerprint = kept.based_on or _last_saved(kept.original, kept.when)
        return document

    @property
    def report(self) -> Report:
        self.apply_typed()
        return self._report

    @property
    def roster(self) -> Roster:
        return self.report.roster

    @property
    def catalogue(self) -> Catalogue:
        return self.report.catalogue

    @property
    def modified(self) -> bool:
        self.apply_typed()
        return self._steps.state != self._saved or self.file_has_gone

    @property
    def file_has_gone(self) -> bool:
        return self._file is not None and not os.path.exists(self._file)  # noqa: PTH110

    @property
    def _file(self) -> Path | None:
        return self.path or self._source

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

    def apply_soon(self, label: str, edit: Callable[[Roster], Roster], merge_key: Hashable) -> None:
        """For typing. The edit replaces one with its key, and waits until the list is next read."""
        if self._typed and self._typed[2] != merge_key:
            self.apply_typed()
        self._typed = label, edit, merge_key

    @property
    def is_typed_in(self) -> bool:
        return self._typed is not None

    def apply_typed(self) -> None:
        if typed := self._typed:
            self._typed = None
            self.apply(*typed)

    def switch(self, label: str, roster: Roster, catalogue: Catalogue) -> bool:
        """An edit that also moves the list to other data."""
        return self._step(label, _State(roster, catalogue))

    def end_run(self) -> None:
        self.apply_typed()
        self._steps.end_run()

    def undo(self) -> None:
        self.apply_typed()
        self._catch_up()
        if self._steps.undo():
            self._return_to(self._steps.state)

    def redo(self) -> None:
        self.apply_typed()
        self._catch_up()
        if self._steps.redo():
            self._return_to(self._steps.state)

    def save(self, overwrite: bool = False) -> Path:
        """A list without a file gets one in the library, and a renamed list's file its new name.

        Raises ChangedOnDisk or WriteError.
        """
        if self.path is None:
            return self._write(new_list_path(self.title), None)
        was = self._saved.roster.name if self._saved else self.roster.name
        self._write(self.path, None if overwrite else self._fingerprint)
        # It is saved by now, if only under the old name.
        with suppress(WriteError):
            if target := path_after_renaming(self.path, was, self.roster.name):
                rename_list(self.path, target, History())
                self.path = target
                note_use(target, self.report.stamped())
                self._journal_soon()
                self._notify()
        return self.path

    def save_as(self, path: Path) -> Path:
        if path.suffix.lower() == ENDING:
            return self._write(path.absolute(), None)
        # The player agreed to replace another name than this one.
        return self._write(path.absolute().with_name(path.name + ENDING), _UNKNOWN_CONTENTS)

    def absorb(self, recovered: "Document") -> bool:
        """Takes the recovered edits of this list's file as one step, so that it has one tab.

        If both have edits of their own, `recovered` is cut loose from the file instead.
        """
        if self.modified and self.roster != recovered.roster:
            recovered.path = recovered._fingerprint = None
            recovered.rescue()
            return False
        self._fingerprint = recovered._fingerprint
        self.switch("Recover the edits", recovered.roster, recovered.catalogue)
        self.rescue()
        if self.storage_error is None:
            recovered.close()
        return True

    def changed_on_disk(self) -> bool:
        return bool(self.path and changed_on_disk(self.path, self._fingerprint or ""))

    def versions(self) -> list[Version]:
        return History().versions(self._file) if self._file else []

    def restore(self, version: Version) -> bool:
        """Raises InputError."""
        earlier = open_list(version.file)
        roster = earlier.roster
        if roster.name == version.file.stem:
            # Text without a name is called after its file.
            roster = replace(roster, name=self.roster.name)
        return self.switch("Restore an earlier version", roster, earlier.catalogue)

    def rescue(self) -> None:
        """Writes the journal now. A failure is left in `storage_error`."""
        self._journal_due = False
        if self._journal is None:
            return
        self.storage_error = None
        edited = self.modified
        data, original = write_army(self.report), self.path if edited else self._file
        try:
            self._journal.record(self._key, data, original, self.title, self._fingerprint, edited)
        except WriteError as error:
            if edited:
                self.storage_error = error
            else:
                # Its file holds all of it, so only outdated edits could do harm.
                self._journal.discard(self._key)

    def close(self) -> None:
        """Gives up any unsaved edits."""
        if self._journal:
            self._journal.discard(self._key)
        self._journal = self._typed = None
        self._listeners.clear()

    def _journal_soon(self) -> None:
        if self._journal:
            self._journal_due = True
            self._journal.defer(self._catch_up)

    def _catch_up(self) -> None:
        """Runs after the paint, and before any further edit: so a crash loses one at most."""
        if self._journal_due:
            # Text typed since is the next edit, and need not be hurried for this.
            before, typed, self._typed = str(self.storage_error), self._typed, None
            self.rescue()
            self._typed = typed
            if str(self.storage_error) != before:
                self._notify()

    def _step(self, label: str, state: _State, merge_key: Hashable | None = None) -> bool:
        if state == self._steps.state:
            return False
        # A list too large to be opened again must never be made.
        if too_much := excess(state.roster):
            self.refusal = f"That was not done, since then {too_much}."
            self._notify()
            return False
        # A list that cannot be evaluated must never become the current one.
        report = evaluate(*state)
        report.problems  # noqa: B018
        self._catch_up()
        self._steps.push(label, _State.of(report), merge_key)
        self._changed(report)
        return True

    def _write(self, path: Path, expected: str | None) -> Path:
        saved = save_list(path, write_army(self.report), History(), expected)
        self.replaced = saved.replaced is not None and expected is None
        self.path, self._fingerprint, self._saved = path, saved.fingerprint, self._steps.state
        self.end_run()
        self.rescue()
        self.storage_error = saved.history_error
        note_use(path, self.report.stamped())
        self._notify()
        return path

    def _return_to(self, state: _State) -> None:
        self._changed(evaluate(replace(state.roster), state.catalogue))

    def _changed(self, report: Report) -> None:
        self._report = report
        self.refusal = ""
        try:
            self._notify()
        finally:
            self._journal_soon()

    def _notify(self) -> None:
        for listener in tuple(self._listeners):
            listener()


def _last_saved(path: Path, before: datetime) -> str:
    """For an entry that names no fingerprint: that of the last save before it."""
    with suppress(InputError):
        for version in History().filed_under(path):
            if version.when <= before:
                return fingerprint(version.read())
    return _UNKNOWN_CONTENTS
