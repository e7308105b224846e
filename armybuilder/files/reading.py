"""Reads a file within a size limit, and text however it was saved."""

import codecs
import errno
import os
import re
import stat
from pathlib import Path

from armybuilder.files import limits
from armybuilder.files.errors import InputError

_CAUSES = {
    errno.ENOENT: "there is no such file",
    errno.ENOTDIR: "there is no such file",
    errno.EACCES: "you may not read it, or another program has it locked",
}
# The UTF-32 marks come first because one of them begins with a UTF-16 mark.
_WIDE_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAMPLE_LENGTH = 4096
_CONTROL_CHARACTER = re.compile("[\x00-\x08\x0e-\x1f]")
_NOT_TEXT = "this is not a text file"


def read_bytes(path: str | os.PathLike[str], limit: int = limits.MAX_FILE_BYTES) -> bytes:
    """The whole file. Raises InputError if it is missing, unreadable or over the limit."""
    try:
        status = Path(path).stat()
        if stat.S_ISDIR(status.st_mode):
            raise InputError("this is a folder, not a file", path)
        if not stat.S_ISREG(status.st_mode):
            raise InputError("this is not an ordinary file", path)
        if status.st_size > limit:
            raise too_large(limit).in_file(path)
        return Path(path).read_bytes()
    except OSError as error:
        raise unreadable(error, path) from error


def too_large(limit: int) -> InputError:
    return InputError(f"the file is larger than the limit of {limits.size_in_words(limit)}")


def unreadable(error: OSError, path: str | os.PathLike[str]) -> InputError:
    return InputError(_CAUSES.get(error.errno or 0) or error.strerror or str(error), path)


def decode_text(data: bytes) -> str:
    """Reads UTF-8, UTF-16, UTF-32 or Windows-1252. Every line of the result ends in "\\n"."""
    if len(data) > limits.MAX_FILE_BYTES:
        raise too_large(limits.MAX_FILE_BYTES)
    text = _decode(data).lstrip("\ufeff").rstrip("\x00\x1a")
    sample = text[:_SAMPLE_LENGTH]
    if "\x00" in text or len(_CONTROL_CHARACTER.findall(sample)) > len(sample) / 20:
        raise InputError(_NOT_TEXT)
    if "\r" in text:
        return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text


def _decode(data: bytes) -> str:
    if encoding := _wide_encoding(data):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            raise InputError(f"{_NOT_TEXT}, or it has been cut short") from None
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _WIDE_MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero half of each space, digit and Latin letter.
    sample = data[:_SAMPLE_LENGTH].rstrip(b"\x00")
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) > max(len(sample) / 20, 4 * min(even, odd)):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None
