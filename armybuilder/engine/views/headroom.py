"""How many of an option the limits leave room for."""

from collections.abc import Iterator

from msgspec import Struct

from armybuilder.catalogue.definitions import Slot
from armybuilder.catalogue.limits import Bound, Limit
from armybuilder.catalogue.queries import ANY
from armybuilder.engine.checks.wording import fill, label
from armybuilder.engine.core.counting import contains, total
from armybuilder.engine.core.gauges import (
    allowance,
    counts_selections,
    is_local,
    limit_scope,
    local_bound,
)
from armybuilder.engine.core.nodes import Node
from armybuilder.engine.core.values import enclosing_groups


class SharedCap(Struct, frozen=True):
    """A limit that reaches past one holder, such as one vox in the unit."""

    allowed: int
    spare: int
    reason: str


def most_for_one_holder(option: Node) -> int | None:
    """Counts on other members of its groups giving way."""
    bounds = (local_bound(node, Bound.MAX) for node in (option, *enclosing_groups(option)))
    return min((bound for bound in bounds if bound is not None), default=None)


def tightest_shared_cap(option: Node) -> SharedCap | None:
    caps = []
    for limit, owner in _shared_limits(option):
        allowed, scope = allowance(limit, owner), limit_scope(limit, owner)
        if allowed is not None and scope and contains(scope, option):
            found = total(limit.query, owner)
            template = limit.reason or _reason(owner, scope)
            spare = int(allowed - found) + _freed(option, limit.query.tag)
            caps.append(SharedCap(int(allowed), spare, fill(template, owner, found, allowed)))
    return min(caps, key=lambda cap: cap.spare, default=None)


def _reason(owner: Node, scope: Node) -> str:
    if isinstance(owner.definition, Slot) and owner.definition.prime_of:
        return "needs a free {name} slot"
    return f"is limited to {{allowed}} in {label(scope)}"


def _freed(option: Node, tag: str) -> int:
    """1 if taking the option would replace something that the same cap counts."""
    holder = option.holder
    if not option.groups or holder.number != 1 or most_for_one_holder(option) != 1:
        return 0
    rivals = (child for child in holder.children if option.groups[-1] in child.groups)
    return int(any(rival.key != option.key and tag in rival.tags for rival in rivals))


def _shared_limits(option: Node) -> Iterator[tuple[Limit, Node]]:
    owners = [option, *enclosing_groups(option)]
    if force := option.force:
        owners += [
            option.tree.slot(force, category)
            for category, slot in force.force_entry.slots.items()
            if any(limit.query.tag in option.tags for limit in slot.limits)
        ]
    for owner in owners:
        for limit in owner.definition.limits:
            counts_it = limit.query.tag != ANY and limit.query.tag in option.tags
            if limit.bound is Bound.MAX and counts_selections(limit) and counts_it:
                if owner.parent is force or not is_local(limit, owner):
                    yield limit, owner
