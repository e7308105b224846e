"""Reads a file within a size limit, and text however it was saved."""

import errno
import io
import os
import stat
from pathlib import Path
from typing import Any

from armybuilder.files import limits
from armybuilder.files.errors import InputError

_CAUSES = {
    errno.ENOENT: "there is no such file",
    errno.ENOTDIR: "there is no such file",
    errno.EACCES: "you may not read it, or another program has it locked",
    errno.EINVAL: "there is no such file, and none can have that name",
}
_WIDE: dict[str, Any] = {"cp_isolation": ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]}
# Left to judge the words, the library garbles an odd name in UTF-8: so it is shown one letter.
_NARROW: dict[str, Any] = {
    "cp_isolation": ["utf_8", "utf_16", "cp1252"],
    "steps": 1,
    "chunk_size": 1,
}


def read_bytes(path: str | os.PathLike[str], limit: int = limits.MAX_FILE_BYTES) -> bytes:
    """The whole file. Raises InputError if it is missing, unreadable or over the limit."""
    try:
        file = Path(path)
        status = file.stat()
        if stat.S_ISDIR(status.st_mode):
            raise InputError("this is a folder, not a file", path)
        if not stat.S_ISREG(status.st_mode):
            raise InputError("this is not an ordinary file", path)
        if status.st_size > limit:
            raise too_large(limit).in_file(path)
        return file.read_bytes()
    except OSError as error:
        raise unreadable(error, path) from error


def too_large(limit: int) -> InputError:
    return InputError(f"the file is larger than the limit of {limits.size_in_words(limit)}")


def unreadable(error: OSError, path: str | os.PathLike[str]) -> InputError:
    return InputError(_CAUSES.get(error.errno or 0) or error.strerror or str(error), path)


def decode_text(data: bytes) -> str:
    """Reads UTF-8, UTF-16, UTF-32 or Windows-1252. Every line of the result ends in "\\n"."""
    from charset_normalizer import from_bytes

    if len(data) > limits.MAX_FILE_BYTES:
        raise too_large(limits.MAX_FILE_BYTES)
    # In UTF-16, half of each space, digit and Latin letter is zero.
    zeros = 0 in data and data.count(0)
    encodings = _WIDE if zeros > len(data) / 20 else _NARROW
    reading = from_bytes(data, threshold=100, preemptive_behaviour=False, **encodings).best()
    text = str(reading)
    if reading is None or (zeros and "\0" in text):
        raise InputError("this is not a text file in UTF-8, UTF-16 or Windows-1252")
    text = text.lstrip("\ufeff")
    if "\r" not in text:
        return text
    text = text.replace("\r\r\n", "\n")
    return io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)
