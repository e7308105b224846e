"""Lays out a list's forces on the other side: the Militia's empty, and any ally's as it was."""

from dataclasses import replace

from armybuilder.catalogue.catalogue import Catalogue, Faction
from armybuilder.catalogue.definitions import ForceEntry
from armybuilder.catalogue.english import folded
from armybuilder.engine import Report, edits, evaluate
from armybuilder.engine.queries import Node, nodes_of, top_of
from armybuilder.formats.bridge.losses import label
from armybuilder.formats.bridge.table import is_militia, names_of, spellings, table
from armybuilder.formats.bridge.wants import is_holder
from armybuilder.roster.model import DataRef, Force
from armybuilder.roster.tree import change_force, fresh_ids, renumbered


def is_mode(root: Node) -> bool:
    return root.definition.name == table().mode_setting


class Layout:
    def __init__(self, old: Report, target: Catalogue, militia: Faction) -> None:
        self._target = target
        self._militia = militia
        self._names = old.catalogue.name_of
        self.losses: list[str] = []
        self.new_ids: dict[Node, int] = {}  # Of each force that is to be filled.
        tops = top_of(old).forces
        # What stays keeps its ids, so it goes in before any new id is given out.
        stamped = zip(tops, old.stamped().forces, strict=True)
        limits = ((c, most) for c, most in old.roster.limits if c != old.catalogue.points)
        self.roster = replace(
            old.roster,
            data=DataRef.of(target.info),
            limits=tuple(pair for pair in limits if pair[0] in target.cost_types),
            forces=tuple(force for top, force in stamped if not self._moves(top)),
        )
        for top in filter(self._moves, tops):
            self._add_top(top)
        if tops and (army_id := self.new_ids.get(tops[0])):
            forces = sorted(self.roster.forces, key=lambda force: force.id != army_id)
            self.roster = replace(self.roster, forces=tuple(forces))
        if old.limit is not None:
            limits = (pair for pair in (*self.roster.limits, (target.points, old.limit)))
            self.roster = replace(self.roster, limits=tuple(sorted(limits)))

    def _moves(self, force: Node) -> bool:
        faction = force.faction
        return bool(faction and is_militia(faction) and faction.id != self._militia.id)

    def _add_top(self, top: Node) -> None:
        if mode := _mode_of(top):
            self._add_army(top, mode)
        elif not top.forces:
            self._add_detachment(top)
        for inner in top.forces:
            self._add_detachment(inner)
            if top not in self.new_ids and inner in self.new_ids:
                # A frame's settings go to the frame that its first detachment was given.
                holder = nodes_of(evaluate(self.roster, self._target))[self.new_ids[inner]].holder
                self.new_ids[top] = holder.id or self.new_ids[inner]

    def _add_army(self, old: Node, mode: str) -> None:
        charts = table().charts
        entry = self._militia.forces[0]
        if self._militia.has_roster_ids:
            if not (found := self._chart(charts.get(mode, ""))):
                self.losses.append(f"This data has no chart for {mode} games.")
            entry = found or self._chart(next(iter(charts.values()))) or entry
        new_id = edits.next_id(self.roster)
        self.roster = edits.add_force(self.roster, self._target, entry.id, None, self._militia.id)
        self._take_over(old, new_id)
        for setting in evaluate(self.roster, self._target).settings:
            if is_mode(setting.node):
                paths = [choice.path for choice in setting.choices if choice.name == mode]
                self.roster = edits.set_choices(self.roster, self._target, setting.id, paths)

    def _chart(self, name: str) -> ForceEntry | None:
        alike = (each for each in self._militia.forces if spellings([name]) & names_of(each))
        return next(alike, None)

    def _add_detachment(self, old: Node) -> None:
        assert old.faction and isinstance(old.record, Force)
        moves = self._moves(old)
        faction = self._militia if moves else self._target.factions.get(old.faction.id)
        offered = edits.detachments_for(self.roster, self._target, faction.id) if faction else ()
        alike = [each for each in offered if names_of(old.definition) & names_of(each)]
        if moves and old.force_entry.starts:
            # Without the chart of its own mode, a Primary Detachment becomes the usual one.
            alike += (each for each in offered if each.kind == old.force_entry.kind)
        entry = next(iter(alike), None)
        if faction is None or entry is None:
            self._lose(old)
            return
        new_id = edits.next_id(self.roster)
        self.roster = edits.add_detachment(self.roster, self._target, entry.id, faction.id)
        self._take_over(old, new_id)
        if not moves:
            # An ally's detachment that stood in the Militia's chart now stands beside it.
            ids = fresh_ids(self.roster)
            units = tuple(renumbered(unit, ids) for unit in old.record.selections)
            self.roster = change_force(
                self.roster, new_id, lambda f: [replace(f, selections=units)]
            )
            del self.new_ids[old]
        for inner in old.forces:
            self._lose(inner)

    def _take_over(self, old: Node, new_id: int) -> None:
        """Its name and notes. A slot's note follows the slot's name."""
        assert isinstance(old.record, Force)
        written, self.new_ids[old] = old.record, new_id
        slots = nodes_of(evaluate(self.roster, self._target))[new_id].force_entry.slots
        by_name = {folded(slot.name): category for category, slot in slots.items()}
        slot_notes = tuple(
            replace(note, category=category)
            for note in written.slot_notes
            if (category := by_name.get(folded(self._names(note.category))))
        )

        def named(new: Force) -> list[Force]:
            name, note = written.custom_name, written.note
            return [replace(new, custom_name=name, note=note, slot_notes=slot_notes)]

        self.roster = change_force(self.roster, new_id, named)

    def _lose(self, force: Node) -> None:
        army = force.faction.name if force.faction else ""
        units = [label(n) for n in force.descendants() if n.root is n and is_holder(n.entry)]
        holding = f", with {', '.join(units)}," if units else ""
        self.losses.append(f"{label(force)} ({army}){holding} has no counterpart and is left out.")


def _mode_of(top: Node) -> str:
    """Of an army: its setting on our side, and its chart on the other. Empty for other forces."""
    if setting := next((root for root in top.children if is_mode(root)), None):
        chosen = (mode.definition.name for mode in setting.children)
        return next(chosen, next(iter(table().charts)))
    charts = table().charts.items()
    named = (mode for mode, name in charts if folded(name) in names_of(top.definition))
    return next(named, next(iter(table().charts)) if top.force_entry.is_army else "")
