"""Reads the bundled firepower.toml, and the player's own on top of it."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from armybuilder.files.errors import InputError
from armybuilder.files.reading import read_bytes
from armybuilder.odds.rulebook import Rulebook
from armybuilder.odds.tables import bundled_file, bundled_tables, own_file, tables_of

_MELEE_LIST = ("melee", "no_effect")


def load_rulebook() -> Rulebook:
    own = own_file()
    return _rulebook(own, read_bytes(own)) if own else bundled_rulebook()


@lru_cache(maxsize=1)
def bundled_rulebook() -> Rulebook:
    return _validated(bundled_tables(), bundled_file())


@lru_cache(maxsize=1)
def _rulebook(path: Path, content: bytes) -> Rulebook:
    own = tables_of(path, content)
    own.pop("counts_in_names", None)  # The engine counts weapons; version 1 files may say how.
    # These lists are added to, since nobody could want to retype them.
    bundled = bundled_tables()
    for table, key in (*(("no_effect", key) for key in bundled["no_effect"]), _MELEE_LIST):
        if isinstance(lists := own.get(table), dict) and isinstance(lists.get(key), list):
            lists[key] += bundled[table][key]
    return _validated(_overlaid(bundled, own), path)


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
