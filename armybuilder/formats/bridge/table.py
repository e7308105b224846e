"""datasheets/community/bridge.toml, and the comparing of names."""

from collections.abc import Iterable, Mapping
from functools import cache

from msgspec import Struct

from armybuilder.catalogue.catalogue import Faction
from armybuilder.catalogue.definitions import Definition, Entry, Option
from armybuilder.catalogue.english import folded
from armybuilder.engine.queries import Node, name_of
from armybuilder.files.folders import bundled_folder
from armybuilder.files.parsing import parse_toml
from armybuilder.files.reading import read_bytes


class Table(Struct, frozen=True):
    faction: str
    same: Mapping[str, str]  # From a folded name to the first of those that mean the same.
    scaffolding: frozenset[str]
    favoured: frozenset[str]
    combined: Mapping[str, list[str]]
    mode_setting: str
    charts: Mapping[str, str]  # By mode, the default first.
    unlock_role: str
    unlock_choices: Mapping[str, str]  # By kind of detachment.


@cache
def table() -> Table:
    written = parse_toml(read_bytes(bundled_folder("datasheets") / "community" / "bridge.toml"))
    return Table(
        faction=written["faction"],
        same={folded(name): folded(names[0]) for names in written["same"] for name in names},
        scaffolding=frozenset(map(folded, written["scaffolding"])),
        favoured=frozenset(map(folded, written["favoured"])),
        combined={folded(name): parts for name, parts in written["combined"].items()},
        mode_setting=written["modes"]["setting"],
        charts=written["modes"]["charts"],
        unlock_role=written["unlocks"]["role"],
        unlock_choices=written["unlocks"]["choices"],
    )


def is_militia(faction: Faction) -> bool:
    return folded(faction.name) == folded(table().faction)


def spellings(names: Iterable[str]) -> frozenset[str]:
    return frozenset(table().same.get(name, name) for name in map(folded, names))


def names_of(definition: Definition) -> frozenset[str]:
    return spellings((definition.name, *definition.aliases))


def item_names_of(entry: Entry) -> frozenset[str]:
    """Its names, and those of the weapon itself if it is a mount or a pair of one weapon."""
    names = names_of(entry)
    return names | names_of(entry.carries[0][0].entry) if len(entry.carries) == 1 else names


def is_scaffolding(option: Option) -> bool:
    names = (part.written_name or part.name for part in (option.entry, *option.groups))
    return any(folded(name) in table().scaffolding for name in names)


def words_around(node: Node) -> frozenset[str]:
    """What is written on and above an option, which tells a hull gun from a sponson's."""
    names = (name_of(node), node.entry.heading, *(group.name for group in node.groups))
    return frozenset(word for name in names for word in folded(name).split())
