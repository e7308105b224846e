"""Finds the data that a list needs among the bundled and installed sets, and loads it once."""

import os
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.files import limits
from armybuilder.files.errors import InputError, Remedy, WriteError
from armybuilder.files.folders import user_folder
from armybuilder.roster.model import DataRef, Roster
from armybuilder.sources.linking.joining import is_theirs
from armybuilder.storage.datasets.download import SUGGESTED_SOURCE
from armybuilder.storage.datasets.installed import DataSet, last_change, read_label
from armybuilder.storage.datasets.store import DataSets

_MOST_KEPT = 4

_loading = threading.RLock()
_loaded: OrderedDict[Hashable, Catalogue] = OrderedDict()


class DataNotInstalled(InputError):
    """`suggestion` is a source to offer, or empty if none is known."""

    def __init__(self, wanted: DataRef) -> None:
        self.wanted = wanted
        self.suggestion = SUGGESTED_SOURCE if is_theirs(wanted.id) else ""
        cause = f'it needs the data for "{wanted.name or wanted.id}", which is not installed'
        super().__init__(cause, remedy=Remedy.ADD_DATA)


def bundled_data() -> Catalogue:
    """Our datasheets, with the player's own laid over them."""
    from armybuilder.sources.datasheets.loading import load_bundled

    return _cached(("bundled", _state_of(user_folder("datasheets"))), load_bundled)


def load_data(path: str | os.PathLike[str]) -> Catalogue:
    """A folder or zip of datasheets or of community files."""
    place = Path(path)
    return _cached(_state_of(place.absolute()) or place, lambda: _load(place))


def data_sets() -> DataSets:
    """Installs only what loads."""
    return DataSets(_describe)


def installed_for(system_id: str) -> list[DataSet]:
    """Newest first."""
    return [each for each in data_sets().installed() if each.system_id == system_id]


def note_use(list_file: Path, roster: Roster) -> None:
    """Keeps an installed set through updates for as long as this list uses it."""
    sets = data_sets()
    # At worst the list later opens on newer data, and shows the difference.
    with suppress(WriteError):
        systems = {each.system_id for each in sets.installed()}
        if used := next((data for data in roster.all_data if data.id in systems), None):
            sets.note_use(list_file, used.hash)


def mistakes_in(path: Path | None) -> list[str]:
    """Of datasheets or community files; by default, of the player's own datasheets."""
    from armybuilder.sources.datasheets.loading import holds_datasheets, lint

    if path is None or holds_datasheets(path):
        return [str(mistake) for mistake in lint(path)]
    from armybuilder.sources.community.loading import lint_community

    return lint_community(path)


def _load(path: Path) -> Catalogue:
    from armybuilder.sources.datasheets.loading import holds_datasheets, load_datasheets

    if holds_datasheets(path):
        return load_datasheets(path)
    from armybuilder.sources.community.loading import load_community

    catalogue = load_community(path)
    label = read_label(path) if path.parent == user_folder("data") else None
    day = label.date if label else last_change(path)
    return replace(catalogue, info=replace(catalogue.info, date=day))


def _describe(path: Path) -> tuple[str, str]:
    info = _load(path).info
    return info.id, info.name


def _cached(key: Hashable, load: Callable[[], Catalogue]) -> Catalogue:
    with _loading:
        if key not in _loaded:
            _loaded[key] = load()
            if len(_loaded) > _MOST_KEPT:
                _loaded.popitem(last=False)
        _loaded.move_to_end(key)
        return _loaded[key]


def _state_of(path: Path) -> Hashable:
    """Changes when the file, or any file in the folder, does."""
    files = [path] if path.is_file() else []
    for folder, subfolders, names in os.walk(path):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        files += [Path(folder, name) for name in names]
        if len(files) > limits.MAX_MEMBERS:
            break
    state = set()
    for file in files:
        with suppress(OSError):
            status = file.stat()
            state.add((file, status.st_mtime_ns, status.st_size))
    return frozenset(state)
