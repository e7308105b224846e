"""Finds the data for a BattleScribe or New Recruit roster, and reads it on that."""

from typing import NamedTuple

from armybuilder.app.data.game_data import DataNotInstalled, bundled_data, installed_for, load_data
from armybuilder.app.data.list_data import given_for, with_our_rules
from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.catalogue.numbers import Number
from armybuilder.engine import Report, evaluate
from armybuilder.files.errors import InputError
from armybuilder.formats.battlescribe.elements import looks_like_roster
from armybuilder.formats.battlescribe.matching import (
    cost_differences,
    has_factions,
    match_roster,
    unmatched_count,
)
from armybuilder.formats.battlescribe.reading import parse_roster
from armybuilder.formats.battlescribe.saved import RosterFile
from armybuilder.formats.size import within_limits
from armybuilder.roster.model import DataRef
from armybuilder.sources.linking.joining import is_ours, is_theirs


class Imported(NamedTuple):
    report: Report
    claimed: Number | None
    notes: tuple[str, ...]
    left_out: tuple[str, ...]
    has_counts: bool


def import_roster(contents: bytes, data: Catalogue | None, newest: bool) -> Imported:
    """On the newest set that has its factions, or else on the one that suits it best."""
    if not looks_like_roster(contents):
        raise InputError("this is neither a list saved by Army Builder nor an exported roster")
    file = parse_roster(contents)
    wanted = DataRef(file.system_id, file.system_name)
    if data and is_ours(data.info.id) and not data.linked and is_theirs(wanted.id):
        if imported := _on_datasheets(file, data):
            return imported
    found = given_for(wanted, data) if data else _installed_set(file, newest)
    if found is None:
        if imported := _on_datasheets(file, bundled_data()):
            return imported
        raise DataNotInstalled(wanted)
    roster, notes = match_roster(file, found)
    report = evaluate(within_limits(roster), with_our_rules(found))
    notes += tuple(map(str, cost_differences(file, report)))
    return Imported(report, file.costs.get(found.points), notes, (), file.has_counts)


def _installed_set(file: RosterFile, newest: bool) -> Catalogue | None:
    unmatched: dict[Catalogue, int] = {}
    for each in installed_for(file.system_id):
        catalogue = load_data(each.path)
        if newest and has_factions(file, catalogue):
            return catalogue
        unmatched[catalogue] = unmatched_count(file, catalogue)
        if not unmatched[catalogue]:
            break
    return min(unmatched, key=unmatched.__getitem__, default=None)


def _on_datasheets(file: RosterFile, ours: Catalogue) -> Imported | None:
    """A Militia player needs no download: the file's names are enough to go by."""
    from armybuilder.formats.bridge.lists import convert
    from armybuilder.formats.bridge.stand_in import as_written, has_militia_army

    if not has_militia_army(file):
        return None
    written = as_written(file)
    conversion = convert(written.roster, written.catalogue, ours)
    claimed = file.costs.get(written.catalogue.points)
    notes = (*file.notes, *(change.as_read() for change in conversion.prices))
    report = evaluate(within_limits(conversion.roster), ours)
    return Imported(report, claimed, notes, conversion.left_out, file.has_counts)
