"""An event's entries, in a folder beside its file: a register, and a copy of each list received."""

import os
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import msgspec

from armybuilder.files.errors import InputError
from armybuilder.files.reading import read_bytes
from armybuilder.files.writing import make_folder, write_atomic
from armybuilder.storage.envelopes import FromNewerVersion
from armybuilder.storage.history import History
from armybuilder.storage.saving import fingerprint, save_list

ENTRIES_ENDING = ".entries"
_FORMAT_VERSION = 1


class Submission(msgspec.Struct, frozen=True):
    file_name: str
    digest: str
    received: datetime
    player: str
    signed: str = ""  # The player that the list names, whom the organiser may call otherwise.
    list_name: str = ""
    source: str = ""  # The entrant's file, from the event's folder. Empty if it was pasted.
    stamp: tuple[int, int] = (0, 0)  # That file's size and time, which spare reading it again.
    allegiance: str = ""  # As the organiser gave it, for a list that does not say.
    withdrawn: bool = False
    by_hand: str | None = None  # The organiser's note, once it has been checked by hand.


class Waiver(msgspec.Struct, frozen=True):
    player: str
    fault: str
    note: str


class Register(msgspec.Struct, frozen=True):
    version: int = _FORMAT_VERSION
    watched: tuple[str, ...] = ()  # Files and folders, from the event's folder.
    written: tuple[str, ...] = ()  # The organiser's own files, which may lie among those.
    submissions: tuple[Submission, ...] = ()  # A player's last one is their entry.
    waivers: tuple[Waiver, ...] = ()


class _Versioned(msgspec.Struct):
    version: int


class EntryStore:
    def __init__(self, event_file: Path) -> None:
        """Raises InputError if the register is damaged and its history has no sound version."""
        self._beside = event_file.parent
        self._folder = event_file.with_suffix(ENTRIES_ENDING)
        self._path = self._folder / "register.json"
        self._fingerprint: str | None = None
        self._unwritten: list[Callable[[Register], Register]] = []
        self.notice = ""
        self.register = self._read()

    def change(self, edit: Callable[[Register], Register]) -> None:
        """Holds from now on, and is written by the next `save` that succeeds."""
        self.register = edit(self.register)
        self._unwritten.append(edit)

    def save(self) -> None:
        """Makes the changes on top of any that another window has saved. Raises WriteError."""
        if not self._unwritten:
            return
        ours = self._fingerprint
        with suppress(InputError):
            on_disk = self._read()
            if self._fingerprint not in (ours, None):
                for edit in self._unwritten:
                    on_disk = edit(on_disk)
                self.register = on_disk
        make_folder(self._folder)
        data = msgspec.json.format(msgspec.json.encode(self.register), indent=1) + b"\n"
        self._fingerprint = save_list(self._path, data, History(), self._fingerprint).fingerprint
        self._unwritten.clear()

    def keep(self, submission: Submission, data: bytes) -> None:
        """Raises WriteError."""
        copy = self.copy_of(submission)
        make_folder(copy.parent)
        write_atomic(copy, data)

    def copy_of(self, submission: Submission) -> Path:
        # The register may have come from someone else, so neither part can lead out of the folder.
        folder = "".join(filter(str.isalnum, submission.digest))[:12]
        return self._folder / folder / Path(submission.file_name).name

    def stored(self, path: Path) -> str:
        """Relative where it can be, so that the event can be moved with its entries."""
        try:
            return Path(os.path.relpath(path, self._beside)).as_posix()
        except ValueError:
            return str(path.absolute())

    def located(self, stored: str) -> Path:
        return Path(os.path.normpath(self._beside / stored))

    def _read(self) -> Register:
        if not self._path.exists():
            self._fingerprint = None
            return Register()
        data = read_bytes(self._path)
        if (register := self._decoded(data)) is None:
            earlier = (self._decoded(each.read()) for each in History().filed_under(self._path))
            if (register := next(filter(None, earlier), None)) is None:
                raise InputError("it is damaged, and has no earlier version", self._path)
            self.notice = "The register of entries was damaged, so its last sound version is used."
        self._fingerprint = fingerprint(data)
        return register

    def _decoded(self, data: bytes) -> Register | None:
        try:
            if msgspec.json.decode(data, type=_Versioned).version > _FORMAT_VERSION:
                raise FromNewerVersion("it comes from a newer Army Builder", self._path)
            return msgspec.json.decode(data, type=Register)
        except (ValueError, msgspec.DecodeError, RecursionError):
            return None
