"""Why something may not be taken here, and faults for what was taken all the same."""

from collections.abc import Iterator

from armybuilder.catalogue.definitions import Slot
from armybuilder.catalogue.effects import MESSAGES
from armybuilder.catalogue.limits import Requirement
from armybuilder.engine.checks.doubts import hidden_severity
from armybuilder.engine.checks.faults import Breach, Fault, Severity
from armybuilder.engine.checks.limits import is_homeless
from armybuilder.engine.checks.reasons import why_hidden
from armybuilder.engine.core.defaults import offered_by
from armybuilder.engine.core.gates import holds
from armybuilder.engine.core.nodes import Kind, Node, group_node
from armybuilder.engine.core.scopes import slot_of
from armybuilder.engine.core.tree import Tree
from armybuilder.engine.core.values import (
    active,
    effects_on,
    enclosing_groups,
    is_hidden,
    is_out_of_sight,
    name_of,
)


def unmet(node: Node) -> Requirement | None:
    asked = [*(r for group in node.groups for r in group.requirements)]
    asked += node.definition.requirements
    if node.root is node:
        slot = node.holder.force_entry.slots.get(node.primary)
        asked += [slot.accepts] if isinstance(slot, Slot) and slot.accepts else []
    return next((needed for needed in asked if not holds(needed.gate, node)), None)


def hiding(node: Node) -> Node | None:
    """The node itself, or the group or slot around it, if that is hidden."""
    around = [node, *enclosing_groups(node)]
    if node.root is node and (slot := slot_of(node)):
        around.append(slot)
    return next((candidate for candidate in around if is_hidden(candidate)), None)


def lock_reason(node: Node) -> str:
    """Follows the node's name; empty if it may be taken."""
    if needed := unmet(node):
        return needed.reason
    return why_hidden(hidden) if (hidden := hiding(node)) else ""


def availability_faults(tree: Tree) -> Iterator[Fault]:
    for node in tree.nodes[1:]:
        if node.unknown:
            if not node.holder.unknown:
                yield Fault(Breach.UNKNOWN, node, Severity.UNCHECKED)
            continue
        if node.record and (fault := _unavailable(node)):
            yield fault
        for construct in _unsupported(node):
            yield Fault(Breach.UNSUPPORTED, node, Severity.UNCHECKED, sentence=construct)
        yield from _messages(node)
        for part in _speaking_parts(node):
            if not is_out_of_sight(part):
                yield from _messages(part)


def _unsupported(node: Node) -> list[str]:
    """On the node, and on what is checked with it: its groups, slots and categories."""
    assert node.faction
    found = [*node.definition.unsupported, *offered_by(node).unsupported_within]
    if node.kind is Kind.FORCE:
        found += [each for slot in node.force_entry.slots.values() for each in slot.unsupported]
        found += node.faction.make_damage()
    for category in node.categories:
        if definition := node.faction.categories_by_id.get(category):
            found += definition.unsupported
    return found


def _speaking_parts(node: Node) -> Iterator[Node]:
    """Its groups and slots that may have a message to show."""
    for chain in offered_by(node).speaking_groups:
        yield group_node(node, chain)
    if node.kind is Kind.FORCE:
        for category, slot in node.force_entry.slots.items():
            if slot.effects.speaks:
                yield node.tree.slot(node, category)


def _unavailable(node: Node) -> Fault | None:
    if needed := unmet(node):
        sentence = "; ".join(filter(None, (needed.reason, needed.way_out)))
        return Fault(Breach.LOCKED, node, sentence=sentence)
    if node.kind is Kind.FORCE:
        if not is_hidden(node):
            return None
        return Fault(Breach.HIDDEN, node, hidden_severity(node), sentence=why_hidden(node))
    if node.root is node and is_homeless(node):
        return Fault(Breach.NO_SLOT, node)
    # What lies in a hidden selection is not blamed again.
    if (hidden := hiding(node)) and not (node.holder.root and is_hidden(node.holder)):
        return Fault(Breach.HIDDEN, node, hidden_severity(hidden), sentence=why_hidden(hidden))
    return None


def _messages(node: Node) -> Iterator[Fault]:
    if not node.definition.effects.speaks and node.tree.broadcast_fields.isdisjoint(MESSAGES):
        return
    for field in MESSAGES:
        if field in node.definition.effects.on or field in node.tree.broadcast_fields:
            for effect in active(effects_on(node, field)):
                sentence = str(effect.value).replace("{this}", name_of(node))
                yield Fault(Breach.MESSAGE, node, Severity(field), sentence=sentence)
