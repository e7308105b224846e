"""Which factions a text is about: those that it names, or else the one that has its units."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from armybuilder.catalogue.catalogue import Catalogue, Faction
from armybuilder.formats.text.items import first_item
from armybuilder.formats.text.lines import Kind, Line
from armybuilder.formats.text.names import Fit, Names, key_of, words_of
from armybuilder.formats.text.vocabulary import names_in

_MOST_SAMPLED = 60
_LONGEST_SAMPLE = 120  # A unit's name comes first on its line.


def faction_named(name: str, catalogue: Catalogue) -> Faction | None:
    """ "Dark Angels" also finds "I - Dark Angels", and "Militia" the Imperialis Militia."""
    if faction := catalogue.faction_named(name):
        return faction
    fit, found = Names((_short(each), each) for each in playable_factions(catalogue)).find(name)
    return found[0] if len(found) == 1 or fit is Fit.EXACT else None


def playable_factions(catalogue: Catalogue) -> list[Faction]:
    """One of each name: linked data has the Militia from both sources."""
    factions = list(catalogue.factions.values())
    playable = [each for each in factions if each.playable] or factions
    return list(dict.fromkeys(catalogue.faction_named(each.name) or each for each in playable))


def faction_within(text: str, catalogue: Catalogue) -> tuple[Faction, str] | None:
    """The first that a title names, and the title without it if it is a part of its own."""
    words = f" {' '.join(words_of(text))} "
    places = [
        (place, -len(spelt), not faction.playable, index, name)
        for index, faction in enumerate(catalogue.factions.values())
        for name in (faction.name.strip(), _short(faction))
        if faction.playable or name != _short(faction)
        if (spelt := " ".join(words_of(name))) and (place := words.find(f" {spelt} ")) >= 0
    ]
    if not places:
        return None
    *_, index, name = min(places)
    rest = re.sub(rf"(?i)^(?:.*? - )??{re.escape(name)}(?: - |$)", "", text, count=1)
    faction = list(catalogue.factions.values())[index]
    return catalogue.faction_named(faction.name) or faction, rest


def likeliest_factions(
    lines: Sequence[Line], factions: Iterable[Faction], at_least: int = 0
) -> list[Faction]:
    """Those that know most of the lines. Opening each is slow, so this is the last resort."""
    factions = list(factions)
    if len(factions) < 2 and not at_least:
        return factions
    sample = [replace(line, text=line.text[:_LONGEST_SAMPLE]) for line in lines[:_MOST_SAMPLED]]
    scores = {faction: _known_lines(sample, faction) for faction in factions}
    best = max([at_least, *scores.values()])
    return [faction for faction in factions if scores[faction] == best]


def _known_lines(lines: Sequence[Line], faction: Faction) -> int:
    names, short = names_in(faction), key_of(_short(faction))

    def known(text: str) -> bool:
        return bool(names.exactly(text))

    # A role may have the name of an entry, as Army Configuration does.
    lines = [line for line in lines if line.kind is not Kind.ROLE]
    return sum(known(first_item(ln, known).name) + (short in key_of(ln.text)) for ln in lines)


def _short(faction: Faction) -> str:
    return faction.name.rpartition(" - ")[2].strip()
