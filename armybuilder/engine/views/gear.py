"""What a model or a unit holds."""

from dataclasses import dataclass, field

from armybuilder.catalogue import effects
from armybuilder.catalogue.definitions import Entry, Option
from armybuilder.catalogue.effects import Op
from armybuilder.catalogue.numbers import Number
from armybuilder.catalogue.queries import MODEL
from armybuilder.engine.core.nodes import Node, option_node
from armybuilder.engine.core.values import active, effects_on, name_of
from armybuilder.engine.views.info import ProfileView, RuleView, shown_by
from armybuilder.engine.views.weapons import (
    WeaponView,
    given_up,
    kept,
    weapons_of_item,
)


@dataclass(frozen=True, slots=True)
class GearView:
    """A weapon, an item of wargear or an upgrade."""

    name: str
    count: int  # For each one of whatever holds it.
    points: Number  # Of that count, with what it holds.
    chosen: bool  # Rather than standard issue.
    profiles: tuple[ProfileView, ...]
    rules: tuple[RuleView, ...]
    gear: tuple["GearView", ...]
    weapons: tuple[WeaponView, ...]  # Of that count, with those of what it holds.
    prime: bool
    key: str = field(compare=False)  # Of its option.


def gear_view(node: Node, count: int) -> GearView:
    shown = shown_by(node)
    tree = node.tree
    if node.in_list:
        held = gear_of(node)
    else:
        held = tuple(gear_view(option_node(node, o), amount) for o, amount in node.entry.carries)
    own = node.costs.get(tree.catalogue.points, 0)
    name, inner = name_of(node), (weapon for gear in held for weapon in gear.weapons)
    return GearView(
        name,
        count,
        count * (own + sum(gear.points for gear in held)),
        node.record is not None,
        shown.profiles,
        shown.rules,
        held,
        weapons_of_item(node, name, count, shown.profiles, inner),
        is_prime(node),
        node.key,
    )


def is_prime(node: Node) -> bool:
    return any(group.prime for group in node.groups)


def is_model(node: Node) -> bool:
    return node.entry.type == MODEL


def holds_models(node: Node) -> bool:
    return any(is_model(below) for below in node.descendants())


def items_of(holder: Node) -> list[Node]:
    items = [each for each in holder.children if not is_model(each) and not holds_models(each)]
    gone = list(given_up(items))
    kept = (item for item in items if item not in gone)
    return [each for item in kept for each in (items_of(item) if _is_mere(item) else [item])]


def _is_mere(item: Node) -> bool:
    """Bookkeeping gives way to what it holds, unless it has a price or a rule to show."""
    points = item.costs.get(item.catalogue.points)
    in_setting = item.root and item.root.entry.setting
    return item.entry.bookkeeping and not (points or item.entry.info or in_setting)


def gear_of(holder: Node, times: int = 1, singled: bool = False) -> tuple[GearView, ...]:
    held = [(item, item.amount) for item in items_of(holder)]
    held += [(item, 1) for item in kept(holder)] if holder.in_list else []
    for effect in active(effects_on(holder, effects.GEAR, singled=singled)):
        if isinstance(item := effect.item, Entry):
            held = [pair for pair in held if pair[0].definition.name != item.name]
            if effect.op is Op.ADD:
                held.append((option_node(holder, Option(item)), 1))
    return tuple(gear_view(node, amount * times) for node, amount in held)
