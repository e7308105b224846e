"""A unit in one line: `Infantry Troop (20): plasma gun, vexilla, vox`."""

from typing import NamedTuple

from armybuilder.engine import UnitView


class Summary(NamedTuple):
    size: int  # 0 for a lone model, which needs no number.
    options: tuple[str, ...]  # What sets it apart from the unit as it comes, but for `prime`.
    prime: str


def summary_of(unit: UnitView, shorten: bool = True) -> Summary:
    """With `shorten`, "Militia vox" is just "vox" in a Militia unit."""
    others, counts, bearers = unit.departures
    army = set(unit.faction.split()) if shorten else set()
    options = (
        *(name if count == 1 else f"{count}x {name}" for name, count in others.items()),
        *(
            _phrase(_plain(name, army), count, count >= bearers[name] > 1)
            for name, count in sorted(counts.items(), key=lambda pair: _plain(pair[0], army))
        ),
    )
    return Summary(unit.model_count if unit.model_count > 1 else 0, options, unit.prime)


def _plain(name: str, army: set[str]) -> str:
    if army and " Mounted " in name:
        return name.replace(" Mounted ", " ").replace(" (Front) ", " ").lower()
    first, _, rest = name.partition(" ")
    name = rest if rest and first in army else name
    return name.lower() if name[1:] == name[1:].lower() else name


def _phrase(name: str, count: int, all_have_it: bool) -> str:
    if all_have_it and name[-1:].isalpha() and name[-1] not in "sxhy":
        return f"{name}s"
    return name if count == 1 else f"{count}x {name}"
