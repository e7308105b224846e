"""Splitting stacks so that some models differ, and joining those that have become alike."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from math import prod

from armybuilder.roster.model import Selection
from armybuilder.roster.tree import renumbered


def change_some(
    line: Sequence[Selection],
    how_many: int,
    change: Callable[[Selection], Selection],
    ids: Iterator[int],
) -> list[Selection]:
    """Changes `how_many` of the last stack in `line`, a run of stacks each inside the one before.

    Returns the stacks that take the place of the first.
    """
    stack, *below = line
    in_each = prod(inner.amount for inner in below)
    whole, part = divmod(how_many, in_each)

    def changed(amount: int, inside: int) -> Selection:
        if not below:
            return replace(change(stack), amount=amount)
        children = [
            piece
            for child in stack.children
            for piece in (change_some(below, inside, change, ids) if child is below[0] else [child])
        ]
        return replace(stack, amount=amount, children=joined(children))

    rest = stack.amount - whole - bool(part)
    pieces = [replace(stack, amount=rest)] if rest else []
    pieces += [changed(whole, in_each)] if whole else []
    pieces += [changed(1, part)] if part else []
    return [pieces[0], *(replace(renumbered(piece, ids), favoured=False) for piece in pieces[1:])]


def joined(stacks: Iterable[Selection]) -> tuple[Selection, ...]:
    """Stacks alike become one; those of one kind stay together, where the first of them was."""
    kinds: dict[str, dict[object, Selection]] = {}
    for stack in stacks:
        alike = kinds.setdefault(stack.key, {})
        if first := alike.get(loadout := _loadout(stack)):
            stack = replace(
                first, amount=first.amount + stack.amount, favoured=first.favoured or stack.favoured
            )
        alike[loadout] = stack
    return tuple(stack for alike in kinds.values() for stack in alike.values())


def without(stacks: Sequence[Selection], order: Iterable[Selection], count: int) -> list[Selection]:
    """Takes `count` away from `stacks`, emptying those in `order` one after another."""
    taken = {}
    for stack in order:
        taken[stack.id] = min(stack.amount, count)
        count -= taken[stack.id]
    left = (replace(stack, amount=stack.amount - taken.get(stack.id, 0)) for stack in stacks)
    return [stack for stack in left if stack.amount]


def _loadout(stack: Selection) -> object:
    held = frozenset((child.key, child.amount, _loadout(child)) for child in stack.children)
    attached = tuple((each.key, each.to) for each in stack.attachments)
    return stack.custom_name, stack.note, attached, held, len(stack.children)
