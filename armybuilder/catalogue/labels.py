"""What an option's name says of its weapons.

Community data gives "Two Sponson Mounted lascannon" one profile, and neither a count nor a mount.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from armybuilder.catalogue.english import folded

NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
# Left uncompiled, since a start on our datasheets needs none of them.
_COUNT = rf"(?i)\s*(?:({'|'.join(NUMBER_WORDS)})|(\d\d?)x?)\s+(?!in\b|models?\b)"
_JOINT = r"(?i)(?:\s+(?:and|with|&)\s+|\s+w/\s*)(?![^(]*\))"
_ARC = r"(?:\s*(\([^()]*\)))?"
_MOUNTED = rf"(?i)([a-z][a-z-]*){_ARC}[\s-]+mounted\b{_ARC}"
_PLACE = rf"(?i)\b(hull|turret|sponson|pintle|cent(?:re|er)line|co-axial)s?\b{_ARC}()"
_SOME_MODELS = r"(?i)\b(?:one|1|any) (?:in|model)\b|\bup to\b|\bevery (?!model)"
_ALL_MODELS = r"(?i)\b(?:all|every model|entire unit|for the unit)\b"
_BEARERS = r"(?i)\bwith an? ([^/]+?) may\b"
_EXCHANGED = (
    r"(?i)\b(?:it'?s|their) (.+?) (?:exchanged|replaced)\b"
    r"|\b(?:exchange|replace) (?:it'?s |their )?(.+?) (?:for|with)\b"
)
_MODE = r"\s*(?:\(|[-–]\s).*"


class Placing(NamedTuple):
    """One part of a name such as "Two Sponson Mounted lascannon and one Turret Mounted mortar"."""

    number: int  # 0 if it gives none.
    mount: str
    words: frozenset[str]


@lru_cache(maxsize=4096)
def placings(name: str) -> tuple[Placing, ...]:
    return tuple(
        Placing(_number(part), _mount(part), words(part)) for part in re.split(_JOINT, name)
    )


def words(name: str) -> frozenset[str]:
    """In lower case and singular, for telling which weapon a name speaks of."""
    return frozenset(word.removesuffix("s") for word in folded(name).split())


def without_mode(profile_name: str) -> str:
    """ "Plasma gun (Maximal)" is a profile of the Plasma gun."""
    return re.sub(_MODE, "", profile_name) or profile_name


def is_for_every_model(names: str) -> bool | None:
    """What the names of a unit's option and of its groups say; None if they do not."""
    if re.search(_SOME_MODELS, names):
        return False
    return True if re.search(_ALL_MODELS, names) else None


def bearers_in(names: str) -> str:
    """The rifle, in "Every Model with a rifle may have one bayonet"."""
    return found[1].casefold() if (found := re.search(_BEARERS, names)) else ""


@lru_cache(maxsize=4096)
def exchanged_in(name: str) -> str:
    """The rifle, in "One Model may have its rifle exchanged for"."""
    return (found[1] or found[2]).casefold() if (found := re.search(_EXCHANGED, name)) else ""


def _number(part: str) -> int:
    if not (found := re.match(_COUNT, part)):
        return 0
    return NUMBER_WORDS.index(found[1].casefold()) + 1 if found[1] else int(found[2])


def _mount(part: str) -> str:
    if not (found := re.search(_MOUNTED, part) or re.search(_PLACE, part)):
        return ""
    place = found[1].capitalize().replace("Centerline", "Centreline")
    return f"{place} {found[2] or found[3] or ''}".strip()
