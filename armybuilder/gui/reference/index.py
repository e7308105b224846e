"""The entries of the reference, and a search of them that forgives typos."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from armybuilder.catalogue.catalogue import Catalogue, Faction
from armybuilder.catalogue.glossary import split_value
from armybuilder.catalogue.info import Rule
from armybuilder.present.richtext.datasheet import sentence
from armybuilder.present.richtext.links import Link, Target

CLASSIC = "classic"

_WORD = re.compile(r"\w+")
_LEAST_LIKENESS = 0.7
_SHORTEST_GUESS = 4


def _plain(text: str) -> str:
    return " ".join(_WORD.findall(text.casefold()))


@dataclass(frozen=True)
class Entry:
    link: Link
    kind: str
    other_names: tuple[str, ...] = field(default=(), compare=False)
    text: str = field(default="", compare=False)

    @property
    def name(self) -> str:
        return self.link.name

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(_plain, (self.name, *self.other_names))))

    @cached_property
    def name_endings(self) -> tuple[str, ...]:
        """Each name from each of its words on."""
        return tuple(name[word.start() :] for name in self.names for word in _WORD.finditer(name))


def kind_of(rule: Rule) -> str:
    return "Classic 40k, not Heresy" if rule.kind == CLASSIC else sentence(rule.kind)


def entries_of(catalogue: Catalogue, faction: Faction | None) -> list[Entry]:
    """Sorted by name. Datasheets are those of one faction, since each is slow to open."""
    # First, as the glossary of community data covers only the factions that have been opened.
    entries = list(_datasheets(catalogue, faction)) if faction else []
    glossary = catalogue.glossary
    rules = {(rule.title, rule.text): rule for rule in reversed(glossary.rules)}
    entries += [
        Entry(
            Link(Target.RULE, rule.title, rule.id),
            kind_of(rule),
            (rule.name, rule.bare_name, *rule.aliases),
            f"{rule.summary} {rule.text}".casefold(),
        )
        for rule in rules.values()
    ]
    entries += [Entry(Link(Target.WEAPON, w.name), "Weapon", w.aliases) for w in glossary.weapons]
    return sorted(dict.fromkeys(entries), key=lambda entry: (entry.names[0], entry.kind))


def named(entries: Sequence[Entry], catalogue: Catalogue, name: str) -> Link | None:
    """What is called just that. "Bulky (3)" keeps its value."""
    wanted = name.strip().casefold()
    if same := next((entry for entry in entries if entry.name.casefold() == wanted), None):
        return same.link
    if refs := catalogue.glossary.find_rules(name):
        return Link(Target.RULE, name, refs[0].rule.id, refs[0].value)
    return next((entry.link for entry in entries if _plain(name) in entry.names), None)


def search(entries: Sequence[Entry], query: str) -> list[Entry]:
    """Names that match come first, then names nearly so spelt, then texts that have the words."""
    wanted = _plain(split_value(query)[0])
    if not wanted:
        return list(entries)
    ranked = ((_rank(entry, wanted), entry) for entry in entries)
    found = [(rank, entry) for rank, entry in ranked if rank is not None]
    return [entry for _, entry in sorted(found, key=lambda pair: pair[0])]


def _rank(entry: Entry, wanted: str) -> tuple[float, int] | None:
    from rapidfuzz.distance import OSA

    words = wanted.split()
    if wanted in entry.names:
        return 0, len(entry.name)
    if entry.names[0].startswith(wanted):
        return 1, 0
    if all(any(ending.startswith(word) for ending in entry.name_endings) for word in words):
        return 2, 0
    if len(wanted) < _SHORTEST_GUESS:
        return None
    if any(wanted in name for name in entry.names):
        return 3, 0
    starts = (end[: len(wanted) + slack] for end in entry.name_endings for slack in (-1, 0, 1))
    likeness = max((OSA.normalized_similarity(wanted, start) for start in starts), default=0)
    if likeness >= _LEAST_LIKENESS:
        return 5 - likeness, len(entry.names[0])
    return (6, 0) if all(word in entry.text for word in words) else None


def _datasheets(catalogue: Catalogue, faction: Faction) -> Iterator[Entry]:
    for option in faction.options.values():
        if not option.entry.setting:
            link = Link(Target.DATASHEET, option.entry.name, option.key, faction.id)
            yield Entry(link, "Datasheet", option.entry.aliases)
