"""Converts a whole list, and says what did not carry over."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from armybuilder.catalogue.catalogue import Catalogue, Faction
from armybuilder.catalogue.definitions import ForceEntry
from armybuilder.catalogue.numbers import show_number
from armybuilder.engine import edits, evaluate
from armybuilder.engine.queries import (
    Node,
    force_node,
    has_slot_for,
    is_hidden,
    name_of,
    nodes_of,
    top_of,
    untaken,
)
from armybuilder.files.errors import InputError
from armybuilder.formats.bridge.table import folded, names_of, spellings, table
from armybuilder.formats.bridge.units import counterpart, rebuilt, with_fixed_wargear
from armybuilder.formats.bridge.wants import Holder, holder_of, is_holder, named_want
from armybuilder.roster.model import Force, Roster, Selection
from armybuilder.roster.tree import change_force, fresh_ids


class Conversion(NamedTuple):
    roster: Roster
    losses: tuple[str, ...]  # Sentences for the player.


def can_convert(source: Catalogue, target: Catalogue) -> bool:
    community = [side for side in (source, target) if side.info.community]
    return (
        len(community) == 1
        and community[0].info.id == table().system
        and all(map(_militia, (source, target)))
    )


def convert(roster: Roster, source: Catalogue, target: Catalogue) -> Conversion:
    faction = _militia(target)
    if faction is None or not can_convert(source, target):
        raise InputError(
            "a list can only be converted between the built-in datasheets and the community's "
            f"Horus Heresy data with the {table().faction} in it"
        )
    return _Converter(roster, source, target, faction).run()


def _militia(catalogue: Catalogue) -> Faction | None:
    name = folded(table().faction)
    return next((f for f in catalogue.factions.values() if folded(f.name) == name), None)


def _mode_of(chart: Node) -> str | None:
    charts = table().charts.items()
    return next((mode for mode, name in charts if folded(name) in names_of(chart.definition)), None)


def _has_room(force: Node, category: str) -> bool:
    return not force.force_entry.slots or has_slot_for(force, category)


def _label(node: Node) -> str:
    return (node.record and node.record.custom_name) or name_of(node).strip()


class _Converter:
    def __init__(
        self, roster: Roster, source: Catalogue, target: Catalogue, faction: Faction
    ) -> None:
        self._old = evaluate(roster, source)
        self._old_faction = _militia(source)
        self._target = target
        self._faction = faction
        self._roster = edits.set_note(
            edits.empty_roster(target, roster.name, self._old.limit), None, roster.note
        )
        self._losses: list[str] = []
        # The new id of each old force, and of each old unit.
        self._forces: dict[Node, int] = {}
        self._units: dict[Node, int] = {}

    def run(self) -> Conversion:
        if self._target.info.community:
            self._add_charts()
        else:
            self._add_army()
        # Settings go first, since they decide which options a unit is shown.
        self._add_roots(units=False)
        self._add_roots(units=True)
        if self._target.info.community:
            self._roster = with_fixed_wargear(self._roster, self._target)
        self._compare_prices()
        stamped = evaluate(self._roster, self._target).stamped()
        return Conversion(stamped, tuple(dict.fromkeys(self._losses)))

    def _add_charts(self) -> None:
        for army in top_of(self._old).forces:
            setting = next((root for root in army.children if self._is_mode(root)), None)
            chosen = [mode.definition.name for mode in setting.children] if setting else []
            chart = table().charts.get(chosen[0]) if chosen else next(iter(table().charts.values()))
            if not (chart_id := self._add_force(army, spellings([chart or ""]), None)):
                self._losses.append(f"This data has no chart for {', '.join(chosen)} games.")
                chart = next(iter(table().charts.values()))
                chart_id = self._add_force(army, spellings([chart]), None)
            for detachment in army.forces:
                names = names_of(detachment.definition)
                # A Lord of War Detachment stands beside the chart, not in it.
                if not any(self._add_force(detachment, names, at) for at in (chart_id, None)):
                    self._lose_force(detachment)

    def _add_army(self) -> None:
        tops = top_of(self._old).forces
        charts = (top for top in tops if top.faction is self._old_faction and _mode_of(top))
        if (chart := next(charts, None)) is None:
            raise InputError(
                f"only an army of the {table().faction} can be moved to the built-in datasheets"
            )
        army_id = self._add_force(chart, names_of(self._faction.forces[0]), None)
        for setting in evaluate(self._roster, self._target).settings:
            if setting.name == table().mode_setting:
                paths = [c.path for c in setting.choices if c.name == _mode_of(chart)]
                self._roster = edits.set_choices(self._roster, self._target, setting.id, paths)
        for force in (*chart.forces, *(top for top in tops if top is not chart)):
            names = names_of(force.definition)
            if force.faction is self._old_faction and self._add_force(force, names, army_id):
                for inner in force.forces:
                    self._lose_force(inner)
            else:
                self._lose_force(force)

    def _is_mode(self, root: Node) -> bool:
        return self._target.info.community and root.definition.name == table().mode_setting

    def _add_force(self, old: Node, names: frozenset[str], parent_id: int | None) -> int | None:
        report = evaluate(self._roster, self._target)
        parent = nodes_of(report)[parent_id] if parent_id else top_of(report)
        offered: Sequence[ForceEntry] = (parent.force_entry if parent_id else self._faction).forces
        alike = [entry for entry in offered if not names.isdisjoint(names_of(entry))]
        if not alike:
            return None
        # Other armies have detachments of the same name, which are hidden from this one.
        entry = min(alike, key=lambda entry: is_hidden(force_node(parent, entry, self._faction)))
        new_id = self._forces[old] = edits.next_id(self._roster)
        roster = edits.add_force(self._roster, self._target, entry.id, parent_id, self._faction.id)
        assert old.record
        roster = edits.set_custom_name(roster, new_id, old.record.custom_name)
        self._roster = edits.set_note(roster, new_id, old.record.note)
        return new_id

    def _lose_force(self, force: Node) -> None:
        army = force.faction.name if force.faction else ""
        units = [_label(n) for n in force.descendants() if n.root is n and is_holder(n.entry)]
        holding = f", with {', '.join(units)}," if units else ""
        self._losses.append(
            f"{_label(force)} ({army}){holding} has no counterpart and is left out."
        )

    def _add_roots(self, units: bool) -> None:
        nodes, ids = nodes_of(evaluate(self._roster, self._target)), fresh_ids(self._roster)
        for old_force, force_id in self._forces.items():
            roots = [
                new
                for old in old_force.children
                if is_holder(old.entry) == units and not self._is_mode(old)
                if (new := self._root(old, nodes[force_id], ids))
            ]
            self._roster = change_force(self._roster, force_id, partial(_with_roots, roots, units))

    def _root(self, old: Node, force: Node, ids: Iterator[int]) -> Selection | None:
        option = counterpart(old, self._faction)
        if option is None:
            if is_holder(old.entry) or old.cost(self._old.catalogue.points):
                self._losses.append(f"{_label(old)} has no counterpart and is left out.")
            return None
        if not (is_holder(old.entry) or old.children):
            return None
        if not (is_holder(old.entry) or _has_room(force, option.entry.primary)):
            self._losses.append(f"{_label(force)} has no {_label(old)}, so that is left out.")
            return None

        def lose(name: str) -> None:
            self._losses.append(f"{_label(old)}: {name} has no counterpart and is left out.")

        if any(node.record and node.selection.favoured for node in old.descendants()):
            lose("the choice of model for its Prime Advantage")
        new_id = self._units[old] = next(ids)
        children = rebuilt(self._holder(old), untaken(force, option), ids, lose)
        written = old.selection
        return Selection(new_id, option.key, 1, children, written.custom_name, written.note)

    def _holder(self, unit: Node) -> Holder:
        holder = holder_of(unit)
        if self._old.catalogue.name_of(unit.primary) == table().unlock_role:
            for unlock in self._old.ledger:
                opened = nodes_of(self._old).get(unlock.detachment_id or 0)
                if opened and unlock.officer_id == unit.id and self._target.info.community:
                    if choice := table().unlock_choices.get(opened.force_entry.kind):
                        holder.wants.append(replace(named_want(choice), chosen=False))
        return holder

    def _compare_prices(self) -> None:
        new = evaluate(self._roster, self._target)
        for unit, new_id in self._units.items():
            before = unit.cost(self._old.catalogue.points)
            after = nodes_of(new)[new_id].cost(self._target.points)
            if before != after:
                figures = f"{show_number(after)} points there, not {show_number(before)}"
                self._losses.append(f"{_label(unit)} costs {figures}.")
        if new.points != self._old.points:
            figures = f"{show_number(new.points)} points there, not {show_number(self._old.points)}"
            self._losses.append(f"The list comes to {figures}.")


def _with_roots(roots: list[Selection], units: bool, force: Force) -> list[Force]:
    """A setting takes the place of the one that the force started with."""
    if units:
        return [replace(force, selections=(*force.selections, *roots))]
    settings = {root.key: root for root in (*force.selections, *roots)}
    return [replace(force, selections=tuple(settings.values()))]
