"""Adds and removes selections to keep the limits that the data marks as automatic."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.engine.checks.faults import Breach, Fault
from armybuilder.engine.core.defaults import draft, making_up
from armybuilder.engine.core.gauges import counts_selections, is_local
from armybuilder.engine.core.nodes import Kind, Node
from armybuilder.engine.core.settle import untaken
from armybuilder.engine.edits.stacks import joined, without
from armybuilder.engine.report import evaluate
from armybuilder.files import limits
from armybuilder.roster.model import Force, Roster, Selection
from armybuilder.roster.tree import (
    change_force,
    change_selection,
    fresh_ids,
    without_loose_attachments,
)

# Data may ask for more without end. What is still lacking then shows as a problem.
_MOST_ROUNDS = 12
_PICKED_ROUNDS = 8
_MOST_ADDED = 1_000
MOST_UNITS_ADDED = 30


def keep_automatic_limits(
    roster: Roster,
    catalogue: Catalogue,
    also: Callable[[Fault], bool] | None = None,
    asked: Callable[[Node], bool] | None = None,
) -> Roster:
    """For the first few rounds, also mends the faults that `also` picks.

    What was `asked` for is the last of its group to go.
    """
    roster = without_loose_attachments(roster)
    factions = (catalogue.factions.get(force.faction) for force in roster.forces)
    if not any(faction and faction.mends_lists for faction in factions):
        return roster
    last_id = next(fresh_ids(roster)) + _MOST_ADDED
    for done in range(_MOST_ROUNDS):
        before, ids = roster, fresh_ids(roster)
        mended: set[Node] = set()
        around_mended: set[Node] = set()
        faults = evaluate(roster, catalogue).faults
        # Inner groups come first, since what they gain or lose counts in the outer ones.
        for fault in sorted(faults, key=lambda each: -len(each.node.groups)) if also else faults:
            picked = also and done < _PICKED_ROUNDS and _is_mendable(fault) and also(fault)
            if not (picked or (fault.limit and fault.limit.automatic)):
                continue
            # Each mend is worked out from the round's start, so none may lie inside another.
            holder = fault.node.holder
            if holder not in around_mended and mended.isdisjoint(holder.lineage()):
                if (changed := mend_count(roster, fault, ids, asked)) is not None:
                    roster = changed
                    mended.add(holder)
                    around_mended.update(holder.lineage())
                    if next(ids) > last_id:
                        return roster
        if roster is before:
            break
    return roster


def mend_count(
    roster: Roster, fault: Fault, ids: Iterator[int], asked: Callable[[Node], bool] | None = None
) -> Roster | None:
    """The list with the holder's count brought within the limit, if that can be done there."""
    node = fault.node
    if fault.breach is Breach.HIDDEN:
        return change_selection(roster, node.selection.id, lambda _: [])
    if not (fault.limit and counts_selections(fault.limit)) or node.kind in (Kind.FORCE, Kind.SLOT):
        return None
    holder, record = node.holder, node.holder.record
    if record is None:
        return None
    stacks = record.selections if isinstance(record, Force) else record.children
    difference = min(abs(int((fault.found or 0) - (fault.allowed or 0))), limits.MAX_AMOUNT)
    if fault.breach is Breach.MAX:
        counted = [
            child.selection
            for child in sorted(holder.children, key=lambda c: (bool(asked and asked(c)), -c.first))
            if child.record and (child.key == node.key or node.definition in child.groups)
        ]
        changed = tuple(without(stacks, counted, difference))
    else:
        lacking = [(node, difference)]
        if node.kind is Kind.GROUP:
            held = Counter[str]()
            for stack in stacks:
                held[stack.key] += stack.amount
            lacking = [(untaken(holder, o), n) for o, n in making_up(node, difference, held)]
        if isinstance(record, Force):
            units = (each for each, n in lacking for _ in range(min(n, MOST_UNITS_ADDED)))
            changed = (*stacks, *(draft(unit).selection(ids) for unit in units))
        elif lacking:
            changed = joined([*stacks, *(draft(each, n).selection(ids) for each, n in lacking)])
        else:
            return None
    return None if changed == stacks else _with_stacks(roster, record, changed)


def in_groups_of(selection_id: int) -> Callable[[Fault], bool]:
    """A new selection's groups may have limits that count its own defaults."""
    return lambda fault: (
        fault.node.kind is Kind.GROUP
        and any(above.id == selection_id for above in fault.node.lineage())
    )


def _is_mendable(fault: Fault) -> bool:
    node = fault.node
    if not (node.faction and node.faction.mends_lists and node.root not in (None, node)):
        return False
    return is_local(fault.limit, node) if fault.limit else fault.breach is Breach.HIDDEN


def _with_stacks(roster: Roster, holder: Force | Selection, new: tuple[Selection, ...]) -> Roster:
    if isinstance(holder, Force):
        return change_force(roster, holder.id, lambda old: [replace(old, selections=new)])
    return change_selection(roster, holder.id, lambda old: [replace(old, children=new)])
