"""Putting a unit aboard a transport, or a leader with a unit."""

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.engine.report import evaluate
from armybuilder.roster.model import JOINS, RIDES_IN, Attachment, Roster
from armybuilder.roster.tree import find_selection, with_attachments


def set_partner(
    roster: Roster, catalogue: Catalogue, unit_id: int, key: str, partner_id: int | None
) -> Roster:
    """`key` is RIDES_IN or JOINS. A lone leader does only one, as it rides with its unit."""
    report = evaluate(roster, catalogue)
    unit, partner = report.unit(unit_id), report.unit(partner_id or unit_id)
    assert unit and partner
    if partner is unit:
        return _tied(roster, unit_id, key, None)
    if report.seating.joins_whole(unit):
        roster = _tied(roster, unit_id, JOINS if key == RIDES_IN else RIDES_IN, None)
    if report.seating.partner(partner, key) is unit:
        roster = _tied(roster, partner.id, key, None)
    return _tied(roster, unit_id, key, partner.id)


def _tied(roster: Roster, unit_id: int, key: str, partner_id: int | None) -> Roster:
    unit = find_selection(roster, unit_id)
    assert unit
    kept = tuple(each for each in unit.attachments if each.key != key)
    new = () if partner_id is None else (Attachment(key, partner_id),)
    return with_attachments(roster, unit_id, kept + new)
