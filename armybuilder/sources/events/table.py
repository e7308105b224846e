"""What events need to know of the game, from datasheets/community."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from armybuilder.catalogue.event import Modes, name_key
from armybuilder.files.folders import bundled_folder
from armybuilder.files.parsing import parse_toml
from armybuilder.files.reading import read_bytes
from armybuilder.sources.linking.table import alliance


@dataclass(frozen=True, slots=True)
class CommonName:
    name: str
    sort: str
    tick: str
    aliases: Sequence[str] = ()
    means: Sequence[str] = ()
    factions: str = ""


@cache
def common_names() -> tuple[CommonName, ...]:
    return tuple(CommonName(**each) for each in _read("events.toml")["names"])


@cache
def known_modes() -> Modes:
    modes = _read("bridge.toml")["modes"]
    return Modes(modes["setting"], modes["charts"], (alliance().army, alliance().system))


def spellings(name: str) -> set[str]:
    """The keys of a name, and of whatever the other source calls the same thing."""
    same = ({*map(name_key, names)} for names in _read("bridge.toml")["same"])
    return next((keys for keys in same if name_key(name) in keys), {name_key(name)})


@cache
def _read(file: str) -> dict[str, Any]:
    return parse_toml(read_bytes(bundled_folder("datasheets") / "community" / file))
