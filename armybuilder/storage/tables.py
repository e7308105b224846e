"""A small JSON file of keys and values that several running copies may change."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from armybuilder.files.errors import InputError, WriteError
from armybuilder.files.parsing import parse_json
from armybuilder.files.reading import read_bytes
from armybuilder.files.writing import make_folder, write_atomic, writing_to
from armybuilder.storage.library import unused_path

_FORMAT_VERSION = 1
_PATIENCE_SECONDS = 5.0


def read_table(path: Path) -> dict[str, Any]:
    """Empty if the file is missing or damaged."""
    values: dict[str, Any] = (_document(path) or {}).get("values", {})
    return values


def change_table(path: Path, change: Callable[[dict[str, Any]], object]) -> dict[str, Any]:
    """Applies `change` to the values now on disk and returns them. Raises WriteError."""
    with _sole_writer(path):
        document = _document(path)
        if document is None:
            _set_aside(path)
            document = {"version": _FORMAT_VERSION, "values": {}}
        values: dict[str, Any] = document["values"]
        change(values)
        write_atomic(path, json.dumps(document, indent=2, sort_keys=True).encode() + b"\n")
    return values


@contextmanager
def _sole_writer(path: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    lock = FileLock(make_folder(path.parent) / f".{path.name}.lock", _PATIENCE_SECONDS)
    with writing_to(path):
        try:
            with lock:
                yield
        except Timeout:
            raise WriteError("another copy of Army Builder is busy with it", path) from None


def _document(path: Path) -> dict[str, Any] | None:
    try:
        data = read_bytes(path)
        # Our own writing may hold escapes for file names that are not valid Unicode.
        document = (
            json.loads(data) if data.startswith(b"{") and data.isascii() else parse_json(data)
        )
    except (InputError, ValueError, RecursionError):
        return None
    if isinstance(document, dict) and isinstance(document.get("values"), dict):
        return document
    return None


def _set_aside(path: Path) -> None:
    with writing_to(path), suppress(FileNotFoundError):
        path.rename(unused_path(path.parent, f"{path.stem}-damaged", path.suffix))
