"""What was taken: a frozen tree with stable ids."""

from armybuilder.roster.model import DataRef, Force, Roster, Selection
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
)

__all__ = [
    "DataRef",
    "Force",
    "Roster",
    "Selection",
    "all_forces",
    "all_selections",
    "change_force",
    "change_selection",
    "find_force",
    "find_selection",
    "fresh_ids",
    "renumbered",
    "renumbered_force",
]
