"""Whether what the data could not match might be just what would mend a fault."""

from collections.abc import Iterable

from armybuilder.catalogue.effects import HIDDEN
from armybuilder.catalogue.limits import NO_LIMIT, Bound, Limit
from armybuilder.catalogue.queries import FORCES, SELECTIONS
from armybuilder.engine.checks.faults import Severity
from armybuilder.engine.core.arithmetic import change_number
from armybuilder.engine.core.gauges import limit_scope
from armybuilder.engine.core.nodes import Node
from armybuilder.engine.core.reach import Owned
from armybuilder.engine.core.scopes import scope_node
from armybuilder.engine.core.values import effects_on


def limit_severity(limit: Limit, node: Node) -> Severity:
    if node.definition.unsupported:
        doubtful = True
    elif limit.bound is Bound.MAX:
        doubtful = _count_the_unknown(
            (effect, owner)
            for effect, owner in effects_on(node, limit.id)
            if change_number(limit.value, effect, 1) > limit.value or effect.value == NO_LIMIT
        )
    elif limit.query.measure == FORCES:
        doubtful = any(force.unknown for force in node.tree.forces)
    else:
        # What is missing would lie beside the node, unless the limit is on its own contents.
        within = node.in_list and node in (node.force, limit_scope(limit, node))
        holder = node if within else node.holder
        doubtful = any(child.unknown for child in holder.children)
    return Severity.UNCHECKED if doubtful else Severity.ERROR


def hidden_severity(hidden: Node) -> Severity:
    doubtful = _count_the_unknown(effects_on(hidden, HIDDEN))
    return Severity.UNCHECKED if doubtful else Severity.ERROR


def _count_the_unknown(owned: Iterable[Owned]) -> bool:
    """Whether any of the effects counts selections where an unmatched one lies."""
    for effect, owner in owned:
        for query in effect.queries:
            if query.measure == SELECTIONS and query.needs_its_tag:
                scope = scope_node(owner, query.scope)
                if scope and any(node.unknown and node.root for node in scope.descendants()):
                    return True
    return False
