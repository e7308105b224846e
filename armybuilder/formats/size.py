"""The largest list that is read, and so the largest that may be made or saved."""

from armybuilder.files import limits
from armybuilder.files.errors import InputError
from armybuilder.roster.model import Roster
from armybuilder.roster.tree import all_forces, stored_selections

TOO_MANY_FORCES = f"the list holds more than {limits.MAX_FORCES} detachments"
TOO_MANY_SELECTIONS = f"the list holds more than {limits.MAX_SELECTIONS:,} selections"


def excess(roster: Roster) -> str:
    """What it has too much of, or nothing."""
    forces = sum(1 for _ in all_forces(roster))
    if forces > limits.MAX_FORCES:
        return TOO_MANY_FORCES
    if forces + sum(1 for _ in stored_selections(roster)) > limits.MAX_SELECTIONS:
        return TOO_MANY_SELECTIONS
    return ""


def within_limits(roster: Roster) -> Roster:
    if cause := excess(roster):
        raise InputError(cause)
    return roster
