"""Finds the unit or setting that a line names, and whether a line is part of one."""

import re
from collections.abc import Sequence

from armybuilder.catalogue.catalogue import Faction
from armybuilder.catalogue.definitions import Entry
from armybuilder.formats.text.chatter import is_talk
from armybuilder.formats.text.forces import Root
from armybuilder.formats.text.items import Known, first_item
from armybuilder.formats.text.lines import Line
from armybuilder.formats.text.names import Fit, key_of, words_of
from armybuilder.formats.text.vocabulary import (
    PRIME,
    is_filler,
    is_model,
    names_in,
    needless_keys,
    units_by_model,
    vocabulary,
)

_SPARE = words_of("and side alignment mission army list")
_MARINES = re.compile(r"(?<=\w )(?:marines?|legionaries)$", re.I)  # "10 Tactical Marines"
_A_UNIT = 5  # Fewer models than this are more likely part of one.


def find_root(line: Line, faction: Faction, worst: Fit) -> Root | None:
    names = names_in(faction)
    name = first_item(line, lambda text: bool(names.exactly(text))).name
    fit, offers = names.find(name, min(worst, Fit.PART))
    if not offers and worst >= Fit.PART and _MARINES.search(name):
        fit, offers = Fit.PART, names.find(_MARINES.sub("Squad", name), Fit.PART).values
    if worst is Fit.SLIP and len({offer.option.entry.name for offer in offers}) != 1:
        by_model = units_by_model(faction).exactly(name) if len(name) > 2 else []
        fit, offers = (Fit.CONTENT, by_model) if by_model else names.find(name)
    shown = [offer for offer in offers if not offer.option.entry.hidden]
    for likely in (offers, shown):
        if len({key_of(offer.option.entry.name) for offer in likely}) == 1:
            return Root(line, faction, likely, fit)
    return Root(line, faction, offers, fit) if offers and fit is Fit.EXACT else None


def fits_unit(line: Line, unit: Root, worst: Fit) -> bool:
    """Whether the line starts with one of the unit's models or options."""
    if not (entries := [offer.option.entry for offer in unit.offers]):
        return False
    known = known_in(entries)
    name = first_item(line, known).name
    if known(name) or worst is Fit.EXACT:
        return known(name) or line.key == PRIME
    entries += [o.entry for e in entries for o in e.options.values() if is_model(o.entry)]
    return is_filler(name) or any(names_in(entry).find(name).values for entry in entries)


def speaks_of_options(line: Line, unit: Root) -> bool:
    """As "The sergeant is armed with a bolter" does. A question changes nothing."""
    words = words_of(line.text) if is_talk(line) and "?" not in line.text else ()
    runs = {"".join(words[at : at + length]) for at in range(len(words)) for length in (1, 2, 3)}
    return any(not runs.isdisjoint(vocabulary(offer.option.entry)) for offer in unit.offers)


def continues(line: Line, unit: Root) -> bool:
    """Without indents: a unit's lone model of the same name, or a choice named as a role is."""
    entry = unit.offers[0].option.entry
    known = known_in([entry], itself=True)
    item, head, above = (
        first_item(each, known) for each in (line, unit.line, (unit.lines or [unit.line])[-1])
    )
    own, key = key_of(entry.name), key_of(item.name)
    if line.after_blank or unit.fit is not Fit.EXACT or line.depth != unit.line.depth:
        return False
    if key == own:
        said = any(key_of(first_item(each, known).name) == own for each in unit.lines)
        return item.count == 1 and head.count is None and not (said or item.price)
    last = key_of(above.line.value or above.name)
    is_model_line = item.count is not None and head.count is None and not starts_unit(line, unit)
    holders = vocabulary(entry).get(key, set())
    return (last != own and last in holders) or (is_model_line and own in holders)


def starts_unit(line: Line, unit: Root) -> bool:
    """ "20 Levy" is the next unit where units go by their models' names, or have their prices."""
    entry = unit.offers[0].option.entry
    item = first_item(line, known_in([entry]))
    if not any(is_model(offer.option.entry) for offer in names_in(entry).exactly(item.name)):
        return False
    is_priced = bool(re.search(r"[-–—] ?\d{2,}(?: ?p\w*)?$", line.text)) and bool(unit.price)
    return is_priced or (unit.fit is not Fit.EXACT and (item.count or _A_UNIT) >= _A_UNIT)


def settings_said(line: Line, factions: Sequence[Faction], whole: bool) -> list[Root]:
    """From choices named alone, as "Loyalist". If `whole`, the line may say nothing else."""
    words = f" {' '.join(words_of(line.text))} "
    found: dict[str, Root] = {}
    for faction in factions:
        for offer in dict.fromkeys(offer for _, offer in names_in(faction).named):
            setting = offer.option.entry
            chosen = []
            for option in setting.options.values() if setting.setting else ():
                spelt = f" {' '.join(words_of(option.entry.name))} "
                if spelt.strip() and spelt in words:
                    chosen.append(option.entry.name)
                    words = words.replace(spelt, " ")
            if chosen:
                said = Line(line.number, f"{setting.name}: {', '.join(chosen)}")
                found.setdefault(setting.name, Root(said, faction, [offer]))
    spare = {*_SPARE, *(word for faction in factions for word in words_of(faction.name))}
    return [] if whole and not spare.issuperset(words.split()) else list(found.values())


def known_in(entries: Sequence[Entry], itself: bool = False) -> Known:
    own = {key_of(name) for e in entries for name in (e.name, *e.aliases)} if itself else set()
    vocabularies = [*map(vocabulary, entries), own, needless_keys()]

    def known(text: str) -> bool:
        key = key_of(text)
        return any(key in each for each in vocabularies)

    return known
