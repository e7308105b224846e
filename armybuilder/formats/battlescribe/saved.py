"""What a roster file says, before it is matched to any game data."""

from collections.abc import Mapping
from dataclasses import dataclass

from armybuilder.catalogue.numbers import Number
from armybuilder.roster.model import SlotNote


@dataclass(frozen=True, slots=True)
class SavedSelection:
    """A stack of `amount` alike for each one of its parent."""

    id: str
    name: str
    entry_id: str
    group_id: str
    group_name: str  # Only New Recruit writes it.
    type: str
    amount: int
    costs: Mapping[str, Number]  # Of one, without its children.
    custom_name: str
    note: str
    primary: str  # The category whose slot it was in.
    associations: tuple[tuple[str, str], ...]  # The association's id and the selection's.
    children: tuple["SavedSelection", ...]


@dataclass(frozen=True, slots=True)
class SavedForce:
    name: str
    entry_id: str
    catalogue_id: str
    catalogue_name: str
    custom_name: str
    note: str
    slot_notes: tuple[SlotNote, ...]
    selections: tuple[SavedSelection, ...]
    forces: tuple["SavedForce", ...]


@dataclass(frozen=True, slots=True)
class RosterFile:
    name: str
    note: str
    system_id: str
    system_name: str
    costs: Mapping[str, Number]  # The totals that the file claims, by cost type id.
    limits: Mapping[str, Number]
    forces: tuple[SavedForce, ...]
    has_counts: bool
    notes: tuple[str, ...]  # For the player: what could not be taken as it was written.
