"""Keeps compiled datasheets by content hash, since compiling takes longer than starting Qt."""

from collections.abc import Callable

from armybuilder.catalogue import Catalogue
from armybuilder.files import InputError

Built = tuple[Catalogue | None, list[InputError]]

_in_memory: dict[str, Catalogue] = {}


def cached(data_hash: str, build: Callable[[], Built]) -> Built:
    if catalogue := _in_memory.get(data_hash):
        return catalogue, []
    catalogue, mistakes = build()
    if catalogue:
        _in_memory[data_hash] = catalogue
    return catalogue, mistakes
