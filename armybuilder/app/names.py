"""Finds a thing by the name that a person typed."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

from armybuilder.files.errors import InputError, did_you_mean


class _Named(Protocol):
    @property
    def name(self) -> str: ...


Thing = TypeVar("Thing", bound=_Named)


def named(name: str, things: Iterable[Thing], what: str) -> Thing:
    """The first of that name or alias in any case, or an InputError that says it is not `what`."""
    things = tuple(things)
    for thing in things:
        if thing.name.casefold() == name.strip().casefold():
            return thing
    for thing in things:
        if name.strip().casefold() in map(str.casefold, getattr(thing, "aliases", ())):
            return thing
    advice = did_you_mean(name, [thing.name for thing in things])
    raise InputError(f'"{name}" is not {what}{advice}')
