"""A whole set of game data."""

import datetime
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from msgspec import Struct, field

from armybuilder.catalogue.definitions import Container, Definition, ForceEntry
from armybuilder.catalogue.effects import NO_EFFECTS, Effects
from armybuilder.catalogue.english import folded
from armybuilder.catalogue.event import Sort
from armybuilder.catalogue.glossary import Glossary
from armybuilder.catalogue.info import Rule
from armybuilder.catalogue.numbers import Number
from armybuilder.catalogue.wording import AS_WRITTEN, Wording

POINTS = "points"  # The one cost type of datasheets.


class HouseRule(Struct, frozen=True):
    """A datasheet of the player's that differs from the bundled one."""

    name: str  # Of its unit, or else of its file.
    unit_id: str = ""  # Empty if it may bear on any list.


class DataInfo(Struct, frozen=True):
    id: str  # The game system; a list opens on any set with the same one.
    name: str
    hash: str
    version: str = ""
    credit: str = ""  # Where the figures come from, in a sentence.
    community: bool = False
    notes: tuple[str, ...] = ()  # What holds for every army, such as where allies come from.
    date: datetime.date | None = None  # Of the army list, or of a set's newest file.
    house_rules: tuple[HouseRule, ...] = ()


class CostType(Struct, frozen=True):
    id: str
    name: str
    hidden: bool = False
    default_limit: Number | None = None
    effects: Effects = NO_EFFECTS  # They can hide or show it.


class Faction(Container, frozen=True, kw_only=True):
    """What a force is built from. Its members are the root entries."""

    playable: bool = True
    # What its source does differently from others, so that nothing asks which source that is.
    mends_lists: bool = False  # Its limits may add and remove selections by themselves.
    hides_options: bool = False  # It hides what may not be taken, rather than locking it.
    has_roster_ids: bool = False  # BattleScribe and New Recruit know its entries by these ids.
    wording: Wording = AS_WRITTEN
    # A better line for one of its rules than its own data gives; empty if there is none.
    summary_for: Callable[[Rule], str] | None = None
    categories_by_id: Mapping[str, Definition] = field(default_factory=dict)
    make_forces: Callable[[], Sequence[ForceEntry]] = tuple
    revision: str = ""
    make_publications: Callable[[], Mapping[str, str]] = dict
    # Faults in files that were only read once the faction was used.
    make_damage: Callable[[], Sequence[str]] = tuple
    # The names of the libraries that it needs and the data lacks, each with whether that library
    # supplies root entries, among which may be some that every army must take.
    make_missing: Callable[[], Mapping[str, bool]] = dict

    @cached_property
    def missing(self) -> Mapping[str, bool]:
        return self.make_missing()

    @cached_property
    def publications(self) -> Mapping[str, str]:
        """Names by id."""
        return self.make_publications()

    @cached_property
    def forces(self) -> Sequence[ForceEntry]:
        return self.make_forces()

    def force(self, key: str, parent: ForceEntry | None) -> ForceEntry | None:
        """Prefers a child of `parent`, but finds a force wherever it is defined."""
        if parent and parent not in self.forces and parent not in self._own_forces:
            # An ally's detachment under another faction's chart obeys the ally's rules.
            parent = next((own for own in self._own_forces if own.id == parent.id), parent)
        siblings = parent.forces if parent else self.forces
        return next((entry for entry in siblings if entry.id == key), None) or next(
            (
                entry
                for entry in _all_forces([*siblings, *self.forces])
                if key in entry.ids or key in entry.former_ids
            ),
            None,
        )

    @cached_property
    def _own_forces(self) -> dict[ForceEntry, None]:
        return dict.fromkeys(_all_forces(self.forces))


def _all_forces(entries: Sequence[ForceEntry]) -> Iterator[ForceEntry]:
    """The shallowest first, and each once: links may lead round in a circle."""
    waiting, seen = list(entries), set()
    for entry in waiting:
        if entry not in seen:
            seen.add(entry)
            yield entry
            waiting += entry.forces


class Catalogue(Struct, frozen=True, eq=False, kw_only=True, dict=True, weakref=True):
    info: DataInfo
    cost_types: Mapping[str, CostType]
    points: str  # The id of the cost type that "points" and "the limit" mean.
    factions: Mapping[str, Faction]
    name_of: Callable[[str], str]  # A tag's name, for messages; empty if it has none.
    make_glossary: Callable[[], Glossary]
    warnings: Sequence[str] = ()  # Faults in the data that were survived.
    # What an event may name, of data that is too large to find that out by walking it.
    make_names: Callable[[], Iterable[tuple[str, Sort]]] | None = None
    linked: tuple["Catalogue", ...] = ()  # Those that it was made of, the army's own first.

    @property
    def sources(self) -> tuple["Catalogue", ...]:
        return self.linked or (self,)

    def source_of(self, faction_id: str) -> "Catalogue | None":
        return next((each for each in self.sources if faction_id in each.factions), None)

    def faction_named(self, name: str) -> Faction | None:
        """ "Dark Angels" also finds "I - Dark Angels". One that can be played comes first."""
        wanted = folded(name)
        factions = sorted(self.factions.values(), key=lambda faction: not faction.playable)
        exact = (each for each in factions if folded(each.name) == wanted)
        ending = (each for each in factions if folded(each.name.partition(" - ")[2]) == wanted)
        return (next(exact, None) or next(ending, None)) if wanted else None

    @cached_property
    def glossary(self) -> Glossary:
        return self.make_glossary()
