"""What the Add pane offers, which is that of the selected faction."""

from armybuilder.app.data.allies import ways_to_join
from armybuilder.app.data.list_data import takes_allies
from armybuilder.app.editing.cursor import Cursor
from armybuilder.engine import DetachmentOffer, DetachmentView


def offering_force(cursor: Cursor) -> DetachmentView | None:
    """The first detachment of the selected faction, whose offers stand for the rest."""
    forces, faction_id = cursor.report.detachments or cursor.report.forces, cursor.faction_id
    same = (force for force in forces if force.faction_id == faction_id)
    return next(same, None) or next(iter(forces), None)


def hides_options(cursor: Cursor) -> bool:
    faction = cursor.report.catalogue.factions.get(cursor.faction_id)
    return bool(faction and faction.hides_options)


def detachment_offers(cursor: Cursor) -> list[DetachmentOffer]:
    """In a Heresy list, those of the selected side only: each has officers of its own."""
    report = cursor.report
    offers = list(report.detachment_offers)
    if (faction := report.catalogue.factions.get(cursor.faction_id)) is None:
        return offers
    if not takes_allies(report.catalogue):
        return [*offers, *(report.top_offers(faction.id) if faction.has_roster_ids else ())]
    # A faction with two frames offers the same twice; the selected frame's come first.
    home = cursor.force and cursor.force.parent_id
    offers.sort(key=lambda offer: offer.parent_id != home)
    own = [offer for offer in offers if offer.faction_id == faction.id and not offer.joins]
    joining = ways_to_join(report.roster, report.catalogue, faction.id)
    by_name: dict[str, DetachmentOffer] = {}
    for offer in sorted([*own, *joining], key=lambda offer: offer.hidden):
        by_name.setdefault(offer.name, offer)
    return list(by_name.values())
