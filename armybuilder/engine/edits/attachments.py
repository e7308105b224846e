"""Attaching one selection to another."""

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.engine.core.associations import ties_of
from armybuilder.engine.edits.automatic import keep_automatic_limits
from armybuilder.engine.report import evaluate
from armybuilder.roster.model import Attachment, Roster
from armybuilder.roster.tree import with_attachments


def set_attached(
    roster: Roster, catalogue: Catalogue, source_id: int, key: str, partner_id: int, attached: bool
) -> Roster:
    """Where only one partner is allowed, a new one takes the place of the old."""
    source = evaluate(roster, catalogue).tree.by_id[source_id]
    tie = next(tie for tie in ties_of([source]) if tie.association.id == key)
    # Partners that were filled in by default are stored too, so that they stay.
    partners = [n.selection.id for n in (*tie.targets, *tie.strays) if n.id != partner_id]
    if attached:
        partners = [partner_id] if tie.most == 1 else [*partners, partner_id]
    others = (old for old in source.selection.attachments if old.key != key)
    attachments = (*others, *(Attachment(key, partner) for partner in partners))
    return keep_automatic_limits(with_attachments(roster, source_id, attachments), catalogue)
