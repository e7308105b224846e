"""The records of a list.

Ids, and the names and prices last seen in the data, are left out of comparisons: two lists are
equal when the player has made the same choices.
"""

from dataclasses import dataclass, field

from armybuilder.catalogue.catalogue import DataInfo
from armybuilder.catalogue.event import Event
from armybuilder.catalogue.numbers import Number

# Attachments that any unit may have, whatever associations its data defines.
RIDES_IN = "@rides-in"  # From a passenger to its transport.
JOINS = "@joins"  # From a leader to the unit that it joins.
# Starts the key of a line of text that was not understood. No data has such an id.
UNREAD = "?"


@dataclass(frozen=True, slots=True)
class Attachment:
    """Points a selection at another, as when a leader joins a unit."""

    key: str  # Of the association, or RIDES_IN or JOINS.
    to: int = field(compare=False)


@dataclass(frozen=True, slots=True)
class SlotNote:
    category: str
    custom_name: str = ""
    note: str = ""


@dataclass(frozen=True, slots=True)
class Selection:
    """A stack of `amount` alike for each one of its parent."""

    id: int = field(compare=False)
    key: str  # Of its option among the parent's.
    amount: int = 1
    children: tuple["Selection", ...] = ()
    custom_name: str = ""
    note: str = ""
    favoured: bool = False  # An effect on one model falls on a model of this stack.
    name: str = field(default="", compare=False)
    price: Number | None = field(default=None, compare=False)  # Of one, without its children.
    attachments: tuple[Attachment, ...] = ()
    # The slot that a file put it in, which settles rules that could go either way.
    primary: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class Force:
    id: int = field(compare=False)
    key: str
    faction: str
    selections: tuple[Selection, ...] = ()
    forces: tuple["Force", ...] = ()
    custom_name: str = ""
    note: str = ""
    name: str = field(default="", compare=False)
    faction_name: str = field(default="", compare=False)
    slot_notes: tuple[SlotNote, ...] = ()


@dataclass(frozen=True, slots=True)
class Benched:
    """A unit that is kept with its options, outside the army's points and limits."""

    unit: Selection
    faction: str
    faction_name: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class DataRef:
    """A set of data that a list was last saved with."""

    id: str
    name: str = field(default="", compare=False)
    hash: str = field(default="", compare=False)
    version: str = field(default="", compare=False)

    @classmethod
    def of(cls, info: DataInfo) -> "DataRef":
        return cls(info.id, info.name, info.hash, info.version)


@dataclass(frozen=True, slots=True)
class Roster:
    name: str
    data: DataRef  # That of its own army.
    limits: tuple[tuple[str, Number], ...] = ()  # Cost type id and limit, where there is one.
    forces: tuple[Force, ...] = ()
    note: str = ""
    other_data: tuple[DataRef, ...] = ()  # That of its allies. Saving keeps it up to date.
    player: str = ""
    event: Event | None = None  # Whose rules it is held to. Lists store its text.
    bench: tuple[Benched, ...] = ()
    # The engine's Report of this very list. No copy inherits it, so it cannot go stale.
    evaluation: object = field(default=None, init=False, compare=False, repr=False)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Roster):
            return NotImplemented
        return self is other or (
            self._choices() == other._choices()
            and self._attached_places() == other._attached_places()
        )

    @property
    def all_data(self) -> tuple[DataRef, ...]:
        return (self.data, *self.other_data)

    def _choices(self) -> tuple[object, ...]:
        about = (self.name, self.note, self.player, self.event)
        return (*about, self.data, self.limits, self.forces, self.bench)

    def _attached_places(self) -> list[int | None]:
        """Where in the list each attachment leads, since ids are not compared."""
        forces = list(self.forces)
        for force in forces:
            forces += force.forces
        selections = [selection for force in forces for selection in force.selections]
        selections += [benched.unit for benched in self.bench]
        for selection in selections:
            selections += selection.children
        places = {selection.id: place for place, selection in enumerate(selections)}
        return [places.get(each.to) for source in selections for each in source.attachments]

    def limit(self, cost_type: str) -> Number | None:
        return next((value for limited, value in self.limits if limited == cost_type), None)
