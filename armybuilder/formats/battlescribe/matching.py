"""Joins a roster file to game data. Only structure, ids, numbers and the player's words count."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

from armybuilder.catalogue.catalogue import Catalogue, Faction
from armybuilder.catalogue.definitions import Container, ForceEntry, Option
from armybuilder.catalogue.numbers import Number, show_number
from armybuilder.engine import Report
from armybuilder.engine.queries import top_of
from armybuilder.formats.battlescribe.ids import ID_SEPARATOR, key_keeping
from armybuilder.formats.battlescribe.saved import RosterFile, SavedForce, SavedSelection
from armybuilder.roster.model import Attachment, DataRef, Force, Roster, Selection
from armybuilder.sources.community.written import OptionIds, option_ids

# Other programs add costs up in floating point.
_DECIMALS_COMPARED = 4


class Matched(NamedTuple):
    roster: Roster
    notes: tuple[str, ...]  # For the player: what could not be taken as it was written.


@dataclass(frozen=True, slots=True)
class CostDifference:
    name: str
    claimed: Number
    computed: Number

    def __str__(self) -> str:
        claimed, computed = show_number(self.claimed), show_number(self.computed)
        return f"The file says {claimed} {self.name}, but the list comes to {computed}."


def match_roster(file: RosterFile, catalogue: Catalogue) -> Matched:
    """What the data lacks is kept with its name and price, and the Report flags it."""
    matcher = _Matcher(catalogue)
    roster = Roster(
        file.name,
        DataRef.of(catalogue.info),
        tuple(sorted(_limits(file, catalogue))),
        matcher.forces(file.forces),
        file.note,
    )
    return Matched(roster, tuple(dict.fromkeys((*file.notes, *matcher.notes))))


def unmatched_count(file: RosterFile, catalogue: Catalogue) -> int:
    """How many forces and selections the data has no id for: lowest on the data that suits best."""
    matcher = _Matcher(catalogue)
    matcher.forces(file.forces)
    return matcher.unmatched


def has_factions(file: RosterFile, catalogue: Catalogue) -> bool:
    matcher, forces = _Matcher(catalogue), list(file.forces)
    for force in forces:
        forces += force.forces
    return all(map(matcher.faction, forces))


def cost_differences(file: RosterFile, report: Report) -> tuple[CostDifference, ...]:
    """The file's totals that the list does not come to."""
    return tuple(
        CostDifference(cost_type.name.strip(), claimed, computed)
        for cost_type in report.catalogue.cost_types.values()
        if (claimed := file.costs.get(cost_type.id)) is not None
        if round(
            claimed - (computed := top_of(report).cost(cost_type.id)),
            _DECIMALS_COMPARED,
        )
    )


def _limits(file: RosterFile, catalogue: Catalogue) -> Iterator[tuple[str, Number]]:
    for cost_id, limit in file.limits.items():
        # A default of 0 means "ask the player", and New Recruit saves it if nobody answers.
        cost_type = catalogue.cost_types.get(cost_id)
        if limit > 0 or (limit == 0 and cost_type and cost_type.default_limit != 0):
            yield cost_id, limit


def _folded(name: str) -> str:
    return " ".join(name.casefold().split())


def _last_id(path: str) -> str:
    return path.rpartition(ID_SEPARATOR)[2]


class _Place(NamedTuple):
    option: Option
    ids: OptionIds

    def likeness(self, saved: SavedSelection) -> tuple[bool, bool, bool, int]:
        entry_id, group_id, _ = self.ids
        shared = set(entry_id.split(ID_SEPARATOR)) & set(saved.entry_id.split(ID_SEPARATOR))
        return (
            entry_id == saved.entry_id,
            group_id == saved.group_id,
            _last_id(group_id) == _last_id(saved.group_id),
            len(shared),
        )


class _Offered:
    """The options of one parent, by id and by name."""

    def __init__(self, parent: Container, links: tuple[str, ...]) -> None:
        self.by_id: dict[str, list[_Place]] = defaultdict(list)
        self.by_name: dict[str, list[_Place]] = defaultdict(list)
        for option in parent.options.values():
            place = _Place(option, option_ids(links, parent, option))
            for entry_id in option.entry.ids:
                self.by_id[entry_id].append(place)
            if name := _folded(option.entry.written_name or option.entry.name):
                self.by_name[name].append(place)


