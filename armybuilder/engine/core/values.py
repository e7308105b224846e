"""A field's value after effects, and the steps that led to it."""

from collections.abc import Sequence
from typing import NamedTuple

from armybuilder.catalogue import effects
from armybuilder.catalogue.catalogue import CostType
from armybuilder.catalogue.effects import Effect, Effects, Op, Part, Value
from armybuilder.catalogue.english import annotated
from armybuilder.catalogue.numbers import Number
from armybuilder.catalogue.wording import AS_WRITTEN, Role, Wording
from armybuilder.engine.core.arithmetic import as_text, change_number, change_text
from armybuilder.engine.core.gates import applications
from armybuilder.engine.core.nodes import Node, group_node
from armybuilder.engine.core.reach import Owned, admits, sent_to
from armybuilder.engine.core.tree import Tree


class Step(NamedTuple):
    """One effect's part in a final value."""

    source: str
    op: Op
    value: Value
    times: int
    result: str

    def __str__(self) -> str:
        if self.op in (Op.INCREMENT, Op.DECREMENT) and not isinstance(self.value, str):
            change = self.value * self.times * (1 if self.op is Op.INCREMENT else -1)
            return f"{change:+} {self.source}".strip()
        return f"{self.result} from {self.source}" if self.source else f"now {self.result}"


def effects_on(
    node: Node,
    field: str,
    own: Effects | None = None,
    part: Part = Part.NODE,
    singled: bool = False,
) -> Sequence[Owned]:
    """In running order. `own` and `part` ask about a profile or rule that the node shows."""
    written = (own or node.definition.effects).on.get(field)
    found = [(effect, node) for effect in written] if written else []
    if field in node.tree.broadcast_fields:
        sent = [pair for pair in sent_to(node, field, part) if admits(*pair, node, singled)]
        if sent:
            found = sorted(found + sent, key=lambda pair: pair[0].order)
    return found


def active(owned: Sequence[Owned]) -> list[Effect]:
    return [effect for effect, owner in owned if applications(effect, owner)]


def number_after(owned: Sequence[Owned], value: Number, steps: list[Step] | None = None) -> Number:
    for effect, owner in owned:
        if times := applications(effect, owner):
            before, value = value, change_number(value, effect, times)
            if steps is not None and value != before:
                steps.append(Step(effect.source, effect.op, effect.value, times, as_text(value)))
    return value


def text_after(owned: Sequence[Owned], value: str, steps: list[Step] | None = None) -> str:
    for effect, owner in owned:
        if times := applications(effect, owner):
            before, value = value, change_text(value, effect, times)
            if steps is not None and value != before:
                steps.append(Step(effect.source, effect.op, effect.value, times, value))
    return value


def flag_after(owned: Sequence[Owned], value: bool) -> bool:
    # The last one that applies wins, so those before it need not be tested.
    for effect, owner in reversed(owned):
        if effect.op is Op.SET and applications(effect, owner):
            return as_text(effect.value) == "true"
    return value


def name_of(node: Node, singled: bool = False) -> str:
    """As it is shown."""
    name, definition = written_name_of(node, singled), node.definition
    if name == (definition.written_name or definition.name):
        return definition.name
    return wording_of(node).shown(name) or name


def written_name_of(node: Node, singled: bool = False) -> str:
    """As the data has it, and so as files keep it."""
    name = node.definition.written_name or node.definition.name
    name = text_after(effects_on(node, effects.NAME, singled=singled), name)
    return annotated(name, text_after(effects_on(node, effects.ANNOTATION), ""))


def wording_of(node: Node) -> Wording:
    return node.faction.wording if node.faction else AS_WRITTEN


def tag_name(node: Node, tag: str) -> str:
    """For a sentence about the node; empty if the tag has no name that a player would know."""
    return wording_of(node).shown(node.catalogue.name_of(tag))


def role_of(node: Node) -> Role:
    return wording_of(node).role(node.catalogue.name_of(node.primary))


def is_hidden(node: Node) -> bool:
    return flag_after(effects_on(node, effects.HIDDEN), node.definition.hidden)


def is_cost_hidden(cost_type: CostType, tree: Tree) -> bool:
    """Its effects are tested at each force, and one that shows it is enough."""
    written = cost_type.effects.on.get(effects.HIDDEN, ())
    return all(
        flag_after([(effect, node) for effect in written], cost_type.hidden)
        for node in tree.forces or [tree.top]
    )


def enclosing_groups(node: Node) -> tuple[Node, ...]:
    if not (chain := node.groups):
        return ()
    holder = node.holder
    if holder.group_nodes is None:
        holder.group_nodes = {}
    if (found := holder.group_nodes.get(chain)) is None:
        made = (group_node(holder, chain[:depth]) for depth in range(1, len(chain) + 1))
        found = holder.group_nodes[chain] = tuple(made)
    return found


def is_out_of_sight(node: Node) -> bool:
    """Hidden, or in a hidden group."""
    return is_hidden(node) or any(is_hidden(group) for group in enclosing_groups(node))
