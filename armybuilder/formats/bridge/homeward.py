"""A list that has the community's Militia, with ours in their place."""

from dataclasses import replace

from armybuilder.catalogue.catalogue import Catalogue, Faction
from armybuilder.engine import Report, evaluate
from armybuilder.roster.tree import factions_in
from armybuilder.sources.linking.joining import is_ours, is_theirs, link


def has_their_militia(report: Report) -> bool:
    if not any(is_theirs(source.info.id) for source in report.sources):
        return False
    from armybuilder.formats.bridge.table import is_militia

    factions = filter(None, map(report.catalogue.factions.get, factions_in(report.roster)))
    return any(faction.has_roster_ids and is_militia(faction) for faction in factions)


def home_for(report: Report, ours: Catalogue) -> tuple[Catalogue, Faction | None]:
    """The data for such a list, and our Militia in it. Allies stay on the data that they are on."""
    theirs = next(source for source in report.sources if is_theirs(source.info.id))
    militia = next(iter(ours.factions.values()))
    own = report.forces[0]
    if own.faction and own.faction != militia.name:
        target = link(theirs, ours)
    else:
        allies = factions_in(report.roster) & theirs.factions.keys() - {own.faction_id}
        target = link(ours, theirs) if allies else ours
    return target, target.factions.get(militia.id)


def brought_home(report: Report) -> tuple[Report, tuple[str, ...]] | None:
    """On the datasheets that its data is linked with, and what that leaves out."""
    ours = next((each for each in report.catalogue.sources if is_ours(each.info.id)), None)
    if ours is None or not has_their_militia(report):
        return None
    from armybuilder.formats.bridge.lists import convert

    target, militia = home_for(report, ours)
    conversion = convert(replace(report.roster, bench=()), report.catalogue, target, militia)
    return evaluate(conversion.roster, target), conversion.left_out
