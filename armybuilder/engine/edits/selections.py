"""Edits to units and to single stacks."""

from collections.abc import Sequence
from dataclasses import replace

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.engine.core.defaults import draft, offered_by
from armybuilder.engine.core.settle import untaken
from armybuilder.engine.edits.automatic import in_groups_of, keep_automatic_limits
from armybuilder.engine.report import evaluate
from armybuilder.roster.model import Roster, Selection
from armybuilder.roster.tree import change_force, change_selection, fresh_ids, renumbered


def add_unit(roster: Roster, catalogue: Catalogue, force_id: int, key: str) -> Roster:
    """Adds a root entry with its defaults."""
    force = evaluate(roster, catalogue).tree.by_id[force_id]
    option = offered_by(force).option(key)
    drafted = draft(untaken(force, option)) if option else None
    if drafted and drafted.is_certain(drafted.tags):
        unit = drafted.selection(fresh_ids(roster))
        roster = with_unit(roster, force_id, unit)
        return keep_automatic_limits(roster, catalogue, in_groups_of(unit.id))
    bare = Selection(next(fresh_ids(roster)), key)
    return with_defaults(with_unit(roster, force_id, bare), catalogue, bare.id)


def with_defaults(roster: Roster, catalogue: Catalogue, selection_id: int) -> Roster:
    """The selection is already in the list, so that its options' gates can see it."""
    node = evaluate(roster, catalogue).tree.by_id[selection_id]
    filled = draft(node).selection(fresh_ids(roster))
    roster = change_selection(
        roster, selection_id, lambda old: [replace(old, name=filled.name, children=filled.children)]
    )
    return keep_automatic_limits(roster, catalogue, in_groups_of(selection_id))


def set_choices(
    roster: Roster, catalogue: Catalogue, setting_id: int, paths: Sequence[Sequence[str]]
) -> Roster:
    """Makes these a setting's only choices, in this order."""
    node = evaluate(roster, catalogue).tree.by_id[setting_id]
    ids = fresh_ids(roster)
    kept = {child.key: child.selection for child in node.children if child.record}
    options = offered_by(node).options
    children = tuple(
        kept.get(key) or draft(untaken(node, options[key])).selection(ids)
        for key in dict.fromkeys(path[-1] for path in paths)
        if key in kept or key in options
    )
    roster = change_selection(roster, setting_id, lambda old: [replace(old, children=children)])
    return keep_automatic_limits(roster, catalogue)


def paste_unit(roster: Roster, catalogue: Catalogue, force_id: int, unit: Selection) -> Roster:
    """Adds a copy of a unit from this or another list."""
    copy = renumbered(unit, fresh_ids(roster))
    return keep_automatic_limits(with_unit(roster, force_id, copy), catalogue)


def move_unit(
    roster: Roster, catalogue: Catalogue, unit_id: int, force_id: int, before: int | None = None
) -> Roster:
    if before == unit_id:
        return roster
    unit = evaluate(roster, catalogue).tree.by_id[unit_id].selection
    roster = change_selection(roster, unit_id, lambda _: [])
    return keep_automatic_limits(with_unit(roster, force_id, unit, before), catalogue)


def favour(roster: Roster, catalogue: Catalogue, stack_id: int) -> Roster:
    """Has the unit's one-model effects fall on a model of this stack."""

    def marked(stack: Selection) -> Selection:
        children = tuple(marked(child) for child in stack.children)
        return replace(stack, favoured=stack.id == stack_id, children=children)

    unit = evaluate(roster, catalogue).tree.by_id[stack_id].root
    assert unit
    return change_selection(roster, unit.selection.id, lambda old: [marked(old)])


def with_unit(roster: Roster, force_id: int, unit: Selection, before: int | None = None) -> Roster:
    def inserted(units: tuple[Selection, ...]) -> tuple[Selection, ...]:
        at = next((index for index, other in enumerate(units) if other.id == before), len(units))
        return (*units[:at], unit, *units[at:])

    return change_force(
        roster, force_id, lambda old: [replace(old, selections=inserted(old.selections))]
    )
