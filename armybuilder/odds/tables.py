"""firepower.toml as plain tables. Checking them needs pydantic, which is slow to import."""

from functools import cache
from pathlib import Path
from typing import Any

from armybuilder.files.errors import InputError
from armybuilder.files.folders import bundled_folder, user_folder
from armybuilder.files.parsing import parse_toml
from armybuilder.files.reading import read_bytes

FILE_NAME = "firepower.toml"

RANGED_COLUMNS = ("range", "firepower", "strength", "ap", "damage")
MELEE_COLUMNS = ("initiative_modifier", "attacks_modifier", "strength_modifier", "ap", "damage")


def bundled_file() -> Path:
    return bundled_folder("datasheets") / FILE_NAME


def own_file() -> Path | None:
    path = user_folder("datasheets") / FILE_NAME
    return path if path.is_file() else None


@cache
def bundled_tables() -> dict[str, Any]:
    return tables_of(bundled_file(), read_bytes(bundled_file()))


def tables_of(path: Path, content: bytes) -> dict[str, Any]:
    try:
        return parse_toml(content)
    except InputError as error:
        raise error.in_file(path) from None
