"""Shares out among a unit's models what the text gives to the unit: its size, a flamer, a vox."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from armybuilder.files import limits
from armybuilder.formats.text.menu import Menu, Reading
from armybuilder.roster.model import Selection


class Bearers(NamedTuple):
    """The models of one kind, and the option that they would take."""

    path: tuple[str, ...]
    reading: Reading
    only: int = 0  # The id of one stack of them, or 0 for any.


def main_kind(menu: Menu) -> Reading | None:
    """The kind of model that a larger unit has more of."""
    amounts = {stack.key: stack.amount for stack in menu.defaults}

    def likelihood(kind: Reading) -> tuple[bool, bool, int]:
        amount = amounts.get(kind.option.key, 0)
        return not kind.out_of_place, kind.most is None or kind.most > max(1, amount), amount

    present = [kind for kind in menu.models if amounts.get(kind.option.key, 0) > 1]
    return max(present or menu.models, key=likelihood, default=None)


def resized(
    stacks: list[Selection], menu: Menu, size: int, uncounted: Sequence[Reading]
) -> list[Selection]:
    """Adds or removes plain models. A kind named without a count may be the whole unit."""
    whole = (kind for kind in uncounted if kind.is_model and (kind.most or size) >= size)
    kind = next(whole, None) or main_kind(menu)
    if kind is None or menu.size_of(stacks) == size:
        return stacks
    key = kind.option.key
    plain = Selection(0, key, 1, kind.menu.defaults, name=kind.entry.name)
    more, odd = divmod(size - menu.size_of(stacks), max(1, menu.size_of([plain])))
    alike = [stack for stack in stacks if stack.key == key]
    grown = next((s for s in alike if kind in uncounted or s.children == plain.children), None)
    amount = min(more + (grown.amount if grown else 0), limits.MAX_AMOUNT)
    if odd or amount < 0:
        return stacks
    if grown is None:
        return [*stacks, replace(plain, amount=amount)]
    changed = (replace(s, amount=amount) if s is grown else s for s in stacks)
    return [stack for stack in changed if stack.amount]


def shared_out(
    stacks: list[Selection], menu: Menu, kinds: Sequence[Bearers], each: int, heads: int | None
) -> tuple[list[Selection], int]:
    """Gives `each` to `heads` models, or to all with room. Also says how many got it."""
    most, done = limits.MAX_AMOUNT**2 if heads is None else heads, 0
    for bearers in kinds:
        stacks, more = _among(stacks, menu, bearers, each, most - done)
        done += more
    return stacks, done


def _among(
    stacks: Sequence[Selection], menu: Menu, bearers: Bearers, each: int, most: int
) -> tuple[list[Selection], int]:
    """The plainest models come first."""
    key, *below = bearers.path
    pieces, done = [[stack] for stack in stacks], 0
    for index, stack in sorted(enumerate(stacks), key=lambda pair: len(pair[1].children)):
        if stack.key != key or (not below and bearers.only not in (0, stack.id)):
            continue
        left, inner, changed = stack.amount, menu[key].menu, []
        while left and done < most:
            if below:
                deeper = bearers._replace(path=tuple(below))
                children, heads = _among(stack.children, inner, deeper, each, most - done)
            else:
                children, heads = _armed(stack.children, inner, bearers.reading, each)
            if not heads:
                break
            copies = min(left, (most - done) // heads)
            changed.append(replace(stack, amount=copies, children=tuple(children)))
            left, done = left - copies, done + copies * heads
        pieces[index] = [replace(stack, amount=left)] * bool(left) + changed
    return _joined([piece for stack in pieces for piece in stack]), done


def _armed(
    held: Sequence[Selection], menu: Menu, reading: Reading, each: int
) -> tuple[list[Selection], int]:
    """What one model then has, and 1; or 0 if it has no room."""
    key = reading.option.key
    if not reading.stored or any(s.key == key and s in menu.defaults for s in held):
        return list(held), 1
    chosen = [
        (other, s.amount) for s in held if s not in menu.defaults if (other := menu.of_key(s.key))
    ]
    if menu.excess([*chosen, (reading, each)]) > menu.excess(chosen):
        return list(held), 0
    standing = menu.standing([key])
    kept = [stack for stack in held if stack not in menu.defaults or stack in standing]
    order = list(menu.offered.options)
    place = sum(stack.key in order[: order.index(key)] for stack in kept)
    kept.insert(place, Selection(0, key, each, reading.menu.defaults, name=reading.entry.name))
    return kept, 1


def _joined(stacks: list[Selection]) -> list[Selection]:
    alike: dict[tuple[int, Selection], int] = {}
    for stack in stacks:
        one = stack.id, replace(stack, amount=1)
        alike[one] = alike.get(one, 0) + stack.amount
    return [replace(one, amount=amount) for (_, one), amount in alike.items()]
