"""One open list: its file, and the journal that keeps its edits through a crash."""

import operator
import os
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path

from armybuilder.app.data.game_data import note_use
from armybuilder.app.data.list_data import report_for
from armybuilder.app.edited import EditedList, State
from armybuilder.app.opening import OpenedList, open_list
from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.files.errors import InputError, WriteError
from armybuilder.formats.army.reading import read_army
from armybuilder.formats.army.writing import ENDING, write_army
from armybuilder.present.wording import UNTITLED
from armybuilder.roster.model import Roster
from armybuilder.storage.history import History, Version
from armybuilder.storage.journal import Journal, RecoveredList
from armybuilder.storage.library import new_list_path, path_after_renaming
from armybuilder.storage.saving import changed_on_disk, fingerprint, rename_list, save_list

# No file has this fingerprint, so saving over one asks first.
_UNKNOWN_CONTENTS = "unknown"


class Document(EditedList):
    def __init__(self, roster: Roster, catalogue: Catalogue, journal: Journal | None = None):
        """A list that has never been saved."""
        super().__init__(roster, catalogue)
        self.path: Path | None = None
        # The journal or the history could not be written. The list itself is unharmed.
        self.storage_error: WriteError | None = None
        self.replaced = False  # The last save took the place of another list.
        self._saved: State | None = None
        self._source: Path | None = None
        self._fingerprint: str | None = None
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


def _last_saved(path: Path, before: datetime) -> str:
    """For an entry that names no fingerprint: that of the last save before it."""
    with suppress(InputError):
        for version in History().filed_under(path):
            if version.when <= before:
                return fingerprint(version.read())
    return _UNKNOWN_CONTENTS
