"""Tells the talk around a list from a line that might be part of it."""

import re
from collections import Counter

from armybuilder.catalogue.catalogue import Catalogue, Faction
from armybuilder.formats.text.lines import Line
from armybuilder.formats.text.names import fold, words_of

_TALK = re.compile(
    r"[?!]|\b(?:i|i'm|i've|i'll|im|me|my|we|our|you|your|it|it's|is|are|was|be|do|does|this|that"
    r"|here|here's|what|how|any|not|for|to|if|so|please|thanks?|thx|cheers|regards|best|hi|hey"
    r"|hello|dear|lol|edit|edited|ps|thoughts|feedback|see|good|luck|sincerely)\b"
)
_FIGURES = re.compile(
    r"^\d+ ?[x×]? |[x×] ?\d+\)?$|\d ?(?:pts?|points?|point\(s\))[\]).]?:?$"
    r"|[-–—(\[:|] ?\d{2,4}[\])]?$"
)
_HEADINGS = frozenset(
    map(words_of, ("HQ", "Units", "Army", "Army list", "List", "Vehicles", "Tanks", "Characters"))
) | frozenset(map(words_of, ("Configuration", "Army Configuration", "Officers", "Other", "Allies")))
_COMMON = 3


def is_talk(line: Line) -> bool:
    return bool(_TALK.search(fold(line.text)))


def is_only_talk(line: Line) -> bool:
    return is_talk(line) and not has_figures(line)


def has_figures(line: Line) -> bool:
    """Whether it has a count or a price, as a unit's line would."""
    return bool(_FIGURES.search(fold(line.text)))


def is_heading(text: str, faction: Faction, catalogue: Catalogue) -> bool:
    """A role, or another word that lists are divided by."""
    roles = map(catalogue.name_of, {option.entry.primary for option in faction.options.values()})
    return words_of(text) in _HEADINGS or words_of(text) in map(words_of, roles)


def units_mentioned(line: Line, faction: Faction) -> tuple[str, ...]:
    """In a sentence it takes all that is distinctive in a unit's name; elsewhere one such word."""
    entries = (option.entry for option in faction.options.values())
    names = {words_of(entry.name): entry.name for entry in entries if not entry.setting}
    common = Counter(word for words in names for word in set(words))
    common.update(words_of(faction.name) * _COMMON)
    said, talk = set(words_of(line.text)), is_talk(line)

    def is_mentioned(words: tuple[str, ...]) -> bool:
        own = {word for word in words if common[word] < _COMMON and len(word) > 1}
        return set(words) <= said or bool(own <= said and len(own) > 1 if talk else own & said)

    return () if "?" in line.text else tuple(names[each] for each in names if is_mentioned(each))
