"""Keeps the methods that `dataclasses` writes, as Python keeps the bytecode of a module.

Compiling them afresh takes a tenth of a start. Like the compiled datasheets, the
file lies in the player's own cache folder, and losing it costs only that time.
"""

import dataclasses
import marshal
import sys
import zlib
from contextlib import suppress
from types import CodeType
from typing import Any

from armybuilder.files.errors import WriteError
from armybuilder.files.folders import user_folder
from armybuilder.files.writing import make_folder, write_atomic


class GeneratedCode:
    """In force from when it is made until `keep`."""

    def __init__(self) -> None:
        self._file = user_folder("cache") / f"generated-{sys.implementation.cache_tag}"
        self._known: dict[str, CodeType] = {}
        self._used: dict[str, CodeType] = {}
        with suppress(OSError, zlib.error):
            # Decompressing verifies a checksum, so a damaged file never reaches marshal.
            self._known = marshal.loads(zlib.decompress(self._file.read_bytes()))
        # That module's own names come before the built-in ones.
        vars(dataclasses)["exec"] = self._run

    def keep(self) -> None:
        vars(dataclasses).pop("exec", None)
        if not self._used.keys() <= self._known.keys():
            with suppress(WriteError):
                make_folder(self._file.parent)
                write_atomic(self._file, zlib.compress(marshal.dumps(self._known | self._used), 1))

    def _run(self, source: str, *scopes: Any) -> None:
        code = self._used[source] = self._known.get(source) or compile(source, "<string>", "exec")
        exec(code, *scopes)
