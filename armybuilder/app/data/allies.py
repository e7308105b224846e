"""The factions that a player chooses from, and adding one to a list as allies."""

from typing import NamedTuple

from armybuilder.catalogue.catalogue import Catalogue, Faction
from armybuilder.engine import DetachmentOffer, edits
from armybuilder.roster.model import Roster
from armybuilder.sources.linking.joining import fitted, is_ours, is_theirs
from armybuilder.sources.linking.theirs import group_of


class FactionGroup(NamedTuple):
    heading: str
    factions: tuple[Faction, ...]


def faction_groups(catalogue: Catalogue) -> list[FactionGroup]:
    """Those that can be played, each group in the data's own order."""
    playable = [faction for faction in catalogue.factions.values() if faction.playable]
    if not (is_ours(catalogue.info.id) or is_theirs(catalogue.info.id)):
        return [FactionGroup(catalogue.info.name, tuple(playable))]
    groups: dict[tuple[int, str], list[Faction]] = {}
    for faction in sorted(playable, key=lambda faction: faction.has_roster_ids):
        groups.setdefault(group_of(faction), []).append(faction)
    return [FactionGroup(key[1], tuple(groups[key])) for key in sorted(groups)]


def ways_to_join(roster: Roster, catalogue: Catalogue, faction_id: str) -> list[DetachmentOffer]:
    """`catalogue` is the list's own, or that from `for_allies`."""
    offers = edits.offers_to_join(fitted(roster, catalogue), catalogue, faction_id)
    return sorted(offers, key=lambda offer: offer.name)


def with_allies(roster: Roster, catalogue: Catalogue, offer: DetachmentOffer) -> Roster:
    """The new detachment has the list's `next_id`."""
    return edits.add_detachment(fitted(roster, catalogue), catalogue, offer.key, offer.faction_id)
