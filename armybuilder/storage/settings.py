"""The player's preferences and recent files."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from armybuilder.files.errors import WriteError
from armybuilder.files.folders import user_folder
from armybuilder.storage.tables import change_table, read_table

Value = TypeVar("Value")
_Stored = str | float | list[Any] | dict[str, Any] | None

_RECENT_KEY = "recent_files"
_MOST_RECENT = 12


class Settings:
    """Reading never fails. A change is written at once, and touches no other key.

    A change that raises WriteError still holds in this process, and goes out with the next one.
    """

    def __init__(self) -> None:
        self._path = user_folder("settings") / "settings.json"
        self._values = read_table(self._path)
        self._unwritten: list[Callable[[dict[str, Any]], object]] = []

    def get(self, key: str, default: Value) -> Value:
        """The stored value, or the default if there is none of the default's type."""
        value: Value = self._values.get(key, default)
        if isinstance(default, float) and type(value) is int:
            return value
        return value if default is None or type(value) is type(default) else default

    def set(self, key: str, value: _Stored) -> None:
        self._change(lambda values: values.update({key: value}))

    def remember(self, key: str, value: _Stored) -> None:
        """As `set`, for a preference whose loss is no reason to interrupt the player."""
        with suppress(WriteError):
            self.set(key, value)

    def recent_files(self) -> list[Path]:
        """Last used first. One on a drive that is unplugged returns when the drive does."""
        return [path for path in map(Path, _recent(self._values)) if _is_there(path)]

    def add_recent(self, path: Path) -> None:
        name = str(path.absolute())

        def put_first(values: dict[str, Any]) -> None:
            others = [other for other in _recent(values) if other != name]
            values[_RECENT_KEY] = [name, *others][:_MOST_RECENT]

        self._change(put_first)

    def clear_recent(self) -> None:
        self.set(_RECENT_KEY, [])

    def _change(self, change: Callable[[dict[str, Any]], object]) -> None:
        change(self._values)
        self._unwritten.append(change)
        self._values = change_table(
            self._path, lambda values: [each(values) for each in self._unwritten]
        )
        self._unwritten.clear()


def _recent(values: dict[str, Any]) -> list[str]:
    names = values.get(_RECENT_KEY)
    return [name for name in names if isinstance(name, str)] if isinstance(names, list) else []


def _is_there(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False
