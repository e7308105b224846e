"""Checks the limits of everything present, and the minimums of what is absent."""

from collections.abc import Iterable, Iterator, Sequence

from armybuilder.catalogue.catalogue import Faction
from armybuilder.catalogue.definitions import Container, Definition, ForceEntry, Option
from armybuilder.catalogue.limits import Bound, Limit
from armybuilder.catalogue.queries import FORCES, SELECTIONS
from armybuilder.engine.checks.doubts import limit_severity
from armybuilder.engine.checks.faults import Breach, Fault, Severity
from armybuilder.engine.core.counting import total
from armybuilder.engine.core.defaults import offered_by
from armybuilder.engine.core.gauges import allowance, limit_scope, may_move
from armybuilder.engine.core.nodes import Index, Kind, Node, force_node, group_node
from armybuilder.engine.core.settle import untaken
from armybuilder.engine.core.values import is_hidden, is_out_of_sight, wording_of


def limit_faults(tree: Index, only: Sequence[Node] = ()) -> Iterator[Fault]:
    """One fault for each scope, limit and thing counted, however many selections share it."""
    reported: set[object] = set()
    for node, limits in _limited(tree, only):
        for limit in limits:
            if fault := _check(limit, node):
                scope = limit_scope(limit, node) or node
                place = scope if scope.in_list else (scope.parent, scope.key)
                # A limit's id alone is not unique in community data.
                counted = limit.query.tag, limit.query.measure
                if (identity := (place, limit.source, limit.id, counted)) not in reported:
                    reported.add(identity)
                    yield fault


def cost_limit_faults(tree: Index) -> Iterator[Fault]:
    for cost_type, allowed in tree.roster.limits:
        if cost_type not in tree.catalogue.cost_types:
            yield Fault(
                Breach.UNKNOWN, tree.top, Severity.UNCHECKED, allowed=allowed, cost_type=cost_type
            )
        elif (found := tree.cost(tree.top, cost_type)) > allowed:
            yield Fault(
                Breach.COST_LIMIT, tree.top, found=found, allowed=allowed, cost_type=cost_type
            )


def has_slot_for(force: Node, category: str) -> bool:
    return not category or category in force.force_entry.slots


def is_homeless(root: Node) -> bool:
    """Its force has slots but none for it, or a rule has taken it out of its own."""
    if not root.primary:
        return root.entry.primary in root.categories
    if not has_slot_for(root.holder, root.primary):
        return bool(root.holder.force_entry.slots)
    return is_absent(root.tree.slot(root.holder, root.primary))


def is_absent(slot: Node) -> bool:
    """A role's slot that the data has only so that a Prime Advantage can add it."""
    return wording_of(slot).role(slot.definition.name).is_known and is_hidden(slot)


def _check(limit: Limit, node: Node) -> Fault | None:
    if limit.bound is Bound.MAX:
        found = total(limit.query, node)
        allowed = allowance(limit, node)
        if allowed is None or found <= allowed:
            return None
        if node.kind is Kind.SLOT and (is_absent(node) or (not found and is_hidden(node))):
            return None
        return Fault(Breach.MAX, node, limit_severity(limit, node), found, allowed, limit)
    allowed = allowance(limit, node)
    if allowed is None or (allowed <= 0 and not _measures_cost(limit)):
        return None
    found = total(limit.query, node)
    if found >= allowed or is_out_of_sight(node):
        return None
    return Fault(Breach.MIN, node, limit_severity(limit, node), found, allowed, limit)


def _measures_cost(limit: Limit) -> bool:
    """Unlike a count, a cost can be below zero."""
    return limit.query.measure not in (SELECTIONS, FORCES)


def _limited(tree: Index, only: Sequence[Node]) -> Iterator[tuple[Node, Iterable[Limit]]]:
    asked: dict[Container, list[Option]] = {}
    categories_seen: set[tuple[Node | None, str]] = set()
    if not only and tree.forces and (faction := tree.forces[0].faction):
        yield from _absent_forces(tree.top, faction.forces, faction)
    for node in only or tree.nodes[1:]:
        if node.definition.limits:
            yield node, node.definition.limits
        if node.unknown:
            continue
        if node.kind is Kind.FORCE:
            yield from _within_force(node)
        else:
            yield from _categories(node, categories_seen)
        offered = offered_by(node)
        for chain in offered.group_chains:
            if any(_may_fail(limit, chain[-1], tree) for limit in chain[-1].limits):
                yield group_node(node, chain), chain[-1].limits
        if offered not in asked:
            asked[offered] = [o for o in offered.options_with_minimums if _may_be_asked(o, tree)]
        for option in asked[offered]:
            if absent := _absent(node, option):
                # What an entry must hold within itself is not asked of one that was not taken.
                minimums = option.entry.minimums
                yield absent, [m for m in minimums if limit_scope(m, absent) is not absent]


def _may_fail(limit: Limit, owner: Definition, tree: Index) -> bool:
    """Most limits are of things that the list lacks, and nothing in it moves them."""
    if limit.bound is Bound.MIN:
        if limit.value > 0 or _measures_cost(limit):
            return True
    elif limit.value < 0 or limit.query.tag in tree.positions or not limit.query.needs_its_tag:
        return True
    return may_move(limit, owner, tree)


def _may_be_asked(option: Option, tree: Index) -> bool:
    return any(_may_fail(limit, option.entry, tree) for limit in option.entry.minimums)


def _absent(holder: Node, option: Option) -> Node | None:
    if any(child.key == option.key for child in holder.children):
        return None
    node = untaken(holder, option)
    return None if node.root is node and not has_slot_for(holder, node.primary) else node


def _within_force(force: Node) -> Iterator[tuple[Node, Iterable[Limit]]]:
    for category, slot in force.force_entry.slots.items():
        if any(_may_fail(limit, slot, force.tree) for limit in slot.limits):
            yield force.tree.slot(force, category), slot.limits
    assert force.faction
    yield from _absent_forces(force, force.force_entry.forces, force.faction)


def _absent_forces(
    parent: Node, offered: Iterable[ForceEntry], faction: Faction
) -> Iterator[tuple[Node, Iterable[Limit]]]:
    present = {child.key for child in parent.forces}
    for entry in offered:
        if entry.required and entry.id not in present:
            yield force_node(parent, entry, faction), entry.required


def _categories(
    node: Node, seen: set[tuple[Node | None, str]]
) -> Iterator[tuple[Node, Iterable[Limit]]]:
    assert node.faction and node.force
    for category in node.categories:
        definition = node.faction.categories_by_id.get(category)
        if definition is None or not definition.limits or (node.parent, category) in seen:
            continue
        seen.add((node.parent, category))
        if category not in node.force.force_entry.slots:
            yield Node(node.tree, Kind.SLOT, definition, node.parent), definition.limits
