"""Edits as BattleScribe makes them, which no rule holds back. Players use `edits.set_count`."""

from dataclasses import replace

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.catalogue.definitions import Entry
from armybuilder.catalogue.limits import Bound
from armybuilder.catalogue.queries import Scope
from armybuilder.engine.core.gauges import allowance, counts_selections
from armybuilder.engine.core.nodes import Node
from armybuilder.engine.core.settle import untaken
from armybuilder.engine.edits.automatic import keep_automatic_limits
from armybuilder.engine.edits.selections import with_defaults
from armybuilder.engine.report import evaluate
from armybuilder.roster.model import Roster, Selection
from armybuilder.roster.tree import change_selection, fresh_ids


def add_option(roster: Roster, catalogue: Catalogue, parent_id: int, key: str) -> Roster:
    """One more for each of the parent stack, replacing nothing."""
    parent = evaluate(roster, catalogue).tree.by_id[parent_id]
    node = untaken(parent, parent.entry.options[key])
    existing = next((child for child in parent.children if child.key == key), None)
    if existing and (_is_single(node) or _all_collective(node.entry)):
        return set_amount(roster, catalogue, existing.selection.id, existing.amount + 1)
    bare = Selection(next(fresh_ids(roster)), key)
    roster = change_selection(
        roster, parent_id, lambda old: [replace(old, children=(*old.children, bare))]
    )
    return with_defaults(roster, catalogue, bare.id)


def set_amount(roster: Roster, catalogue: Catalogue, selection_id: int, amount: int) -> Roster:
    """Sets one stack's amount for each of its parent; 0 removes it."""
    roster = change_selection(
        roster, selection_id, lambda old: [replace(old, amount=amount)] if amount > 0 else []
    )
    return keep_automatic_limits(roster, catalogue)


def _is_single(node: Node) -> bool:
    return any(
        limit.bound is Bound.MAX and counts_selections(limit) and allowance(limit, node) == 1
        for limit in node.definition.limits
        if limit.query.scope != Scope.SELF
    )


def _all_collective(entry: Entry) -> bool:
    # Entries may link back to themselves, so each is visited once.
    below = [entry]
    for holder in below:
        for option in holder.options.values():
            if not option.entry.collective:
                return False
            if option.entry not in below:
                below.append(option.entry)
    return True