class _Matcher:
    def __init__(self, catalogue: Catalogue) -> None:
        self.notes: list[str] = []
        self.unmatched = 0
        self._catalogue = catalogue
        self._ids = count(1)
        self._offered: dict[tuple[Container, tuple[str, ...]], _Offered] = {}
        self._ids_by_saved_id: dict[str, int] = {}
        self._associations: dict[int, tuple[tuple[str, str], ...]] = {}

    def forces(self, saved: Sequence[SavedForce]) -> tuple[Force, ...]:
        forces = tuple(self._force(force, None) for force in saved)
        return tuple(map(self._associated_force, forces)) if self._associations else forces

    def _force(self, saved: SavedForce, outer: ForceEntry | None) -> Force:
        faction = self.faction(saved)
        entry = self._force_entry(saved, faction, outer) if faction else None
        self.unmatched += entry is None
        return Force(
            id=next(self._ids),
            key=entry.id if entry else saved.entry_id,
            faction=faction.id if faction else saved.catalogue_id,
            selections=tuple(self._selection(root, faction, ()) for root in saved.selections),
            forces=tuple(self._force(child, entry) for child in saved.forces),
            custom_name=saved.custom_name,
            note=saved.note,
            name=saved.name,
            faction_name=saved.catalogue_name,
            slot_notes=saved.slot_notes,
        )

    def faction(self, saved: SavedForce) -> Faction | None:
        factions = self._catalogue.factions
        if found := factions.get(saved.catalogue_id):
            return found
        name = _folded(saved.catalogue_name)
        found = next((f for f in factions.values() if name and _folded(f.name) == name), None)
        if found:
            self._matched_by_name(saved.catalogue_name)
        return found

    def _force_entry(
        self, saved: SavedForce, faction: Faction, outer: ForceEntry | None
    ) -> ForceEntry | None:
        siblings = outer.forces if outer else faction.forces
        *links, target = saved.entry_id.split(ID_SEPARATOR)
        linked = (e for e in siblings if e.id in links and e.target_id == target)
        if found := next(linked, None) or faction.force(target, outer):
            return found
        name = _folded(saved.name)
        named = (each for each in siblings if _folded(each.written_name or each.name) == name)
        found = next(named, None) if name else None
        if found:
            self._matched_by_name(saved.name)
        return found

    def _selection(
        self, saved: SavedSelection, parent: Container | None, links: tuple[str, ...]
    ) -> Selection:
        place = self._place(saved, parent, links) if parent else None
        self.unmatched += place is None
        entry, links = (place.option.entry, place.ids.prefix) if place else (None, links)
        moved = entry and isinstance(parent, Faction) and saved.primary != entry.primary
        number = next(self._ids)
        self._ids_by_saved_id.setdefault(saved.id, number)
        if saved.associations:
            self._associations[number] = saved.associations
        return Selection(
            id=number,
            key=place.option.key if place else key_keeping(saved.entry_id, saved.group_id),
            amount=saved.amount,
            children=tuple(self._selection(child, entry, links) for child in saved.children),
            custom_name=saved.custom_name,
            note=saved.note,
            name=saved.name,
            price=saved.costs.get(self._catalogue.points, 0),
            primary=saved.primary if moved else "",
        )

    def _place(
        self, saved: SavedSelection, parent: Container, links: tuple[str, ...]
    ) -> _Place | None:
        if (offered := self._offered.get((parent, links))) is None:
            offered = self._offered[parent, links] = _Offered(parent, links)
        places = offered.by_id.get(_last_id(saved.entry_id))
        if not places and (places := offered.by_name.get(_folded(saved.name))):
            self._matched_by_name(saved.name)
        return max(places or (), key=lambda place: place.likeness(saved), default=None)

    def _matched_by_name(self, name: str) -> None:
        self.unmatched += 1
        self.notes.append(f"{name.strip()} has another id in this data, and was matched by name.")

    def _associated_force(self, force: Force) -> Force:
        return replace(
            force,
            selections=tuple(map(self._associated, force.selections)),
            forces=tuple(map(self._associated_force, force.forces)),
        )

    def _associated(self, selection: Selection) -> Selection:
        """Once every selection has its id, since one may point ahead."""
        return replace(
            selection,
            children=tuple(map(self._associated, selection.children)),
            attachments=tuple(
                Attachment(association, self._ids_by_saved_id[to])
                for association, to in self._associations.get(selection.id, ())
                if to in self._ids_by_saved_id
            ),
        )
