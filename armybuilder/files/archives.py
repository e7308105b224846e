"""Unpacks zips in memory, refusing any that is damaged, huge or reaches outside its folder."""

import io
import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from armybuilder.files import limits
from armybuilder.files.errors import InputError
from armybuilder.files.reading import too_large

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
_DIRECTORY_ENTRY = b"PK\x01\x02"
_ENCRYPTED_FLAG = 0x1
# Stored and deflated. The other methods cannot be made to stop at a given size.
_BOUNDED_METHODS = (0, 8)


def is_zip(data: bytes) -> bool:
    return data.startswith(_SIGNATURES)


def is_clutter(name: str) -> bool:
    """Whether a file or folder of this name is hidden, or was added by macOS."""
    return name.startswith(".") or name == "__MACOSX"


def unzip_single(data: bytes) -> bytes:
    """The one file inside a .rosz, .catz or .gstz."""
    with _opened(data) as archive:
        members = _members(archive)
        if len(members) > 1:
            # Only now, because a lone roster is named after its list, even one called ".45".
            members = _without_clutter(members)
        if len(members) != 1:
            raise InputError(f"the zip should hold one file, but holds {len(members)}")
        return next(iter(_unpack(archive, members).values()))


def unzip(data: bytes, wanted: Callable[[str], bool]) -> dict[str, bytes]:
    """The wanted files by relative name, less the top folder if they all share one."""
    with _opened(data) as archive:
        members = _without_clutter(_members(archive))
        top = _shared_top_folder(members)
        return _unpack(
            archive, {name.removeprefix(top): members[name] for name in members if wanted(name)}
        )


def _shared_top_folder(names: Iterable[str]) -> str:
    """The folder, with its slash, that every name starts with; otherwise nothing."""
    tops = {name[: name.find("/") + 1] for name in names}
    return tops.pop() if len(tops) == 1 else ""


def check_sizes(sizes: dict[str, int]) -> None:
    for name, size in sizes.items():
        if size > limits.MAX_FILE_BYTES:
            raise InputError(too_large(limits.MAX_FILE_BYTES).cause, place=name)
    if sum(sizes.values()) > limits.MAX_UNPACKED_BYTES:
        limit = limits.size_in_words(limits.MAX_UNPACKED_BYTES)
        raise InputError(f"its files come to more than the limit of {limit}")


def too_many_files() -> InputError:
    return InputError(f"it holds more than {limits.MAX_MEMBERS:,} files")


@contextmanager
def _opened(data: bytes) -> Iterator["ZipFile"]:
    import struct
    import zipfile
    import zlib

    # Counted first, because opening a zip builds an object for every entry.
    if data.count(_DIRECTORY_ENTRY) > limits.MAX_MEMBERS:
        raise too_many_files()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield archive
    except (
        zipfile.BadZipFile,
        zlib.error,
        struct.error,
        EOFError,
        NotImplementedError,
        OverflowError,
        ValueError,
    ):
        cause = "the zip is damaged or has been cut short" if is_zip(data) else "this is not a zip"
        raise InputError(cause) from None


def _members(archive: "ZipFile") -> dict[str, "ZipInfo"]:
    members = {}
    for member in archive.infolist():
        name = unicodedata.normalize("NFC", member.filename.replace("\\", "/"))
        parts = [part for part in name.split("/") if part not in ("", ".")]
        if parts and (".." in parts or re.match("/|[A-Za-z]:/", name)):
            raise InputError(f'the zip names a path outside its folder: "{name[:200]}"')
        if parts and not name.endswith("/"):
            members["/".join(parts)] = member
    return members


def _without_clutter(members: dict[str, "ZipInfo"]) -> dict[str, "ZipInfo"]:
    return {name: members[name] for name in members if not any(map(is_clutter, name.split("/")))}


def _unpack(archive: "ZipFile", members: dict[str, "ZipInfo"]) -> dict[str, bytes]:
    from concurrent.futures import ThreadPoolExecutor

    check_sizes({name: member.file_size for name, member in members.items()})
    if any(member.flag_bits & _ENCRYPTED_FLAG for member in members.values()):
        raise InputError("the zip needs a password")
    if any(member.compress_type not in _BOUNDED_METHODS for member in members.values()):
        raise InputError("the zip uses an unusual compression; unpack it and try again")

    def unpacked(name: str) -> bytes:
        with archive.open(members[name]) as stream:
            # Asking for the stated size stops a member that lies about it.
            return stream.read(members[name].file_size + 1)

    names = sorted(members)
    # Inflating needs no interpreter, so it goes as fast as there are cores.
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return dict(zip(names, pool.map(unpacked, names), strict=True))
