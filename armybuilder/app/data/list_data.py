"""Which data a list is worked out on: its own army's, linked with that of any allies."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from armybuilder.app.data.game_data import (
    DataNotInstalled,
    bundled_data,
    data_sets,
    installed_for,
    load_data,
)
from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.catalogue.event import Event
from armybuilder.catalogue.glossary import Glossary
from armybuilder.engine import Report, evaluate
from armybuilder.files.errors import InputError
from armybuilder.roster.model import DataRef, Roster
from armybuilder.roster.tree import factions_in
from armybuilder.sources.linking.joining import fitted, is_ours, is_theirs, link
from armybuilder.sources.linking.table import alliance
from armybuilder.storage.datasets.installed import DataSet


class WrongData(InputError):
    """The data that was asked for belongs to another game than the list."""


def heresy_data() -> DataRef:
    """The community's data, which the Militia's allies come from."""
    return DataRef(alliance().system, alliance().system_name)


def newest_heresy_data() -> Catalogue:
    """Raises DataNotInstalled."""
    return _find(heresy_data(), set(), newest=True)


def given_for(wanted: DataRef, data: Catalogue) -> Catalogue:
    """The source of `data` that a list asks for. Raises WrongData."""
    if found := next((each for each in data.sources if each.info.id == wanted.id), None):
        return found
    raise WrongData(
        f'it was made with "{wanted.name or wanted.id}", but the data given is "{data.info.name}"'
    )


def report_for(roster: Roster, data: Catalogue | None = None, newest: bool = False) -> Report:
    """On `data` as far as that goes, else on the sets it was saved with, else on the newest.

    Raises WrongData, or DataNotInstalled for its own army. Allies without data are unchecked.
    """
    given = {each.info.id: each for each in data.sources} if data else {}
    partner = _partner_of(roster.data.id)
    if data and not (partner in given and roster.other_data):
        given_for(roster.data, data)
    rules = None
    if roster.event:
        # Events are read with pydantic, which an ordinary start does without.
        from armybuilder.app.events.rules import rules_of

        try:
            rules = rules_of(roster.event.text, data)
            deciding = rules.catalogues if rules.is_pinned else (rules.ours,)
            given = {each.info.id: each for each in deciding} | given
        except InputError as error:
            roster = replace(roster, event=Event(roster.event.text, mistakes=(str(error),)))
    saved = {each.id: each for each in roster.all_data}
    factions = factions_in(roster)

    def found(data_id: str) -> Catalogue:
        return given.get(data_id) or _find(saved.get(data_id, DataRef(data_id)), factions, newest)

    catalogue = found(roster.data.id)
    # The Militia alone need no more; every other Heresy army takes its core rules from ours.
    if partner and (is_ours(partner) or not factions <= catalogue.factions.keys()):
        with suppress(DataNotInstalled):
            catalogue = link(catalogue, found(partner))
    if rules:
        roster = replace(roster, event=rules.knowing(catalogue))
    return evaluate(fitted(roster, catalogue), catalogue)


def at_event(report: Report, event: Event | None, data: Catalogue | None = None) -> Report:
    """The list under an event, with its points limit and on its data; or freed of its own."""
    limits = dict(report.roster.limits)
    if event and event.points:
        limits[report.catalogue.points] = event.points
    roster = replace(report.stamped(), event=event, limits=tuple(sorted(limits.items())))
    return report_for(roster, data)


def with_our_rules(data: Catalogue) -> Catalogue:
    """The community's Heresy data with our core rules and Militia; any other as it is."""
    return link(data, bundled_data()) if is_theirs(data.info.id) and not data.linked else data


def for_allies(catalogue: Catalogue, data: Catalogue | None = None) -> Catalogue:
    """A list's catalogue with every faction that could join it. Raises DataNotInstalled."""
    partner = _partner_of(catalogue.info.id)
    if data and partner:
        return link(catalogue.sources[0], given_for(DataRef(partner), data))
    if catalogue.linked or not is_theirs(partner):
        return with_our_rules(catalogue)
    return link(catalogue, newest_heresy_data())


def own_data(catalogue: Catalogue, faction_id: str) -> Catalogue:
    """For a new list of one of a catalogue's factions. The Militia need only their datasheets."""
    source = catalogue.source_of(faction_id)
    return source if source and is_ours(source.info.id) else catalogue


def takes_allies(catalogue: Catalogue) -> bool:
    return bool(_partner_of(catalogue.info.id))


def catalogues_for(own: str, allies: Sequence[str], data: Catalogue) -> Iterator[Catalogue]:
    """For a list that names only its factions: `data`, linked with what it lacks. Best first."""
    given = {each.info.id: each for each in data.sources}
    ours = given.get(alliance().army) or (bundled_data() if takes_allies(data) else None)
    foreign = [name for name in (own, *allies) if name and not (ours and ours.faction_named(name))]
    if not foreign:
        yield data
        return
    others = [each for each in given.values() if each is not ours]
    sets = iter(others) if others else (load_data(each.path) for each in data_sets().installed())
    theirs = next((each for each in sets if all(map(each.faction_named, foreign))), None)
    if theirs is None:
        yield with_our_rules(data)
    elif not (ours and is_theirs(theirs.info.id)):
        yield theirs
    else:
        yield link(theirs, ours) if own in foreign else link(ours, theirs)
        # The list may have been written from the community's Militia, in its names.
        yield theirs


def glossaries(data: Catalogue | None) -> Iterator[Glossary]:
    """That of `data`; by default ours, and then that of each installed set, the newest first."""
    yield with_our_rules(data or bundled_data()).glossary
    for each in () if data else data_sets().installed():
        yield load_data(each.path).glossary


def missing_data(report: Report) -> DataRef | None:
    """The set that the list's allies need, if it is not installed."""
    known = {each.info.id for each in report.catalogue.sources}
    return next((each for each in report.stamped().other_data if each.id not in known), None)


def newer_data(report: Report) -> DataSet | None:
    """The newest set with the list's factions, if the list is on an older installed one."""
    for source in report.sources:
        sets = installed_for(source.info.id)
        hashes = [each.hash for each in sets]
        if source.info.hash in hashes[1:]:
            used = factions_in(report.roster) & source.factions.keys()
            for newer in sets[: hashes.index(source.info.hash)]:
                if used <= load_data(newer.path).factions.keys():
                    return newer
    return None


def _partner_of(data_id: str) -> str:
    table = alliance()
    return {table.army: table.system, table.system: table.army}.get(data_id, "")


def _find(wanted: DataRef, factions: set[str], newest: bool) -> Catalogue:
    sets = installed_for(wanted.id)
    if not newest and (same := next((each for each in sets if each.hash == wanted.hash), None)):
        return load_data(same.path)
    if (is_ours(wanted.id) or not sets) and bundled_data().info.id == wanted.id:
        return bundled_data()
    if not sets:
        raise DataNotInstalled(wanted)
    if len(sets) > 1:
        needed = factions - bundled_data().factions.keys()
        for each in sets:
            if needed <= (catalogue := load_data(each.path)).factions.keys():
                return catalogue
    return load_data(sets[0].path)
