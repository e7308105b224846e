"""Finds the data that a text list is for, since text does not name it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial

from armybuilder.app.converting import to_community
from armybuilder.app.data.game_data import (
    DataNotInstalled,
    bundled_data,
    data_sets,
    installed_for,
    load_data,
)
from armybuilder.app.data.list_data import catalogues_for, heresy_data, with_our_rules
from armybuilder.app.incoming.known_units import known_units
from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.engine import evaluate
from armybuilder.files.errors import InputError, Remedy
from armybuilder.formats.bridge.table import table
from armybuilder.formats.text.chatter import names_heresy_faction
from armybuilder.formats.text.dialects import Source, split
from armybuilder.formats.text.doubts import Remarks
from armybuilder.formats.text.header import FACTION
from armybuilder.formats.text.names import key_of, words_of
from armybuilder.formats.text.outline import Outline
from armybuilder.formats.text.reading import Draft, read_draft
from armybuilder.formats.text.sides import Sides, UnknownFaction
from armybuilder.sources.linking.joining import is_theirs
from armybuilder.sources.linking.table import alliance

PASTED_NAME = "Pasted list"
_TITLE_LINES = 3


def draft_of(text: str, data: Catalogue | None = None, name: str = PASTED_NAME) -> Draft:
    """On the likeliest data, unless other data leaves no doubt where that leaves some."""
    source = replace(split(text), known_units=cache(partial(known_units, data)))
    names_faction = any(line.key == FACTION for line in source.lines)
    drafts, failures = list[Draft](), list[InputError]()
    for attempt in _attempts(source, data, name, names_faction):
        try:
            drafts.append(draft := attempt())
        except InputError as failure:
            failures.append(failure)
            continue
        # Other data may have a unit that this lacks, or the Militia under other names.
        if not draft.doubts or not (
            draft.unread_units or draft.lacks_data or names_faction or data
        ):
            break
    if data is None and not any(draft.is_of_this_data or draft.lacks_data for draft in drafts):
        _ask_for_data(source, [] if drafts else failures)
    if not drafts:
        raise next((each for each in failures if each.place), failures[-1])
    best = min(
        drafts,
        key=lambda d: (bool(d.doubts), not d.is_of_this_data, d.is_of_this_data or len(d.doubts)),
    )
    # The community's Militia are read on its data alone, but judged as they will be once saved.
    catalogue = with_our_rules(best.report.catalogue)
    if catalogue is best.report.catalogue:
        return best
    return replace(best, report=evaluate(best.report.roster, catalogue))


def _ask_for_data(source: Source, failures: list[InputError]) -> None:
    """Raises if the army's own faction is one that no installed set has."""
    unknown = [each for each in failures if isinstance(each, UnknownFaction) and each.remedy]
    if unknown:
        # Another game's "Chaos - World Eaters" is not the Legion.
        known = "|".join(map(key_of, alliance().names))
        is_heresy = bool(re.fullmatch(f"[ivx]*(?:{known})", key_of(unknown[0].faction)))
    else:
        title = " ".join(line.text for line in source.lines[:_TITLE_LINES])
        is_ours = source.exported or words_of(table().faction)[-1] in words_of(title)
        is_heresy = not is_ours and names_heresy_faction(title)
    if is_heresy and not installed_for(heresy_data().id):
        error = DataNotInstalled(heresy_data())
        error.place = unknown[0].place if unknown else None
        raise error
    if unknown and len(unknown) == len(failures):
        cause = f'no installed data has a faction called "{unknown[0].faction}"'
        raise InputError(cause, place=unknown[0].place, remedy=Remedy.ADD_DATA)


def _attempts(
    source: Source, data: Catalogue | None, name: str, names_faction: bool
) -> Iterator[Callable[[], Draft]]:
    converted = (
        [partial(_converted, source, data, name)] if data and is_theirs(data.info.id) else []
    )
    # A typed list with no faction is most likely in our names, which the bridge knows how to match.
    is_ours = not (names_faction or source.exported)
    yield from converted if is_ours else ()
    if data is None:
        yield partial(read_draft, source, bundled_data(), name)
    for catalogue in _catalogues(source, data):
        yield partial(read_draft, source, catalogue, name)
    yield from () if is_ours else converted


def _converted(source: Source, data: Catalogue, name: str) -> Draft:
    draft = read_draft(source, bundled_data(), name)
    if not draft.is_of_this_data:
        raise InputError("this is not a list of the Militia")
    converted = to_community(draft.report, data)
    return replace(draft, report=converted.report, losses=converted.losses, lines={})


def _catalogues(source: Source, data: Catalogue | None) -> Iterator[Catalogue]:
    """Of each game, the newest set that has the text's factions."""
    games: set[str] = set()
    for each in [data] if data else (load_data(each.path) for each in data_sets().installed()):
        try:
            sides = Sides(source, each, Remarks())
            own, *allies = (
                Outline(source, each, Remarks()).sides if sides.may_have_allies else sides
            ).all
        except InputError:
            yield from catalogues_for(_own_faction(source), (), data) if data else ()
            continue
        if each.info.id not in games and (data or all(faction.forces for faction in allies)):
            games.add(each.info.id)
            yield from catalogues_for(own.name, [faction.name for faction in allies], each)


def _own_faction(source: Source) -> str:
    return next((line.value for line in source.lines if line.key == FACTION), "")
