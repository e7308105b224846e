"""Deleted lists, kept until the player removes them for good."""

import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from armybuilder.files.errors import InputError, WriteError
from armybuilder.files.folders import user_folder
from armybuilder.files.reading import read_bytes
from armybuilder.files.writing import make_folder, write_atomic, writing_to
from armybuilder.storage.clock import Clock, now
from armybuilder.storage.datasets import uses
from armybuilder.storage.envelopes import (
    Envelope,
    envelope_path,
    envelopes_in,
    read_envelope,
    write_envelope,
)
from armybuilder.storage.library import unused_path


class BinnedList(NamedTuple):
    title: str
    original: Path
    when: datetime
    file: Path


class Bin:
    def __init__(self, clock: Clock = now) -> None:
        self._clock = clock
        self._folder = user_folder("bin")

    def put(self, path: Path, title: str = "") -> BinnedList:
        """Deletes the file once its copy is safe. Raises InputError or WriteError."""
        original = path.absolute()
        envelope = Envelope(title or path.stem, original, self._clock(), read_bytes(path))
        file = envelope_path(make_folder(self._folder), os.urandom(8).hex())
        write_envelope(file, envelope)
        try:
            with writing_to(path):
                path.unlink(missing_ok=True)
        except WriteError:
            with suppress(OSError):
                file.unlink()
            raise
        return BinnedList(envelope.title, original, envelope.when, file)

    def items(self) -> list[BinnedList]:
        """Last deleted first."""
        binned = []
        for file in envelopes_in(self._folder):
            with suppress(InputError):
                envelope = read_envelope(file)
                if envelope.original:
                    binned.append(
                        BinnedList(envelope.title, envelope.original, envelope.when, file)
                    )
        return sorted(binned, key=lambda item: item.when, reverse=True)

    def restore(self, item: BinnedList) -> Path:
        """Puts the list back, overwriting nothing; in the library if its folder is gone."""
        if not item.file.exists():
            raise InputError("it is no longer in the bin", item.original.name)
        envelope = read_envelope(item.file)
        folder = item.original.parent
        if not folder.is_dir():
            folder = make_folder(user_folder("lists"))
        path = unused_path(folder, item.original.stem, item.original.suffix)
        write_atomic(path, envelope.data)
        with suppress(WriteError):
            self._remove(item)
        return path

    def purge(self, item: BinnedList) -> None:
        self._remove(item)
        if all(other.original != item.original for other in self.items()):
            with suppress(WriteError):
                uses.forget(item.original)

    def _remove(self, item: BinnedList) -> None:
        with writing_to(item.file):
            item.file.unlink(missing_ok=True)
