"""A set of files, the same whether it comes as a folder, a zip or one file."""

import os
import posixpath
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from armybuilder.files import archives, limits
from armybuilder.files.errors import InputError
from armybuilder.files.reading import read_bytes, too_large, unreadable


def read_tree(path: str | os.PathLike[str], endings: Iterable[str]) -> dict[str, bytes]:
    """The files with these endings (".cat"; any letter case), sorted by relative name.

    One file named on its own is returned whatever its ending. A zip is unpacked unless its own
    ending is among those asked for, so a ".catz" comes back as it is.
    """
    root = Path(path)
    suffixes = tuple(ending.lower() for ending in endings)

    def wanted(name: str) -> bool:
        return name.lower().endswith(suffixes)

    try:
        return _read_folder(root, wanted) if root.is_dir() else _read_file(root, wanted)
    except OSError as error:
        raise unreadable(error, error.filename or path) from error
    except InputError as error:
        raise error.in_file(error.file or path) from None


def content_hash(files: Mapping[str, bytes]) -> str:
    """SHA-256 of the names and contents, whatever folders are wrapped around them all."""
    import hashlib

    names = sorted(files)
    folders = [name.rpartition("/")[0] for name in names]
    wrapping = posixpath.commonpath(folders) if folders else ""
    digest = hashlib.sha256()
    for name in names:
        inner = name.removeprefix(f"{wrapping}/")
        digest.update(f"{inner}\0{len(files[name])}\0".encode(errors="replace"))
        digest.update(files[name])
    return digest.hexdigest()


def _read_file(path: Path, wanted: Callable[[str], bool]) -> dict[str, bytes]:
    data = read_bytes(path, limits.MAX_ZIP_BYTES)
    if (archives.is_zip(data) or path.suffix.lower() == ".zip") and not wanted(path.name):
        return archives.unzip(data, wanted)
    if len(data) > limits.MAX_FILE_BYTES:
        raise too_large(limits.MAX_FILE_BYTES)
    return {unicodedata.normalize("NFC", path.name): data}


def _read_folder(root: Path, wanted: Callable[[str], bool]) -> dict[str, bytes]:
    found: dict[str, os.DirEntry[str]] = {}
    folders = [(os.fspath(root), "")]
    seen = 0
    while folders:
        folder, prefix = folders.pop()
        with os.scandir(folder) as entries:
            for entry in entries:
                seen += 1
                if seen > limits.MAX_MEMBERS:
                    raise archives.too_many_files()
                if archives.is_clutter(entry.name):
                    continue
                if entry.is_dir(follow_symlinks=False):
                    folders.append((entry.path, f"{prefix}{entry.name}/"))
                elif wanted(entry.name) and entry.is_file():
                    found[unicodedata.normalize("NFC", prefix + entry.name)] = entry
    archives.check_sizes({name: entry.stat().st_size for name, entry in found.items()})
    return {name: read_bytes(found[name].path) for name in sorted(found)}
