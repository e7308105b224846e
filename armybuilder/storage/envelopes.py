"""A list in safe keeping: one line of JSON that says what it is, then its bytes, unaltered."""

import json
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from armybuilder.files import limits
from armybuilder.files.errors import InputError
from armybuilder.files.reading import read_bytes
from armybuilder.files.writing import write_atomic

_FORMAT_VERSION = 1
_ENDING = ".kept"


class FromNewerVersion(InputError):
    pass


class Envelope(NamedTuple):
    title: str
    original: Path | None
    when: datetime
    data: bytes
    based_on: str | None = None  # The fingerprint of `original` when it was opened or saved.
    edited: bool = True  # Whether `data` holds anything that `original` did not.


def envelope_path(folder: Path, name: str) -> Path:
    return folder / f"{name}{_ENDING}"


def envelopes_in(folder: Path) -> list[Path]:
    try:
        return sorted(folder.glob(f"*{_ENDING}"))
    except OSError:
        return []


def write_envelope(path: Path, envelope: Envelope) -> None:
    label = {
        "version": _FORMAT_VERSION,
        "title": envelope.title,
        "original": str(envelope.original.absolute()) if envelope.original else None,
        "when": envelope.when.isoformat(),
        "based_on": envelope.based_on,
        "edited": envelope.edited,
        "size": len(envelope.data),
    }
    write_atomic(path, json.dumps(label).encode() + b"\n" + envelope.data)


def read_envelope(path: Path) -> Envelope:
    """Raises InputError, or its subclass FromNewerVersion."""
    line, _, data = read_bytes(path, limits.MAX_FILE_BYTES + limits.MEGABYTE).partition(b"\n")
    damaged = InputError("it is damaged", path)
    try:
        label = json.loads(line)
        if label["version"] > _FORMAT_VERSION:
            raise FromNewerVersion("it comes from a newer Army Builder", path)
        original = Path(label["original"]) if label["original"] else None
        when = datetime.fromisoformat(label["when"])
    except (ValueError, KeyError, TypeError, RecursionError):
        raise damaged from None
    if not when.tzinfo or label.get("size", len(data)) != len(data):
        raise damaged
    title, edited = str(label.get("title", "")), bool(label.get("edited", data))
    return Envelope(title, original, when, data, label.get("based_on"), edited)
