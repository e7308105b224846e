"""Where in which file something is written, so that a mistake can be reported there."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from armybuilder.files.errors import InputError, closest_is

# Stands in for a name that is already reported as missing, so that checking can go on.
PLACEHOLDER = "unnamed"

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Place:
    file: str
    mistakes: list[InputError] = field(compare=False, repr=False)
    keys: tuple[str, ...] = ()

    def at(self, *keys: str) -> "Place":
        return Place(self.file, self.mistakes, (*self.keys, *keys))

    def report(self, cause: str) -> None:
        self.mistakes.append(InputError(cause, self.file, " > ".join(self.keys) or None))

    def unknown(self, what: str, name: str, known: Iterable[str]) -> None:
        if name != PLACEHOLDER:
            self.report(f'unknown {what} "{name}"{closest_is(name, known)}')


class Names(Generic[T]):
    """Things by name, id or alias, in any letter case. The first to claim a name keeps it."""

    def __init__(self, what: str) -> None:
        self._what = what
        self._known: dict[str, tuple[str, T]] = {}

    def add(self, thing: T, *names: str) -> None:
        for name in names:
            self._known.setdefault(name.casefold(), (name, thing))

    def get(self, name: str) -> T | None:
        found = self._known.get(name.casefold())
        return found[1] if found else None

    def find(self, name: str, place: Place) -> T | None:
        if (found := self.get(name)) is None:
            place.unknown(self._what, name, (written for written, _ in self._known.values()))
        return found

    def find_all(self, names: Iterable[str], place: Place) -> list[T]:
        return [found for name in names if (found := self.find(name, place)) is not None]


def slug(name: str) -> str:
    return re.sub(r"\W+", "-", name.casefold()).strip("-")


def former_ids(aliases: Iterable[str]) -> tuple[str, ...]:
    """Any alias may be what a saved list knows the entry by."""
    return tuple(slug(alias) for alias in aliases)
