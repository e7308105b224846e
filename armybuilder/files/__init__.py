"""Atomic writes, per-user folders and reading within size limits."""

from armybuilder.files import limits
from armybuilder.files.archives import is_zip, unzip_single
from armybuilder.files.errors import InputError, WriteError, did_you_mean, nearest
from armybuilder.files.folders import bundled_folder, user_folder
from armybuilder.files.parsing import parse_json, parse_toml, parse_xml
from armybuilder.files.reading import decode_text, read_bytes
from armybuilder.files.trees import content_hash, read_tree
from armybuilder.files.writing import make_folder, remove_abandoned, write_atomic, writing_to

__all__ = [
    "InputError",
    "WriteError",
    "bundled_folder",
    "content_hash",
    "decode_text",
    "did_you_mean",
    "is_zip",
    "limits",
    "make_folder",
    "nearest",
    "parse_json",
    "parse_toml",
    "parse_xml",
    "read_bytes",
    "read_tree",
    "remove_abandoned",
    "unzip_single",
    "user_folder",
    "write_atomic",
    "writing_to",
]
