"""Puts a gate into words, for data that hides an option without saying why."""

from collections.abc import Iterator

from armybuilder.catalogue import AllOf, AnyOf, Compare, Gate, Is, Not, Relation, effects
from armybuilder.engine.core.arithmetic import as_text
from armybuilder.engine.core.gates import applications, holds
from armybuilder.engine.core.nodes import Node
from armybuilder.engine.core.values import effects_on

_MOST_NAMED = 3
_WANTS_SOME = (Relation.AT_LEAST, Relation.MORE)


def why_hidden(node: Node) -> str:
    """Follows the node's name: "needs Armoury of Old Night"."""
    lacking: dict[str, None] = {}
    barring: dict[str, None] = {}
    for effect, owner in effects_on(node, effects.HIDDEN):
        hides = as_text(effect.value) == "true"
        if hides == bool(applications(effect, owner)):
            for name, present in _deciding(effect.gate, owner):
                (barring if present else lacking)[name] = None
    parts = [
        f"{words} {_listed(list(names))}"
        for words, names in (("needs", lacking), ("is not available with", barring))
        if names
    ]
    return " and ".join(parts) or "is not available here"


def _deciding(gate: Gate, here: Node) -> Iterator[tuple[str, bool]]:
    """The things that gave the gate its answer, and whether each is present."""
    answer = holds(gate, here)
    if isinstance(gate, AllOf | AnyOf):
        for member in gate.gates:
            if holds(member, here) == answer:
                yield from _deciding(member, here)
    elif isinstance(gate, Not):
        yield from _deciding(gate.gate, here)
    elif isinstance(gate, Compare | Is) and (name := here.tree.catalogue.name_of(gate.query.tag)):
        wants_some = isinstance(gate, Is) or gate.relation in _WANTS_SOME
        if isinstance(gate, Compare) and gate.relation in (Relation.EQUAL, Relation.UNEQUAL):
            wants_some = (gate.relation is Relation.EQUAL) == bool(gate.value)
        yield name, answer == wants_some


def _listed(names: list[str]) -> str:
    shown = names[:_MOST_NAMED] + (["others"] if len(names) > _MOST_NAMED else [])
    return " or ".join(filter(None, (", ".join(shown[:-1]), shown[-1])))
