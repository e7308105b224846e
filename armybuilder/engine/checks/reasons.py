"""Puts a gate into words, for data that hides or bars an option without saying why."""

from collections.abc import Iterable, Iterator
from enum import Enum

from armybuilder.catalogue import effects
from armybuilder.catalogue.effects import Op
from armybuilder.catalogue.english import listed
from armybuilder.catalogue.limits import NO_LIMIT, Limit
from armybuilder.catalogue.numbers import show_number
from armybuilder.catalogue.queries import (
    ANY,
    FORCES,
    LIMIT_OF,
    MODEL,
    SELECTIONS,
    AllOf,
    AnyOf,
    Compare,
    Gate,
    Is,
    Not,
    Relation,
    Repeat,
)
from armybuilder.engine.core.arithmetic import as_text, change_number
from armybuilder.engine.core.counting import total
from armybuilder.engine.core.gates import applications, holds
from armybuilder.engine.core.nodes import Kind, Node
from armybuilder.engine.core.values import effects_on, tag_name, wording_of

_MOST_NAMED = 3


class _Cause(Enum):
    ONLY_FOR = "is only for"
    NOT_FOR = "is not for"
    LACKING = "needs"
    BARRING = "is not available with"


def why_hidden(node: Node) -> str:
    """Follows the node's name: "needs Armoury of Old Night"."""
    if node.kind is Kind.SLOT and (role := wording_of(node).role(node.definition.name)).is_known:
        return f"needs a slot for {role.name}"
    gates = []
    for effect, owner in reversed(effects_on(node, effects.HIDDEN)):
        hides, applies = as_text(effect.value) == "true", bool(applications(effect, owner))
        if hides == applies:
            gates.append((effect.gate, owner))
            if hides:
                # The last effect that applies has the final word.
                break
    if not gates and node.kind is Kind.FORCE and (owners := node.force_entry.make_owners()):
        return f"{_Cause.ONLY_FOR.value} {listed(_a_few(list(owners)), 'or')}"
    return _worded(gates) or "is not available here"


def why_no_room(limit: Limit, node: Node) -> str:
    """What holds a maximum at 0, to follow the node's name; empty if the data does not tell."""
    raising: list[tuple[Gate, Node]] = []
    lowering: list[tuple[Gate, Node]] = []
    for effect, owner in effects_on(node, limit.id):
        raises = change_number(0, effect, 1) > 0 or (effect.op, effect.value) == (Op.SET, NO_LIMIT)
        if applications(effect, owner):
            lowering += [] if raises else [(effect.gate, owner)]
        elif raises and not holds(effect.gate, owner):
            raising.append((effect.gate, owner))
        elif raises:
            repeats = (repeat for level in effect.repeats for repeat in level)
            raising += [(_first_step(repeat), owner) for repeat in repeats]
    return _worded(lowering) or _worded(raising)


def _first_step(repeat: Repeat) -> Gate:
    return Compare(repeat.query, Relation.AT_LEAST, 1 if repeat.round_up else repeat.every)


def _worded(gates: Iterable[tuple[Gate, Node]]) -> str:
    causes: dict[_Cause, dict[str, None]] = {}
    together: set[_Cause] = set()  # All of its names are needed, rather than any one.
    for gate, here in gates:
        for cause, name, jointly in _deciding(gate, here):
            causes.setdefault(cause, {})[name] = None
            if jointly and cause is _Cause.LACKING and len(causes[cause]) > 1:
                together.add(cause)
    parts = [
        f"{cause.value} {listed(_a_few(list(causes[cause])), 'and' if cause in together else 'or')}"
        for cause in _Cause
        if cause in causes
    ]
    return ", and ".join(parts[:2])


def _a_few(names: list[str]) -> list[str]:
    return names[:_MOST_NAMED] + (["others"] if len(names) > _MOST_NAMED else [])


def _deciding(gate: Gate, here: Node, jointly: bool = False) -> Iterator[tuple[_Cause, str, bool]]:
    """The things that gave the gate its answer, and whether they must all change to alter it."""
    answer = holds(gate, here)
    if isinstance(gate, AllOf | AnyOf):
        deciding = [member for member in gate.gates if holds(member, here) == answer]
        if isinstance(gate, AnyOf) == answer:
            for member in deciding:
                yield from _deciding(member, here, len(deciding) > 1)
        else:
            # Any one member would do, so the nearest to hand are named.
            ways = [list(_deciding(member, here, jointly)) for member in deciding]
            fewest = min((len(way) for way in ways if way), default=0)
            nearest = [way for way in ways if len(way) == fewest]
            if fewest == 1:
                # Joined by "and", causes of several sorts would read as if all were needed.
                sort = min((way[0][0] for way in nearest), key=list(_Cause).index)
                yield from (way[0] for way in nearest if way[0][0] is sort)
            elif nearest:
                yield from nearest[0]
    elif isinstance(gate, Not):
        yield from _deciding(gate.gate, here, jointly)
    elif isinstance(gate, Is):
        if name := tag_name(here, gate.query.tag):
            yield _Cause.NOT_FOR if answer else _Cause.ONLY_FOR, name, jointly
    elif isinstance(gate, Compare) and (told := _comparison(gate, here)):
        yield *told, jointly


def _comparison(gate: Compare, here: Node) -> tuple[_Cause, str] | None:
    catalogue, query, found = here.tree.catalogue, gate.query, total(gate.query, here)
    # The count at which the answer changes, going up.
    turn = gate.value + (gate.relation in (Relation.MORE, Relation.AT_MOST))
    if gate.relation in (Relation.EQUAL, Relation.UNEQUAL):
        turn += found > gate.value or found == gate.value == 0
    name = "models" if query.tag == MODEL else tag_name(here, query.tag)
    amount = show_number(turn)
    if query.measure.startswith(LIMIT_OF):
        what = f"a limit of {amount} or more"
    elif query.measure in (SELECTIONS, FORCES):
        what = f"{amount} or more {name}" if name and (turn > 1 or query.tag == MODEL) else name
    elif (cost_type := catalogue.cost_types.get(query.measure)) and (name or query.tag == ANY):
        unit = "points" if query.measure == catalogue.points else cost_type.name
        what = f"{amount} or more {unit} spent" + ("" if query.tag == ANY else f" on {name}")
    else:
        return None
    return (_Cause.LACKING if found < turn else _Cause.BARRING, what) if what else None
