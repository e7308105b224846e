"""What else changes with an option on community data, which leaves that to the player."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from armybuilder.catalogue.effects import HIDDEN
from armybuilder.catalogue.queries import ANY, UPGRADE
from armybuilder.engine.checks.availability import hiding
from armybuilder.engine.checks.faults import Breach, Fault
from armybuilder.engine.core.defaults import draft
from armybuilder.engine.core.nodes import Node
from armybuilder.engine.core.settle import untaken
from armybuilder.engine.core.values import effects_on
from armybuilder.roster.model import Roster
from armybuilder.roster.tree import change_selection, fresh_ids


def brought_on_by(before: Node, after: Node, path: Sequence[str]) -> Callable[[Fault], bool]:
    """Picks the unit's faults that come of its change of wargear, such as a bolter beside claws.

    The option at `path` is what the player asked for, so it is never the one to give way.
    """
    had, has = _wargear(before), _wargear(after)
    changed = {tag for _, tags in (had - has) + (has - had) for tag in tags} - {ANY, UPGRADE}
    # Fewer models may allow fewer options, but which to give up is the player's choice.
    resized = _size(before) != _size(after)

    def is_brought_on(fault: Fault) -> bool:
        node = fault.node
        if resized or node.root is None or node.root.id != after.id:
            return False
        if node.path == tuple(path[: len(node.path)]):
            return False
        if fault.breach is Breach.HIDDEN:
            deciding = effects_on(hiding(node) or node, HIDDEN)
        elif fault.breach is Breach.MAX and not fault.allowed and _holds(node, tuple(path)):
            return False
        else:
            deciding = effects_on(node, fault.limit.id) if fault.limit else ()
        return any(query.tag in changed for effect, _ in deciding for query in effect.queries)

    return is_brought_on


def with_prime_holder(unit: Node, holder_path: Sequence[str]) -> Roster:
    """Community data keeps the Prime Advantages inside an entry that must be taken first."""
    roster, path = unit.tree.roster, tuple(holder_path)
    by_path = {node.path: node for node in (unit, *unit.descendants())}
    if path in by_path or (above := by_path.get(path[:-1])) is None:
        return roster
    option = above.entry.options.get(path[-1])
    if not (option and option.entry.holds_primes):
        return roster
    holder = draft(untaken(above, option)).selection(fresh_ids(roster))
    return change_selection(
        roster, above.selection.id, lambda old: [replace(old, children=(*old.children, holder))]
    )


def without_idle_prime_holder(unit: Node, holder_path: Sequence[str]) -> Roster:
    roster = unit.tree.roster
    for node in unit.descendants():
        if node.entry.holds_primes and node.path == tuple(holder_path) and not node.children:
            return change_selection(roster, node.selection.id, lambda _: [])
    return roster


def _holds(group: Node, path: tuple[str, ...]) -> bool:
    taken = (child for child in group.holder.children if child.path == path)
    return any(group.definition in child.groups for child in taken)


def _wargear(unit: Node) -> Counter[tuple[tuple[str, ...], frozenset[str]]]:
    held = Counter[tuple[tuple[str, ...], frozenset[str]]]()
    for node in unit.descendants():
        if node.entry.type == UPGRADE:
            held[node.path, node.tags] += node.number
    return held


def _size(unit: Node) -> int:
    return sum(node.number for node in unit.descendants() if node.entry.type != UPGRADE)
