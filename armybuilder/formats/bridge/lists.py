"""Moves a list's Militia to the other side, keeps its allies, and says what did not carry over."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from armybuilder.catalogue.catalogue import Catalogue, Faction
from armybuilder.engine import edits, evaluate
from armybuilder.engine.queries import Node, has_slot_for, nodes_of, untaken
from armybuilder.files.errors import InputError
from armybuilder.formats.bridge.forces import Layout, is_mode
from armybuilder.formats.bridge.losses import PriceChange, label, left_out, price_changes
from armybuilder.formats.bridge.table import is_militia, table
from armybuilder.formats.bridge.units import counterpart, rebuilt, with_fixed_wargear
from armybuilder.formats.bridge.wants import Holder, holder_of, is_holder, named_want
from armybuilder.roster.model import JOINS, RIDES_IN, Force, Roster, Selection
from armybuilder.roster.tree import (
    all_selections,
    change_force,
    fresh_ids,
    with_attachments,
)
from armybuilder.sources.linking.joining import is_ours, is_theirs


class Conversion(NamedTuple):
    roster: Roster
    left_out: tuple[str, ...]  # Sentences for the player.
    prices: tuple[PriceChange, ...]

    @property
    def losses(self) -> tuple[str, ...]:
        return (*self.left_out, *map(str, self.prices))


def convert(
    roster: Roster, source: Catalogue, target: Catalogue, militia: Faction | None = None
) -> Conversion:
    """To the Militia of the target's own source, unless `militia` is that of its other one."""
    militia = militia or next(filter(is_militia, target.factions.values()), None)
    sides = (source.info.id, target.info.id)
    if militia is None or not all(is_ours(side) or is_theirs(side) for side in sides):
        raise InputError(
            "a list can only be converted between the built-in datasheets and the community's "
            f"Horus Heresy data with the {table().faction} in it"
        )
    return _Converter(roster, source, target, militia).run()


def _has_room(force: Node, category: str) -> bool:
    return not force.force_entry.slots or has_slot_for(force, category)


class _Converter:
    def __init__(
        self, roster: Roster, source: Catalogue, target: Catalogue, faction: Faction
    ) -> None:
        # The bench crosses as part of the army, and is then sent back.
        self._old = evaluate(edits.all_fielded(evaluate(roster, source)), source)
        self._benched = [each.unit.id for each in roster.bench]
        self._target = target
        self._faction = faction
        layout = Layout(self._old, target, faction)
        self._roster, self._losses, self._forces = layout.roster, layout.losses, layout.new_ids
        self._units: dict[Node, int] = {}  # The new id of each old unit.

    def run(self) -> Conversion:
        # Settings go first, since they decide which options a unit is shown.
        self._add_roots(units=False)
        self._add_roots(units=True)
        if self._faction.has_roster_ids:
            self._roster = with_fixed_wargear(self._roster, self._target, self._faction)
        self._tie_units()
        new = evaluate(self._roster, self._target)
        self._losses += left_out(self._old, new)
        prices = tuple(dict.fromkeys(price_changes(self._old, new, self._units)))
        return Conversion(
            self._with_bench(new.stamped()), tuple(dict.fromkeys(self._losses)), prices
        )

    def _with_bench(self, roster: Roster) -> Roster:
        old = nodes_of(self._old)
        for unit in filter(None, map(old.get, self._benched)):
            new_id = self._units.get(unit) if unit.force in self._forces else unit.id
            if new_id:
                roster = edits.bench_unit(roster, self._target, new_id)
        return roster

    def _add_roots(self, units: bool) -> None:
        nodes, ids = nodes_of(evaluate(self._roster, self._target)), fresh_ids(self._roster)
        for old_force, force_id in self._forces.items():
            roots = [
                new
                for old in old_force.children
                if is_holder(old.entry) == units and not is_mode(old)
                if (new := self._root(old, nodes[force_id], ids))
            ]
            self._roster = change_force(self._roster, force_id, partial(_with_roots, roots, units))

    def _root(self, old: Node, force: Node, ids: Iterator[int]) -> Selection | None:
        option = counterpart(old, self._faction)
        if option is None:
            # Only a setting that holds no choice and costs nothing is the data's own scaffolding.
            chosen = any(not want.maybe_fixed for want in holder_of(old).wants)
            if is_holder(old.entry) or chosen or old.cost(self._old.catalogue.points):
                self._losses.append(f"{label(old)} has no counterpart and is left out.")
            return None
        if not (is_holder(old.entry) or old.children):
            return None
        if not (is_holder(old.entry) or _has_room(force, option.entry.primary)):
            self._losses.append(f"{label(force)} has no {label(old)}, so that is left out.")
            return None

        def lose(name: str) -> None:
            self._losses.append(f"{label(old)}: {name} has no counterpart and is left out.")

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
                if opened and unlock.officer_id == unit.id and self._faction.has_roster_ids:
                    if choice := table().unlock_choices.get(opened.force_entry.kind):
                        holder.wants.append(replace(named_want(choice), chosen=False))
        return holder

    def _tie_units(self) -> None:
        """Who rides in what and who joins whom. What stayed kept its id."""
        moved = {unit.selection.id: new_id for unit, new_id in self._units.items()}
        stayed = {
            node.selection.id
            for node in nodes_of(self._old).values()
            if node.root and node.record and node.force not in self._forces
        }
        present = stayed.intersection(each.id for each in all_selections(self._roster))
        new_ids = {**{each: each for each in present}, **moved}
        for old in all_selections(self._old.roster):
            if old.attachments and old.id in new_ids:
                ties = tuple(
                    replace(each, to=new_ids[each.to])
                    for each in old.attachments
                    if each.to in new_ids
                    if each.key in (JOINS, RIDES_IN) or present >= {old.id, each.to}
                )
                self._roster = with_attachments(self._roster, new_ids[old.id], ties)


def _with_roots(roots: list[Selection], units: bool, force: Force) -> list[Force]:
    """A setting takes the place of the one that the force started with."""
    if units:
        return [replace(force, selections=(*force.selections, *roots))]
    settings = {root.key: root for root in (*force.selections, *roots)}
    return [replace(force, selections=tuple(settings.values()))]
