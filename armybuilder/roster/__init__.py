"""What was taken: a frozen tree with stable ids."""

from armybuilder.roster.model import Attachment, DataRef, Force, Roster, Selection, SlotNote
from armybuilder.roster.tree import (
    all_forces,
    all_selections,
    change_force,
    change_selection,
    find_force,
    find_selection,
    fresh_ids,
    renumbered,
    renumbered_force,
    with_attachments,
    without_loose_attachments,
)

__all__ = [
    "Attachment",
    "DataRef",
    "Force",
    "Roster",
    "Selection",
    "SlotNote",
    "all_forces",
    "all_selections",
    "change_force",
    "change_selection",
    "find_force",
    "find_selection",
    "fresh_ids",
    "renumbered",
    "renumbered_force",
    "with_attachments",
    "without_loose_attachments",
]
