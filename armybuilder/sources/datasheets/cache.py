"""Keeps compiled datasheets by content hash, since compiling takes longer than starting Qt.

The files lie in the player's own cache folder and are written only by this module. Losing or
damaging one costs nothing but the time to compile again.
"""

import io
import operator
import pickle
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import structs

import armybuilder
from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.catalogue.definitions import Definition
from armybuilder.catalogue.queries import Gate, Query, Repeat
from armybuilder.files.errors import InputError, WriteError
from armybuilder.files.folders import bundled_folder, user_folder
from armybuilder.files.writing import make_folder, write_atomic

Built = tuple[Catalogue | None, list[InputError]]

_PREFIX = "datasheets-"
_MOST_KEPT = 4
_in_memory: dict[str, Catalogue] = {}


class _SharingPickler(pickle.Pickler):
    """Stores equal queries and gates once, and no field of a definition that has its default.

    Nine in ten of the first are repeats, and four in five of the second are defaults.
    """

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self._first: dict[object, object] = {}

    def reducer_override(self, value: object) -> Any:
        if isinstance(value, Query | Repeat | Gate):
            if (first := self._first.setdefault(value, value)) is not value:
                return operator.getitem, ((first,), 0)
        elif isinstance(value, Definition):
            kind = type(value)
            held = ((name, getattr(value, name), usual) for name, usual in _defaults(kind))
            return _definition, (kind, {name: own for name, own, usual in held if own is not usual})
        return NotImplemented


@cache
def _defaults(kind: type[Definition]) -> list[tuple[str, object]]:
    return [(field.name, field.default) for field in structs.fields(kind)]


def _definition(kind: type[Definition], fields: dict[str, Any]) -> Definition:
    return kind(**fields)


def cached(data_hash: str, build: Callable[[], Built]) -> Built:
    if catalogue := _in_memory.get(data_hash):
        return catalogue, []
    file = user_folder("cache") / f"{_PREFIX}{data_hash[:24]}-{program_stamp()}"
    if (catalogue := _read(file)) is None:
        catalogue, mistakes = build()
        if catalogue is None:
            return None, mistakes
        _write(file, catalogue)
    _in_memory[data_hash] = catalogue
    return catalogue, []


def program_stamp() -> str:
    """Changes whenever the code that made a cache, or whose classes it holds, may have."""
    package = Path(armybuilder.__file__).parent
    code = [Path(sys.executable), *package.glob("catalogue/*.py"), *package.glob("engine/*/*.py")]
    code += Path(__file__).parent.rglob("*.py")
    code += (bundled_folder("datasheets") / "community").glob("allies.toml")
    times = sorted(file.stat().st_mtime_ns for file in code)
    return f"{zlib.crc32(repr((armybuilder.__version__, times)).encode()):08x}"


def _read(file: Path) -> Catalogue | None:
    try:
        # Unpacking verifies a checksum, so a damaged file never reaches pickle.
        catalogue: Catalogue = pickle.loads(zlib.decompress(file.read_bytes()))
    except (OSError, zlib.error):
        return None
    return catalogue


def _write(file: Path, catalogue: Catalogue) -> None:
    with suppress(OSError, WriteError, RecursionError):
        make_folder(file.parent)
        pickled = io.BytesIO()
        _SharingPickler(pickled).dump(catalogue)
        write_atomic(file, zlib.compress(pickled.getvalue(), zlib.Z_NO_COMPRESSION))
        others = sorted(file.parent.glob(f"{_PREFIX}*"), key=lambda old: old.stat().st_mtime)
        for old in others[:-_MOST_KEPT]:
            old.unlink()
