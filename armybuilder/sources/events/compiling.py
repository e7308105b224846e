"""Makes the engine's limits of an event file, with the names that the data in use knows."""

import math
from collections.abc import Iterator, Sequence
from decimal import Decimal

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.catalogue.english import listed
from armybuilder.catalogue.event import Event, EventLimit, Sort, Subject, name_key
from armybuilder.catalogue.limits import Bound
from armybuilder.catalogue.numbers import show_number
from armybuilder.files.errors import did_you_mean
from armybuilder.sources.events.names import Names
from armybuilder.sources.events.schema import EventFile, LimitTable
from armybuilder.sources.events.table import known_modes

_ONLY_OURS = " (the community's data, which has the other armies, is not installed)"


def compile_event(text: str, file: EventFile, catalogues: Sequence[Catalogue]) -> Event:
    """A name that none of the catalogues knows is among the result's mistakes."""
    names = Names(catalogues)
    limits: list[EventLimit] = []
    mistakes: list[str] = []
    for table in file.limits:
        subjects = {name: names.subject(name) for name in (table.of, *table.exempt)}
        for name in (name for name, subject in subjects.items() if subject is None):
            lacking = "" if any(each.info.community for each in catalogues) else _ONLY_OURS
            mistakes.append(f'nothing is called "{name}"{lacking}{did_you_mean(name, names.every)}')
        if subject := subjects[table.of]:
            if Sort.EACH_UNIT in subject.sorts and (table.min or table.min_percent):
                mistakes.append(f'"{table.of}" can have a maximum, but no minimum')
                continue
            exempt = tuple(filter(None, map(subjects.get, table.exempt)))
            limits += _limits(table, subject, exempt, file.points or 0)
    every_mode = (*known_modes().charts, *choices_of(known_modes().setting, catalogues))
    modes = {name_key(mode): mode for mode in every_mode}
    for mode in (mode for mode in file.modes if name_key(mode) not in modes):
        guess = did_you_mean(mode, modes.values()) or f"; use {listed(list(modes.values()))}"
        mistakes.append(f'there is no mode called "{mode}"{guess}')
    return Event(
        text,
        file.name,
        file.points,
        tuple(modes[name_key(mode)] for mode in file.modes if name_key(mode) in modes),
        known_modes(),
        tuple(limits),
        file.data.hash.lower(),
        file.data.label,
        tuple(mistakes),
    )


def choices_of(setting: str, catalogues: Sequence[Catalogue]) -> list[str]:
    """In datasheets, where house rules may add to them."""
    factions = (f for each in catalogues if not each.info.community for f in each.factions.values())
    roots = (option.entry for faction in factions for option in faction.options.values())
    named = (root for root in roots if root.setting and root.name == setting)
    return [choice.entry.name for root in named for choice in root.options.values()]


def _limits(
    table: LimitTable, subject: Subject, exempt: tuple[Subject, ...], points: int
) -> Iterator[EventLimit]:
    aside = [f"{listed([each.name for each in exempt], 'and')} aside"] if exempt else []
    for bound, count in ((Bound.MAX, table.max), (Bound.MIN, table.min)):
        if count is not None:
            basis = []
            if count and table.per_points:
                basis = [f"{count} for each full {show_number(table.per_points)} points"]
                count *= points // table.per_points
            yield EventLimit(subject, bound, count, False, ", ".join(basis + aside), exempt)
    for bound, percent in ((Bound.MAX, table.max_percent), (Bound.MIN, table.min_percent)):
        if percent is not None:
            share = Decimal(str(percent))
            basis = [f"{show_number(share)}% of {show_number(points)}"] if share else []
            value = math.ceil(points * share / 100)
            yield EventLimit(subject, bound, value, True, ", ".join(basis + aside), exempt)
