"""Words a fault: the unit, the rule and the way out."""

import re

from armybuilder.catalogue.english import and_others, listed, with_article
from armybuilder.catalogue.limits import Bound, Limit
from armybuilder.catalogue.numbers import Number, show_number
from armybuilder.engine.checks.faults import Breach, Fault, Source
from armybuilder.engine.checks.phrases import limit_template
from armybuilder.engine.checks.uniform import choices_made
from armybuilder.engine.core.counting import matches
from armybuilder.engine.core.gauges import limit_scope
from armybuilder.engine.core.nodes import Kind, Node
from armybuilder.engine.core.scopes import scope_node
from armybuilder.engine.core.values import name_of
from armybuilder.roster.model import UNREAD

ARMY = "Army"
_MOST_NAMED = 5
_BLANK = re.compile(r"\{([^{}:]+)(?::([^{}|]*)\|([^{}]*))?\}")


def subject_of(node: Node) -> Node:
    """The unit, else the detachment, else the army that a problem is filed under."""
    return next((above for above in (node.root, node.force) if above and above.in_list), None) or (
        node.parent or node
    )


def blamed(fault: Fault) -> Node:
    """What a whole army or detachment lacks is not the fault of the unit that could supply it."""
    node, limit = fault.node, fault.limit
    if limit and limit.bound is Bound.MIN and node.root and not (node.in_list or limit.sentence):
        scope = limit_scope(limit, node)
        if scope and scope.in_list and not scope.root:
            return scope
    return subject_of(node)


def label(node: Node) -> str:
    if node.kind is Kind.ROSTER or (node.kind is Kind.FORCE and node.force_entry.is_army):
        return ARMY
    custom = node.record.custom_name if node.record else ""
    return f'{name_of(node)} "{custom}"' if custom else name_of(node)


def place_of(node: Node) -> str:
    names = [label(above) for above in subject_of(node).lineage()]
    return " > ".join(name for name in reversed(names) if name != ARMY) or ARMY


def message(fault: Fault) -> str:
    sentence = _sentence(fault).strip()
    if fault.limit_setter:
        sentence = sentence.replace(" or raise the limit", "")
    if fault.limit and fault.limit.note:
        sentence = f"{sentence.rstrip('.')} ({fault.limit.note})"
    stop = "" if sentence.endswith((".", "!", "?")) else "."
    return f"{label(blamed(fault))}: {sentence}{stop}"


def fill(template: str, node: Node, found: Number, allowed: Number) -> str:
    difference = max(found - allowed, allowed - found)
    figures = {"found": found, "allowed": allowed, "difference": difference}

    def blank(match: re.Match[str]) -> str:
        word, singular, plural = match.groups()
        if word in figures:
            if singular is None:
                return show_number(figures[word])
            return str(singular if figures[word] == 1 else plural)
        if word == "faction" and node.faction:
            return node.faction.name
        itself = node.kind is Kind.SELECTION and node.entry.type == word
        named = node if word == "name" or itself else scope_node(node, word)
        return name_of(named).rstrip(": ") if named else match[0]

    return _BLANK.sub(blank, template)


def _sentence(fault: Fault) -> str:
    node = fault.node
    # A sentence about the unit itself need not name it twice.
    it = "it" if subject_of(node) is node else name_of(node)
    found, allowed = fault.found or 0, fault.allowed or 0
    match fault.breach:
        case Breach.MIN | Breach.MAX:
            assert fault.limit
            template = fault.limit.sentence or limit_template(fault, blamed(fault))
            measure = _cost_name(node, fault.limit.query.measure)
            sentence = fill(template.replace("{measure}", measure), node, found, allowed)
            return _with_counted(sentence, fault.limit, node)
        case Breach.UNIFORM:
            return _uniform_sentence(fault)
        case Breach.LOCKED:
            return f"{it} {fault.sentence}"
        case Breach.HIDDEN:
            return f"{it} {fault.sentence}; remove it"
        case Breach.NO_SLOT:
            role = node.tree.catalogue.name_of(node.primary) or "such"
            return f"{name_of(node.holder)} has no {role} slot; move it to a detachment with one"
        case Breach.NOT_UNLOCKED:
            return fill(fault.sentence, node, found, allowed)
        case Breach.COST_LIMIT:
            whose = f" at {fault.limit_setter}" if fault.source is Source.EVENT else ""
            return (
                f"it costs {show_number(found)} {_cost_name(node, fault.cost_type)}, which is "
                f"{show_number(found - allowed)} over the limit of {show_number(allowed)}{whose}; "
                "remove something or raise the limit"
            )
        case Breach.UNKNOWN if fault.cost_type:
            return (
                f'its limit of {show_number(allowed)} is on "{fault.cost_type}", which is not a '
                "cost in this data, so it was not checked; set the points limit again"
            )
        case Breach.UNKNOWN if node.key.startswith(UNREAD):
            return (
                f"{it} was not understood in the text, so it is not checked; replace or remove it"
            )
        case Breach.UNKNOWN:
            return f"{it} is not in this data, so it was kept as last saved and not checked"
        case Breach.UNSUPPORTED:
            return f"{it} has a rule that cannot be run ({fault.sentence}), so check it by hand"
        case Breach.UNSETTLED:
            return "the data's rules depend on each other and never settle; written costs are used"
        case _:
            return fault.sentence


def _with_counted(sentence: str, limit: Limit, node: Node) -> str:
    if "{counted}" not in sentence:
        return sentence
    scope = limit_scope(limit, node)
    counted = matches(limit.query, scope) if scope else []
    # A detachment's problem names the units; a unit's own names their options.
    names = list(dict.fromkeys(name_of(c if node.root else c.root or c) for c in counted))
    return sentence.replace("{counted}", and_others(names, _MOST_NAMED))


def _uniform_sentence(fault: Fault) -> str:
    assert fault.uniform
    (first, count), *rest = choices_made(fault.uniform, fault.node)
    parts = [f"{count} {'has' if count == 1 else 'have'} {with_article(name_of(first))}"]
    parts += [f"{number} {with_article(name_of(other))}" for other, number in rest]
    return fault.uniform.sentence.replace("{found}", listed(parts, "and"))


def _cost_name(node: Node, cost_type: str) -> str:
    catalogue = node.tree.catalogue
    known = catalogue.cost_types.get(cost_type)
    return "points" if cost_type == catalogue.points else known.name if known else cost_type
