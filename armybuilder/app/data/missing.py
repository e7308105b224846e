"""What a newly installed set of data lacks."""

from pathlib import Path

from armybuilder.catalogue.english import listed
from armybuilder.sources.community.loading import holds_community_data, load_community

_MOST_NAMED = 3


def missing_from(path: Path) -> list[str]:
    """A sentence for each library that the set's factions need and it lacks."""
    if not holds_community_data(path):
        return []
    users: dict[str, list[str]] = {}
    # Loaded apart from the shared copy, since this reads every file.
    for faction in load_community(path).factions.values():
        for library in faction.missing if faction.playable else ():
            users.setdefault(library, []).append(faction.name)
    return [
        f'It lacks "{library}", so units, options and rules of {_some_of(names)} are missing.'
        for library, names in users.items()
    ]


def _some_of(names: list[str]) -> str:
    if len(names) > _MOST_NAMED + 1:
        names = [*names[:_MOST_NAMED], f"{len(names) - _MOST_NAMED} more factions"]
    return listed(names, "and")
