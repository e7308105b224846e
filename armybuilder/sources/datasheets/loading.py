"""Loads the bundled datasheets with the player's laid over them, or a set named by path."""

import os
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import Any

from msgspec.structs import replace

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.files.errors import InputError, Remedy
from armybuilder.files.folders import bundled_folder, user_folder
from armybuilder.files.reading import decode_text
from armybuilder.files.trees import content_hash, read_tree
from armybuilder.sources.datasheets.cache import cached

ENDINGS = (".toml",)
# These have formats, and readers, of their own.
_OTHER_FILES, _OTHER_FOLDERS = ("firepower.toml",), ("community",)

Files = Mapping[str, bytes]
PathLike = str | os.PathLike[str]


def load_bundled() -> Catalogue:
    """A player's file with a mistake is left out, and named in the catalogue's warnings."""
    bundled, folder = _bundled(), user_folder("datasheets")
    mistakes: list[InputError] = []
    try:
        own = dict(_read(folder)) if folder.is_dir() else {}
    except InputError as error:
        own, mistakes = {}, [error]
    while True:
        catalogue, found = _build([bundled, own], folder)
        if catalogue:
            warnings = [f"{mistake} (so the file was left out)" for mistake in mistakes]
            return replace(catalogue, warnings=warnings) if warnings else catalogue
        if not own:
            raise _as_one(found, bundled_folder("datasheets"))
        mistakes += found
        sound = {name: data for name, data in own.items() if _blameless(folder / name, found)}
        # A mistake that shows only in a bundled file was still caused by one of the player's.
        own = sound if len(sound) < len(own) else {}


def load_datasheets(path: PathLike) -> Catalogue:
    """A set with no [army] table of its own is laid over the bundled one."""
    catalogue, mistakes = _build(_layers(Path(path)), Path(path))
    if catalogue is None:
        raise _as_one(mistakes, path)
    return catalogue


@lru_cache(maxsize=4)
def load_with_house_rules(texts: tuple[tuple[str, str], ...]) -> Catalogue:
    """The bundled datasheets under an event's, by name, and never under the player's own."""
    own = {name: text.encode() for name, text in texts}
    catalogue, mistakes = _build([_bundled(), own], Path())
    if catalogue is None:
        raise InputError(str(mistakes[0]), place="house_rules")
    return catalogue


def own_datasheets() -> dict[str, str]:
    """The text of each of the player's files that is not a copy of a bundled one."""
    folder, as_bundled = user_folder("datasheets"), set(_bundled().values())
    own = _read(folder) if folder.is_dir() else {}
    return {name: decode_text(data) for name, data in own.items() if data not in as_bundled}


def lint(path: PathLike | None = None) -> list[InputError]:
    """Every mistake in a set; by default, in the player's folder."""
    folder = user_folder("datasheets") if path is None else Path(path)
    try:
        layers = _layers(folder) if path is not None or folder.is_dir() else [_bundled(), {}]
    except InputError as error:
        return [error]
    return _build(layers, folder)[1]


def holds_datasheets(path: PathLike) -> bool:
    return any(name.lower().endswith(ENDINGS) for name in _read(path))


def json_schema() -> dict[str, Any]:
    from armybuilder.sources.datasheets import building

    return building.json_schema()


def _read(path: PathLike) -> Files:
    return {
        name: data
        for name, data in read_tree(path, ENDINGS).items()
        if (inner := PurePosixPath(name.lower())).name not in _OTHER_FILES
        and inner.parent.name not in _OTHER_FOLDERS
    }


def _bundled() -> Files:
    return _read(bundled_folder("datasheets"))


def _layers(path: Path) -> list[Files]:
    from armybuilder.files.parsing import parse_toml

    def has_army(data: bytes) -> bool:
        try:
            return "army" in parse_toml(data)
        except InputError:
            return b"[army]" in data

    own = _read(path)
    return [{} if any(map(has_army, own.values())) else _bundled(), own]


def _build(layers: list[Files], folder: Path) -> tuple[Catalogue | None, list[InputError]]:
    bundled, own = layers
    data_hash = content_hash({**bundled, **{f"own/{name}": data for name, data in own.items()}})

    def compile_them() -> tuple[Catalogue | None, list[InputError]]:
        from armybuilder.sources.datasheets.building import build

        root = folder.parent if folder.suffix.lower() in ENDINGS else folder
        named = [
            {f"bundled {name}": data for name, data in bundled.items()},
            {str(root / name): data for name, data in own.items()},
        ]
        as_bundled = set((bundled or _bundled()).values())
        changed = [name for name, data in named[1].items() if data not in as_bundled]
        return build(named, data_hash, changed)

    return cached(data_hash, compile_them)


def _blameless(file: Path, mistakes: list[InputError]) -> bool:
    return all(mistake.file != str(file) for mistake in mistakes)


def _as_one(mistakes: list[InputError], path: PathLike) -> InputError:
    first, *rest = mistakes
    more = f" (and {len(rest)} more)" if rest else ""
    remedy = Remedy.LIST_MISTAKES if rest else None
    return InputError(first.cause + more, first.file or path, first.place, remedy)
