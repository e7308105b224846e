"""Arming by count: "flamer, 1 of 19", with the stacks split and joined to suit."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.catalogue.definitions import Group, Option
from armybuilder.catalogue.limits import Bound
from armybuilder.engine.checks.availability import lock_reason
from armybuilder.engine.core.defaults import default_member, draft
from armybuilder.engine.core.gauges import local_bound
from armybuilder.engine.core.nodes import Node
from armybuilder.engine.core.settle import untaken
from armybuilder.engine.core.values import enclosing_groups
from armybuilder.engine.edits.automatic import keep_automatic_limits
from armybuilder.engine.edits.consequences import (
    brought_on_by,
    with_prime_holder,
    without_idle_prime_holder,
)
from armybuilder.engine.edits.stacks import change_some, joined, without
from armybuilder.engine.report import evaluate
from armybuilder.engine.views.headroom import most_for_one_holder
from armybuilder.files import limits
from armybuilder.roster.model import Roster, Selection
from armybuilder.roster.tree import change_selection, fresh_ids, renumbered

_MOST_ROUNDS = 200

Change = Callable[[Selection], Selection]


def set_count(
    roster: Roster, catalogue: Catalogue, unit_id: int, path: Sequence[str], count: int
) -> Roster:
    """Gives the unit `count` of the option at `path`, as near as its models allow.

    It takes the place of another in a full group, and of whatever the data rules out beside it.
    Otherwise an illegal result is not refused.
    """
    *holder_path, key = path
    count = max(0, min(count, limits.MAX_AMOUNT))
    before = evaluate(roster, catalogue).tree.by_id[unit_id]
    if count:
        roster = with_prime_holder(before, holder_path)
    for _ in range(_MOST_ROUNDS):
        holders = [evaluate(roster, catalogue).tree.by_id[unit_id]]
        for step in holder_path:
            holders = [c for holder in holders for c in holder.children if c.key == step]
        wanted = count - sum(_held(holder, key) * holder.number for holder in holders)
        if not holders or not wanted or (changed := _one_stack(holders, key, wanted)) is None:
            break
        roster = changed
    after = evaluate(roster, catalogue).tree.by_id[unit_id]
    if not count:
        roster = without_idle_prime_holder(after, holder_path)

    def is_asked(node: Node) -> bool:
        return node.path == tuple(path)

    return keep_automatic_limits(roster, catalogue, brought_on_by(before, after, path), is_asked)


def _one_stack(holders: list[Node], key: str, wanted: int) -> Roster | None:
    """Moves toward the count by changing the stack of holders that suits best."""
    roster = holders[0].tree.roster
    ids = fresh_ids(roster)
    alone = len(holders) == 1 and holders[0].number == 1
    each = abs(wanted) if alone else 1
    entry = holders[0].entry
    if swap := next((s for s in entry.swaps if s.standard and s.standard.key == key), None):
        plan = _restore(holders, swap, each) if wanted > 0 else None
    elif wanted < 0:
        plan = _take_away(holders, key, each, ids)
    else:
        option = entry.options.get(key)
        plan = _give(holders, option, each, alone, ids) if option else None
    if plan is None:
        return None
    holder, change = plan
    line = [node.selection for node in holder.lineage() if node.root][::-1]
    pieces = change_some(line, min(abs(wanted), holder.number), change, ids)
    return change_selection(roster, line[0].id, lambda _: pieces)


def _give(
    holders: list[Node], option: Option, each: int, alone: bool, ids: Iterator[int]
) -> tuple[Node, Change] | None:
    def has_room(probe: Node) -> bool:
        most = most_for_one_holder(probe)
        return alone or most is None or _held(probe.holder, option.key) < most

    def rank(probe: Node) -> tuple[object, ...]:
        holder = probe.holder
        displaces = _make_room(probe, 1) != list(holder.selection.children)
        plainness = 0 if displaces else len(holder.selection.children)
        held = _held(holder, option.key)
        return bool(lock_reason(probe)), held, displaces, plainness, -holder.number

    probes = [untaken(holder, option) for holder in holders]
    probe = min(filter(has_room, probes), key=rank, default=None)
    if probe is None:
        return None
    children = joined([*_make_room(probe, each), _like_its_fellows(probe, each, ids)])
    return probe.holder, lambda stack: replace(stack, children=children)


def _take_away(
    holders: list[Node], key: str, each: int, ids: Iterator[int]
) -> tuple[Node, Change] | None:
    taken = [c for holder in holders for c in holder.children if c.key == key and c.record]
    if not taken:
        return None
    node = min(taken, key=lambda c: (not lock_reason(c), len(c.holder.children), -c.first))
    stacks = node.holder.selection.children
    alike = [stack for stack in reversed(stacks) if stack.id in {c.id for c in taken}]
    children = without(stacks, sorted(alike, key=lambda stack: len(stack.children)), each)
    for group in reversed(enclosing_groups(node)):
        left = {stack.id: stack.amount for stack in children}
        held = sum(left.get(member.selection.id, 0) for member in _members(node.holder, group))
        short = (local_bound(group, Bound.MIN) or 0) - held
        if short > 0 and (default := default_member(group)) and default.key != key:
            children.append(draft(untaken(node.holder, default), short).selection(ids))
            break
    return node.holder, lambda stack: replace(stack, children=joined(children))


def _restore(holders: list[Node], swap: Group, each: int) -> tuple[Node, Change] | None:
    """Gives the standard item back, starting with those who hold the commonest replacement."""
    swapped = [c for holder in holders for c in holder.children if swap in c.groups]
    if not swapped:
        return None
    node = max(swapped, key=lambda member: member.number)
    children = without(node.holder.selection.children, [node.selection], each)
    return node.holder, lambda stack: replace(stack, children=tuple(children))


def _make_room(probe: Node, count: int) -> list[Selection]:
    """The holder's stacks, less those that must give way in the option's groups."""
    stacks = list(probe.holder.selection.children)
    for group in reversed(enclosing_groups(probe)):
        if (most := local_bound(group, Bound.MAX)) is not None:
            ids = {member.id for member in _members(probe.holder, group)}
            members = [stack for stack in stacks if stack.id in ids]
            others = [stack for stack in members if stack.key != probe.key]
            others.sort(key=lambda stack: (-stack.amount, len(stack.children)))
            over = sum(stack.amount for stack in members) + count - most
            stacks = without(stacks, others, max(0, over))
    return stacks


def _like_its_fellows(probe: Node, amount: int, ids: Iterator[int]) -> Selection:
    """A new model takes up what all of its kind have, if that is a habit or a compulsory choice."""
    start = draft(probe, amount)
    fellows = [child for child in probe.holder.children if child.key == probe.key]
    shared = [
        child
        for child in (fellows[0].children if fellows else ())
        if child.record and all(child.record in fellow.selection.children for fellow in fellows)
        if sum(fellow.amount for fellow in fellows) > 1
        or any(group.minimums for group in child.groups)
    ]
    start.children = [
        default
        for default in start.children
        if not any(
            child.key == default.node.key or (child.groups and child.groups == default.node.groups)
            for child in shared
        )
    ]
    new = start.selection(ids)
    copies = (renumbered(child.selection, ids) for child in shared)
    return replace(new, children=(*new.children, *copies))


def _members(holder: Node, group: Node) -> list[Node]:
    return [child for child in holder.children if group.definition in child.groups]


def _held(holder: Node, key: str) -> int:
    return sum(child.amount for child in holder.children if child.key == key)
