"""One installed set on disk: a zip of its files, and a JSON label written once that is whole."""

import io
import json
from collections.abc import Mapping
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

from armybuilder.files.errors import InputError
from armybuilder.files.reading import read_bytes
from armybuilder.files.writing import write_atomic

_FORMAT_VERSION = 1
_SHORT_HASH_LENGTH = 12


class DataSet(NamedTuple):
    hash: str
    system_id: str
    name: str
    # "owner/repo" if `from_github`, otherwise an absolute path.
    source: str
    from_github: bool
    # When its newest file was last changed.
    date: date
    installed: datetime
    # A zip that `read_tree` opens.
    path: Path

    @property
    def short_hash(self) -> str:
        return self.hash[:_SHORT_HASH_LENGTH]


def zip_path(folder: Path, content_hash: str) -> Path:
    # Half of the hash keeps the path well inside Windows' limit.
    return folder / f"{content_hash[:32]}.zip"


def label_path(data_set: DataSet) -> Path:
    return data_set.path.with_suffix(".json")


def write_label(data_set: DataSet) -> None:
    label = {
        "version": _FORMAT_VERSION,
        "hash": data_set.hash,
        "system_id": data_set.system_id,
        "name": data_set.name,
        "source": data_set.source,
        "from_github": data_set.from_github,
        "date": data_set.date.isoformat(),
        "installed": data_set.installed.isoformat(),
    }
    write_atomic(label_path(data_set), json.dumps(label, indent=2).encode() + b"\n")


def read_label(zip_file: Path) -> DataSet | None:
    """None for a set that is half installed, damaged or from a newer version."""
    try:
        label = json.loads(read_bytes(zip_file.with_suffix(".json")))
        if label["version"] != _FORMAT_VERSION:
            return None
        return DataSet(
            str(label["hash"]),
            str(label["system_id"]),
            str(label["name"]),
            str(label["source"]),
            bool(label["from_github"]),
            date.fromisoformat(label["date"]),
            datetime.fromisoformat(label["installed"]).astimezone(),
            zip_file,
        )
    except (InputError, ValueError, KeyError, TypeError, RecursionError):
        return None


def packed(files: Mapping[str, bytes]) -> bytes:
    import zipfile

    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        for name, data in files.items():
            # Reading strips one top folder, so this one keeps every name as it was.
            archive.writestr(f"data/{name}".encode(errors="replace").decode(), data)
    return buffer.getvalue()


def last_change(source: Path) -> date | None:
    """The date of the newest file. In a zip from GitHub that is the date of the commit."""
    import zipfile

    try:
        if source.is_dir():
            visible = (
                path
                for path in source.rglob("*")
                if not any(part.startswith(".") for part in path.relative_to(source).parts)
            )
            return date.fromtimestamp(max(p.stat().st_mtime for p in visible if p.is_file()))
        if zipfile.is_zipfile(source):
            with zipfile.ZipFile(source) as archive:
                return date(*max(m.date_time for m in archive.infolist() if not m.is_dir())[:3])
        return date.fromtimestamp(source.stat().st_mtime)
    except (OSError, ValueError, zipfile.BadZipFile):
        return None
