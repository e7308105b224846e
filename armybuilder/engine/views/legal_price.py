"""What a unit will cost once it has all that it must have, for showing before it is added."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.catalogue.definitions import Definition, Group
from armybuilder.catalogue.numbers import Number
from armybuilder.engine.checks.availability import lock_reason
from armybuilder.engine.checks.faults import Breach, Fault
from armybuilder.engine.checks.limits import limit_faults
from armybuilder.engine.core.defaults import Draft, default_member, draft, offered_by
from armybuilder.engine.core.gauges import counts_selections
from armybuilder.engine.core.nodes import Kind, Node
from armybuilder.engine.core.settle import settled_tree, untaken
from armybuilder.files import limits
from armybuilder.roster.model import DataRef, Force, Roster, Selection
from armybuilder.roster.tree import change_force, change_selection, fresh_ids

_MOST_ROUNDS = 6
_MOST_KEPT = 512


def legal_price(unit: Node) -> Number:
    """`unit` is not in the list. Choices without a default are made as cheaply as they can be."""
    drafted = draft(unit)
    if not _may_cost_more(drafted, drafted.tags):
        return drafted.price
    # The rest of the army is left out for speed, and so is what it does to the price.
    roster = unit.tree.roster
    alone = _alone(unit.holder), roster.data, roster.limits
    return drafted.price + _still_to_pay(unit.tree.catalogue, *alone, unit.key)


@lru_cache(maxsize=_MOST_KEPT)
def _still_to_pay(
    catalogue: Catalogue,
    forces: tuple[Force, ...],
    data: DataRef,
    allowed: tuple[tuple[str, Number], ...],
    key: str,
) -> Number:
    """Few edits change what it is asked, and every unit on offer is priced after each."""
    roster = Roster("", data, allowed, forces)
    force = settled_tree(roster, catalogue).forces[-1]
    alone = draft(untaken(force, offered_by(force).options[key]))
    added = alone.selection(fresh_ids(roster))
    roster = change_force(
        roster, force.id or 0, lambda old: [replace(old, selections=(*old.selections, added))]
    )
    for _ in range(_MOST_ROUNDS):
        tree = settled_tree(roster, catalogue)
        roster = _topped_up(tree.by_id[added.id])
        if roster is tree.roster:
            break
    return tree.cost(tree.by_id[added.id], catalogue.points) - alone.price


def _may_cost_more(drafted: Draft, own_tags: frozenset[str]) -> bool:
    """Whether a price depends on the unit's contents, or something priced may yet be required."""
    entry, points = drafted.node.entry, drafted.node.catalogue.points
    lacks_all = drafted.node.tree.lacks_all

    def may_move(member: Definition, field: str) -> bool:
        return any(
            not any(lacks_all(tags) and own_tags.isdisjoint(tags) for tags in effect.needs)
            for effect in member.effects.on.get(field, ())
        )

    def is_priced(member: Definition) -> bool:
        if isinstance(member, Group):
            return any(is_priced(option.entry) for option in member.options.values())
        return bool(member.costs.get(points)) or may_move(member, points)

    def is_open(member: Definition) -> bool:
        if any(may_move(member, least.id) for least in member.minimums):
            return True
        held = sum(c.amount for c in drafted.children if member in (c.node.entry, *c.node.groups))
        return any(least.value > held for least in member.minimums)

    required: list[Definition] = [option.entry for option in entry.options_with_minimums]
    required += (chain[-1] for chain in entry.group_chains if not chain[-1].standard)
    return (
        may_move(entry, points)
        or any(effect.field == points for effect in entry.effects.reaching)
        or any(is_open(member) and is_priced(member) for member in required)
        or any(_may_cost_more(child, own_tags) for child in drafted.children)
    )


def _alone(force: Node) -> tuple[Force, ...]:
    """Only this force, those that hold it, and their settings."""
    ids = fresh_ids(force.tree.roster)
    inner: tuple[Force, ...] = ()
    for node in force.lineage():
        if node.faction:
            settings = tuple(root.selection for root in node.children if root.entry.setting)
            inner = (Force(node.id or next(ids), node.key, node.faction.id, settings, inner),)
    return inner


def _topped_up(unit: Node) -> Roster:
    roster = unit.tree.roster
    ids = fresh_ids(roster)
    mended: set[Node] = set()
    # Inner groups come first, since what they add counts toward the outer ones.
    for fault in sorted(_shortfalls(unit), key=lambda fault: -len(fault.node.groups)):
        holder = fault.node.holder
        if holder.id and holder not in mended and (choice := _choice(fault.node)):
            mended.add(holder)
            short = min(int((fault.allowed or 0) - (fault.found or 0)), limits.MAX_AMOUNT)
            roster = _with_child(roster, holder.id, draft(choice, short).selection(ids))
    return roster


def _shortfalls(unit: Node) -> Iterator[Fault]:
    for fault in limit_faults(unit.tree, unit.tree.nodes[unit.first : unit.last + 1]):
        if fault.breach is Breach.MIN and fault.limit and counts_selections(fault.limit):
            if fault.node is not unit and fault.node.kind in (Kind.GROUP, Kind.SELECTION):
                yield fault


def _choice(lacking: Node) -> Node | None:
    holder = lacking.holder
    if lacking.kind is Kind.SELECTION:
        return untaken(holder, holder.entry.options[lacking.key])
    if default := default_member(lacking):
        return untaken(holder, default)
    members = (o for o in holder.entry.options.values() if lacking.definition in o.groups)
    by_price = sorted((untaken(holder, o) for o in members), key=lambda node: draft(node).price)
    return next((node for node in by_price if not lock_reason(node)), None)


def _with_child(roster: Roster, holder_id: int, child: Selection) -> Roster:
    return change_selection(
        roster, holder_id, lambda old: [replace(old, children=(*old.children, child))]
    )
