"""Detachments as the text names them, put inside whichever force the data has them in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count

from armybuilder.catalogue.catalogue import Catalogue, Faction
from armybuilder.catalogue.definitions import ForceEntry
from armybuilder.catalogue.numbers import Number
from armybuilder.engine import edits, evaluate
from armybuilder.files import limits
from armybuilder.formats.size import TOO_MANY_FORCES
from armybuilder.formats.text.items import Item, items_of
from armybuilder.formats.text.lines import Line
from armybuilder.formats.text.names import Fit, Names, fold, words_of
from armybuilder.formats.text.vocabulary import Offer, names_of
from armybuilder.roster.model import Force, SlotNote

_DETACHMENT = words_of("detachment")


@dataclass(eq=False)
class Root:
    """A unit or a setting, with the lines that are still to be read beneath it."""

    line: Line
    faction: Faction
    offers: list[Offer]  # None if it was not understood.
    fit: Fit = Fit.EXACT
    role: str = ""
    lines: list[Line] = field(default_factory=list)

    @property
    def is_setting(self) -> bool:
        return bool(self.offers) and self.offers[0].option.entry.setting

    @property
    def price(self) -> Number | None:
        return items_of(self.line, lambda _: False)[0].price


@dataclass(eq=False)
class Plan:
    id: int
    entry: ForceEntry
    faction: Faction
    line: Line | None = None  # None if the text only implies it.
    custom_name: str = ""
    notes: list[str] = field(default_factory=list)
    slot_notes: list[SlotNote] = field(default_factory=list)
    roots: list[Root] = field(default_factory=list)
    forces: list["Plan"] = field(default_factory=list)

    def walk(self) -> Iterator["Plan"]:
        yield self
        for child in self.forces:
            yield from child.walk()

    def empty_force(self) -> Force:
        return Force(
            self.id,
            self.entry.id,
            self.faction.id,
            forces=tuple(child.empty_force() for child in self.forces),
            custom_name=self.custom_name,
            note="\n".join(self.notes),
            name=self.entry.name,
            faction_name=self.faction.name,
            slot_notes=tuple(self.slot_notes),
        )


def army_of(catalogue: Catalogue, faction: Faction) -> ForceEntry | None:
    """The force that a new list starts with, which has no line of its own."""
    offers = evaluate(edits.empty_roster(catalogue, ""), catalogue).top_offers(faction.id)
    key = next((offer.key for offer in offers if not offer.hidden), None)
    entry = faction.force(key, None) if key else None
    return entry if entry and entry.is_army else None


def qualifier_of(entry: ForceEntry, siblings: Sequence[ForceEntry]) -> str:
    namesakes = [each for each in siblings if fold(each.name) == fold(entry.name)]
    if [each for each in namesakes if each.is_army] == [entry]:
        return ""  # A bare name is read as the army's chart.
    same = [each.id for each in namesakes]
    return f"option {same.index(entry.id) + 1}" if entry.id in same[1:] else ""


class Planner:
    def __init__(self, catalogue: Catalogue, faction: Faction) -> None:
        self.faction = faction
        self.tops: list[Plan] = []
        self._army = army_of(catalogue, faction)
        self._ids = count(1)
        self._open: list[Plan] = []
        self._names: dict[Faction, Names[ForceEntry]] = {}

    def names(self, faction: Faction) -> Names[ForceEntry]:
        """Of all its forces. "Tactical Support" also finds "Auxiliary - Tactical Support"."""
        if faction not in self._names:
            entries = [*faction.forces, *(e for top in faction.forces for e in top.forces)]
            self._names[faction] = Names(
                ((name, entry) for entry in entries for name in names_of(entry)),
                (
                    (entry.name.partition(" - ")[2], entry)
                    for entry in entries
                    if not entry.is_frame
                ),
            )
        return self._names[faction]

    def find(self, text: str, faction: Faction, worst: Fit) -> list[ForceEntry]:
        """Words such as "Auxiliary" and "Detachment" may be added or left out."""
        names = self.names(faction)
        if found := names.find(text, Fit.CONTENT).values:
            return found
        entries = list(dict.fromkeys(entry for _, entry in names.named))
        spare = {*_DETACHMENT, *(word for entry in entries for word in words_of(entry.kind)[-1:])}
        typed = words_of(text)
        core = [word for word in typed if word not in spare and not word.isdigit()]
        if core and len(core) < len(typed):
            found = [e for e in entries if [w for w in words_of(e.name) if w not in spare] == core]
        elif not core and set(typed) - set(_DETACHMENT):
            # Of a kind such as "Primary" there is one, or a first that every list starts with.
            kind = [e for e in entries if set(typed) - set(_DETACHMENT) <= set(words_of(e.name))]
            plain = [e for e in kind if words_of(e.name)[-1:] == _DETACHMENT and not e.forces]
            found = plain[:1]
        if not found and core and worst > Fit.CONTENT:
            fit, found = names.find(text)
            if len(core) > 1 and fit is Fit.NONE:
                found = names.find(" ".join(core)).values
            found = [] if fit is Fit.PART and len(core) == 1 else found
            found = found if len({entry.name for entry in found}) == 1 else []
        return found

    def is_kind(self, text: str) -> bool:
        """Whether it only says "Auxiliary Detachments" or the like."""
        kinds = {
            w for _, entry in self.names(self.faction).named for w in words_of(entry.kind)[-1:]
        }
        typed = {word for word in words_of(text) if not word.isdigit()}
        return bool(typed) and typed <= {*kinds, *_DETACHMENT}

    def is_army_wide(self, root: Root, plan: Plan | None) -> bool:
        """A setting, or anything else that has its slot in the army rather than a detachment."""
        role = root.offers[0].option.entry.primary if root.offers else ""
        in_army = self._army is not None and role in self._army.slots
        return root.is_setting or (in_army and not (plan and role in plan.entry.slots))

    def may_be_allied(self, entry: ForceEntry) -> bool:
        """Whether it is a force that another faction may bring."""
        is_beside = self._army is not None and entry in self.faction.forces and not entry.is_army
        return is_beside or words_of("allied")[0] in words_of(entry.name)

    def around(self, line: Line) -> list[Plan]:
        """The forces that a force on this line may lie in, the innermost first."""
        found = []
        for plan in reversed(self._open):
            if plan.line and plan.entry.forces:
                # Exports, and text that has lost its indents, only put the outer one first.
                level = all(e.line and e.line.depth == plan.line.depth for e in plan.forces)
                if line.depth > plan.line.depth or (level and line.depth == plan.line.depth):
                    found.append(plan)
        return found

    def add(self, item: Item, entries: list[ForceEntry], faction: Faction) -> Plan:
        line, names = item.line, {fold(entry.name) for entry in entries}

        def among(offered: Sequence[ForceEntry]) -> ForceEntry | None:
            same = [entry for entry in offered if fold(entry.name) in names]
            if item.qualifier:
                numbered = enumerate(same, 1)
                return next((e for n, e in numbered if fold(item.qualifier) == f"option {n}"), None)
            return min(same, key=lambda e: e.is_frame != entries[0].is_frame, default=None)

        for plan in self.around(line):
            outer = plan.faction.force(plan.entry.id, None) if plan.faction is faction else None
            set_in = plan.line and line.depth > plan.line.depth
            outer = outer or (faction.force(plan.entry.id, None) or plan.entry if set_in else None)
            if outer and (entry := among(outer.forces)):
                return self._plan(entry, faction, plan, item)
        is_ally = faction is not self.faction
        if self._army and not is_ally and (entry := among(self._army.forces)):
            return self._plan(entry, faction, self.top(faction), item)
        if entry := among(faction.forces):
            return self._plan(entry, faction, None, item)
        for top in sorted(faction.forces, key=lambda each: each.is_army):
            if entry := among(top.forces):
                held = (
                    plan
                    for plan in reversed(self.tops)
                    if plan.faction is faction and plan.entry is top
                    # A frame that is built round one such detachment has no room for a second.
                    if not (entry.required and any(e.entry is entry for e in plan.forces))
                )
                outer_plan = self.top(self.faction) if top.is_army and is_ally else next(held, None)
                return self._plan(entry, faction, outer_plan or self._plan(top, faction), item)
        return self._plan(entries[0], faction, None, item)

    def top(self, faction: Faction) -> Plan | None:
        """The force that holds the faction's detachments, which is added if the text has none."""
        own = [plan for plan in self.tops if plan.faction is faction]
        if faction is self.faction and self._army:
            if army := next((plan for plan in own if plan.entry.is_army), None):
                return army
            self.tops.insert(0, Plan(next(self._ids), self._army, faction))
            return self.tops[0]
        shown = [entry for entry in faction.forces if not (entry.is_army or entry.hidden)]
        outer = [entry for entry in shown if entry.is_frame and faction is not self.faction]
        if held := [plan for plan in own if plan.entry in (outer or shown)]:
            return held[0]
        return self._plan((outer or shown)[0], faction) if shown else None

    def _plan(
        self,
        entry: ForceEntry,
        faction: Faction,
        outer: Plan | None = None,
        item: Item | None = None,
    ) -> Plan:
        plan = Plan(next(self._ids), entry, faction)
        (outer.forces if outer else self.tops).append(plan)
        if item:
            plan.line, plan.custom_name = item.line, item.custom_name
            if plan.id > limits.MAX_FORCES:
                raise item.line.fault(TOO_MANY_FORCES)
            kept = self._open[: self._open.index(outer) + 1] if outer in self._open else []
            self._open = [*kept, plan]
        return plan
