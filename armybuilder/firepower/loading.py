"""Reads the bundled firepower.toml, and the player's own on top of it."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from armybuilder.files import InputError, bundled_folder, parse_toml, read_bytes, user_folder
from armybuilder.firepower.rulebook import Rulebook

FILE_NAME = "firepower.toml"


def load_rulebook(folder: Path | None = None) -> Rulebook:
    """With the overrides in `folder`, by default the player's datasheet folder."""
    own = (folder or user_folder("datasheets")) / FILE_NAME
    return _rulebook(own, read_bytes(own)) if own.is_file() else bundled_rulebook()


@lru_cache(maxsize=1)
def bundled_rulebook() -> Rulebook:
    path = bundled_folder("datasheets") / FILE_NAME
    return _validated(_tables(path, read_bytes(path)), path)


@lru_cache(maxsize=4)
def _rulebook(path: Path, content: bytes) -> Rulebook:
    bundled = bundled_folder("datasheets") / FILE_NAME
    tables = _tables(bundled, read_bytes(bundled))
    own = _tables(path, content)
    # These lists are added to, since nobody could want to retype them.
    if isinstance(lists := own.get("no_effect"), dict):
        for key, names in tables["no_effect"].items():
            if isinstance(lists.get(key), list):
                lists[key] += names
    return _validated(_overlaid(tables, own), path)


def _tables(path: Path, content: bytes) -> dict[str, Any]:
    try:
        return parse_toml(content)
    except InputError as error:
        raise error.in_file(path) from None


def _overlaid(base: Mapping[str, Any], top: Mapping[str, Any]) -> dict[str, Any]:
    tables = dict(base)
    for key, value in top.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        tables[key] = _overlaid(base[key], value) if both_tables else value
    return tables


def _validated(tables: dict[str, Any], path: Path) -> Rulebook:
    try:
        return Rulebook.model_validate(tables)
    except ValidationError as error:
        fault = error.errors()[0]
        unknown = fault["type"] in ("extra_forbidden", "unexpected_keyword_argument")
        cause = "unknown key" if unknown else fault["msg"].removeprefix("Value error, ")
        place = ".".join(str(part) for part in fault["loc"])
        raise InputError(cause[0].lower() + cause[1:], path, place or None) from None
