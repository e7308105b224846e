"""Matches the outer lines of a text list to factions and forces."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import TypeVar

from armybuilder.catalogue.catalogue import Catalogue, Faction
from armybuilder.catalogue.definitions import ForceEntry
from armybuilder.engine import edits, evaluate
from armybuilder.files import limits
from armybuilder.files.errors import Remedy, did_you_mean
from armybuilder.formats.size import TOO_MANY_FORCES
from armybuilder.formats.text.menu import names_of
from armybuilder.formats.text.outline import FACTION, Line, note_in, only
from armybuilder.formats.text.phrases import fold, phrases
from armybuilder.roster.model import Force

_Named = TypeVar("_Named", ForceEntry, Faction)


@dataclass(eq=False)
class Plan:
    """A force, with the lines of its units still to be read."""

    id: int
    entry: ForceEntry
    faction: Faction
    custom_name: str = ""
    note: str = ""
    lines: list[Line] = field(default_factory=list)
    forces: list["Plan"] = field(default_factory=list)

    def walk(self) -> Iterator["Plan"]:
        yield self
        for child in self.forces:
            yield from child.walk()

    def empty_force(self) -> Force:
        children = tuple(child.empty_force() for child in self.forces)
        return Force(
            self.id, self.entry.id, self.faction.id, (), children, self.custom_name, self.note
        )


def army_of(catalogue: Catalogue, faction: Faction) -> ForceEntry | None:
    """The force that a new list starts with, which has no line of its own."""
    offers = evaluate(edits.empty_roster(catalogue, ""), catalogue).top_offers(faction.id)
    key = next((offer.key for offer in offers if not offer.hidden), None)
    entry = faction.force(key, None) if key else None
    return entry if entry and entry.is_army else None


def faction_named(name: str, catalogue: Catalogue) -> Faction | None:
    factions = sorted(catalogue.factions.values(), key=lambda faction: not faction.playable)
    return _named(fold(name), "", factions)


def faction_of(line: Line, catalogue: Catalogue) -> Faction:
    if faction := faction_named(line.value, catalogue):
        return faction
    advice = did_you_mean(line.value, [faction.name for faction in catalogue.factions.values()])
    cause = f'"{catalogue.info.name}" has no faction called "{line.value[:80]}"'
    error = line.fault(cause + (advice or "; its data may need to be added"))
    error.remedy = None if advice else Remedy.ADD_DATA
    raise error


def likeliest_faction(lines: list[Line], catalogue: Catalogue) -> Faction:
    """For a list with no Faction line: the one that has most of its units."""
    factions = [f for f in catalogue.factions.values() if f.playable]
    factions = factions or list(catalogue.factions.values())
    units = [unit for line in lines for unit in line.children if not unit.key]
    wanted = [{phrase.name for phrase in phrases(unit.text)} for unit in units]
    words = {word for names in wanted for name in names for word in name.split()}
    # Opening a faction is slow, so those that the text hints at are tried first.
    factions.sort(key=lambda faction: words.isdisjoint(fold(faction.name).split()))
    best, most = factions[0], -1
    for faction in factions if len(factions) > 1 else ():
        names = {name for option in faction.options.values() for name in names_of(option.entry)}
        if (known := sum(not names.isdisjoint(each) for each in wanted)) > most:
            best, most = faction, known
        if known == len(wanted):
            break
    return best


def qualifier_of(entry: ForceEntry, siblings: Sequence[ForceEntry]) -> str:
    same = [each.id for each in siblings if fold(each.name) == fold(entry.name)]
    return f"option {same.index(entry.id) + 1}" if entry.id in same[1:] else ""


class Planner:
    def __init__(self, catalogue: Catalogue, faction: Faction) -> None:
        self._catalogue = catalogue
        self._faction = faction
        self._ids = count(1)

    def plan(self, lines: list[Line]) -> tuple[list[Plan], list[Line]]:
        """The list's top forces, and the top-level lines that name no force."""
        entry = army_of(self._catalogue, self._faction)
        army = Plan(next(self._ids), entry, self._faction) if entry else None
        tops, others = [], []
        for line in lines:
            if army and (inner := self._force(line, army)):
                army.forces.append(inner)
            elif top := self._force(line, None):
                tops.append(top)
            else:
                others.append(line)
        return ([army, *tops] if army and (army.forces or not tops) else tops), others

    def _force(self, line: Line, parent: Plan | None) -> Plan | None:
        named, below = only(line.children, FACTION)
        faction = parent.faction if parent else self._faction
        faction = faction_of(named, self._catalogue) if named else faction
        outer = parent and (faction.force(parent.entry.id, None) if named else parent.entry)
        offered = (outer or parent.entry).forces if parent else faction.forces
        for phrase in phrases(line.text) if offered else ():
            if entry := _named(phrase.name, phrase.qualifier, offered):
                if phrase.amount != 1:
                    raise line.fault("a detachment has no count; write each one out")
                if (force_id := next(self._ids)) > limits.MAX_FORCES:
                    raise line.fault(TOO_MANY_FORCES)
                note, below = note_in(below)
                plan = Plan(force_id, entry, faction, phrase.custom_name, note)
                for inner in below:
                    if child := self._force(inner, plan):
                        plan.forces.append(child)
                    else:
                        plan.lines.append(inner)
                return plan
        return None


def _named(name: str, qualifier: str, offered: Sequence[_Named]) -> _Named | None:
    """ "Tactical Support" also finds "Auxiliary - Tactical Support"."""
    same = [each for each in offered if name == fold(each.name)]
    same = same or [each for each in offered if name in names_of(each)]
    same = same or [each for each in offered if fold(each.name).endswith(f" - {name}")]
    numbered = enumerate(same, 1)
    return next((each for n, each in numbered if qualifier in ("", f"option {n}")), None)
