"""Tells the talk around a list from a line that might be part of it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from armybuilder.catalogue.catalogue import Catalogue, Faction
from armybuilder.formats.text.items import bare_name
from armybuilder.formats.text.lines import Line
from armybuilder.formats.text.names import fold, key_of, words_of
from armybuilder.sources.linking.table import alliance

_TALK = re.compile(
    r"[?!]|\b(?:i|i'm|i've|i'll|im|me|my|we|our|you|your|it|it's|is|are|was|be|do|does|this|that"
    r"|here|here's|what|how|any|not|for|to|if|so|please|thanks?|thx|cheers|regards|best|hi|hey"
    r"|hello|dear|lol|edit|edited|ps|thoughts|feedback|see|good|luck|sincerely)\b"
)
_SENTENCES = re.compile(r"[a-z]{4}[.!?] [A-Z]|\bthe [a-z]|^The [a-z]")
_COUNT = re.compile(r"^\d\d? ?[x×]? [a-z]|[x×] ?\d+\)?$")
_PRICE = re.compile(
    r"\d ?(?:pts?|points?|point\(s\))[\]).]?:?$|[-–—(\[:|] ?\d{2,3}[\])]?$| (?:[2-9]\d|\d{3})$"
)
_HEADING_WORDS = frozenset(
    words_of("HQ units army list vehicles tanks characters configuration officers other allies")
    + words_of("heavy support points pts cost role slot options wargear models name")
)
# Whatever data is in hand, a line with one of these is more likely an ally than a signature.
_ARMY_WORDS = frozenset(
    words_of("allies allied detachment squad squadron troop cohort maniple battery dreadnought")
    + words_of("terminators centurion praetor legionaries marines")
    + words_of("chaplain librarian apothecary techmarine consul moritat primarch magos veterans")
    + words_of("predator sicaran spartan kratos vindicator scorpius contemptor leviathan deredeo")
    + words_of("rhino raider speeder xiphon castellax thallax tacticals despoilers breachers")
)
_COMMON = 3
_MOST_MENTIONED = 6
_MOST_NAME_WORDS = 8


def is_talk(line: Line) -> bool:
    return bool(_TALK.search(fold(line.text)))


def is_only_talk(line: Line) -> bool:
    return is_talk(line) and not has_figures(line)


def is_prose(line: Line) -> bool:
    if line.key or has_figures(line):
        return False
    is_wordy = line.text.count(" ") >= _MOST_NAME_WORDS and not re.search(r"\d", line.text)
    return is_wordy or is_talk(line) or bool(_SENTENCES.search(line.text))


def names_a_unit(line: Line, units: Callable[[], Iterable[str]], may_be_signature: bool) -> bool:
    """A signature may be one word of a character's name, so there one word must be all of it."""
    name = bare_name(line)
    said = set(words_of(name))
    if "?" in line.text or _TALK.search(fold(name)) or not 0 < len(said) <= _MOST_NAME_WORDS:
        return False
    if may_be_signature and len(said) == 1:
        return key_of(name) in map(key_of, units())
    return any(said.issubset(words_of(unit)) or key_of(unit) == key_of(name) for unit in units())


def has_price(line: Line) -> bool:
    return bool(_PRICE.search(fold(line.text)))


def has_figures(line: Line) -> bool:
    """Whether it has a count or a price, as a unit's line would."""
    return has_price(line) or bool(_COUNT.search(fold(line.text)))


def is_of_some_army(line: Line) -> bool:
    is_like = names_heresy_faction(line.text) or not _ARMY_WORDS.isdisjoint(words_of(line.text))
    return is_like and not is_talk(line)


def names_heresy_faction(text: str) -> bool:
    """One of the community's, whether or not its data is installed."""
    return any(key_of(name) in key_of(text) for name in alliance().names)


def is_heading(text: str, faction: Faction, catalogue: Catalogue) -> bool:
    """A role, or another word that lists are divided by."""
    roles = map(catalogue.name_of, {option.entry.primary for option in faction.options.values()})
    words = words_of(text)
    return bool(words) and (_HEADING_WORDS.issuperset(words) or words in map(words_of, roles))


def units_mentioned(line: Line, faction: Faction) -> tuple[str, ...]:
    """In a sentence it takes all that is distinctive in a unit's name; elsewhere one such word."""
    entries = (option.entry for option in faction.options.values())
    names = {words_of(entry.name): entry.name for entry in entries if not entry.setting}
    common = Counter(word for words in names for word in set(words))
    common.update(words_of(faction.name) * _COMMON)
    said = set(words_of(line.text))
    talk = is_talk(line) and len(said) > 1

    def is_mentioned(words: tuple[str, ...]) -> bool:
        own = {word for word in words if common[word] < _COMMON and len(word) > 1}
        return set(words) <= said or bool(own <= said and len(own) > 1 if talk else own & said)

    mentioned = tuple(names[each] for each in names if is_mentioned(each))
    return () if "?" in line.text and len(said) > _COMMON else mentioned[:_MOST_MENTIONED]
