"""datasheets/community/allies.toml, whose comments explain each key."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from armybuilder.files.folders import bundled_folder
from armybuilder.files.parsing import parse_toml
from armybuilder.files.reading import read_bytes


class Counterparts(NamedTuple):
    ours: str
    theirs: Sequence[str]


class Capped(NamedTuple):
    tag: str
    roles: Sequence[str]


class Alliance(NamedTuple):
    army: str
    system: str
    system_name: str
    points: str
    militia: str
    percent: int
    allied_frame: str
    replaced_limit: str
    other_frames: Sequence[str]
    not_for_play: Sequence[str]
    allied_detachment: Counterparts
    lord_of_war_detachment: Counterparts
    capped: Capped
    allied_kinds: Sequence[str]
    own_settings: Sequence[str]
    tied_kinds: Sequence[str]
    core_kinds: Sequence[str]
    tags: Mapping[str, str]
    no_allies: Mapping[str, str]
    sides: Mapping[str, str]
    names: Sequence[str]
    not_armies: Sequence[str]
    groups: Sequence[Sequence[str]]


@cache
def alliance() -> Alliance:
    written = parse_toml(read_bytes(bundled_folder("datasheets") / "community" / "allies.toml"))
    for key in ("allied_detachment", "lord_of_war_detachment"):
        written[key] = Counterparts(**written[key])
    written["capped"] = Capped(**written["capped"])
    factions = written.pop("factions")
    return Alliance(**written, **factions)
