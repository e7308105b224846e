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


class Envelope(NamedTuple):
    title: str
    original: Path | None
    when: datetime
    data: bytes


def envelope_path(folder: Path, name: str) -> Path:
    return folder / f"{name}{_ENDING}"


def write_envelope(path: Path, envelope: Envelope) -> None:
    label = {
        "version": _FORMAT_VERSION,
        "title": envelope.title,
        "original": str(envelope.original.absolute()) if envelope.original else None,
        "when": envelope.when.isoformat(),
    }
    write_atomic(path, json.dumps(label).encode() + b"\n" + envelope.data)


def read_envelopes(folder: Path) -> dict[Path, Envelope]:
    """Passes over, and leaves alone, any that is damaged or from a newer version."""
    try:
        paths = sorted(folder.glob(f"*{_ENDING}"))
    except OSError:
        return {}
    return {path: envelope for path in paths if (envelope := read_envelope(path))}


def read_envelope(path: Path) -> Envelope | None:
    try:
        line, _, data = read_bytes(path, limits.MAX_FILE_BYTES + limits.MEGABYTE).partition(b"\n")
        label = json.loads(line)
        if label["version"] != _FORMAT_VERSION:
            return None
        original = Path(label["original"]) if label["original"] else None
        when = datetime.fromisoformat(label["when"])
    except (InputError, ValueError, KeyError, TypeError, RecursionError):
        return None
    return Envelope(str(label.get("title", "")), original, when, data) if when.tzinfo else None
