"""Detachments as their slots, and the ledger of what unlocked them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from armybuilder.catalogue.limits import Bound, Limit
from armybuilder.catalogue.numbers import Number
from armybuilder.engine.checks.pools import Pool
from armybuilder.engine.checks.unlocks import Matching
from armybuilder.engine.checks.wording import label
from armybuilder.engine.core.counting import matches, total
from armybuilder.engine.core.gauges import allowance, counts_selections, limit_scope
from armybuilder.engine.core.nodes import Node
from armybuilder.engine.core.values import is_hidden, name_of, role_of, wording_of
from armybuilder.engine.views.info import RuleView, shown_by
from armybuilder.engine.views.units import UnitView

OTHER_ROLE = "Other"


class SlotView(NamedTuple):
    """A detachment's room for one role. Prime slots are part of `allowed`."""

    category: str
    role: str
    units: tuple[UnitView, ...]
    allowed: int | None  # None when there is no limit.
    prime_allowed: int
    prime_units: tuple[int, ...]  # Ids.
    restriction: str  # "only Cavalry Troop"

    @property
    def has_room(self) -> bool:
        return self.allowed is None or len(self.units) < self.allowed


class Unlock(NamedTuple):
    officer: str
    officer_id: int | None
    opens: tuple[str, ...]  # The kinds or names of detachment that it can be spent on.
    detachment: str  # Empty while unspent.
    detachment_id: int | None


class Budget(NamedTuple):
    """ "Auxiliary 3/6". One unlock may count as spare in several budgets."""

    name: str
    used: Number
    allowed: Number


class DetachmentView:
    """A force. With `is_army` it is the army itself, or a chart that holds detachments."""

    def __init__(self, node: Node, unlocked_by: str = "") -> None:
        self.node = node
        entry, record = node.force_entry, node.record
        self.id = node.id
        self.key = node.key
        self.parent_id = node.holder.id
        self.name = name_of(node)
        self.custom_name = record.custom_name if record else ""
        self.note = record.note if record else ""
        self.kind = entry.kind
        self.is_army = entry.is_army
        self.is_frame = entry.is_frame
        self.faction = node.faction.name if node.faction else ""
        self.faction_id = node.faction.id if node.faction else ""
        self.hides_options = bool(node.faction and node.faction.hides_options)
        self.unknown = node.unknown
        self.unlocked_by = unlocked_by
        self.remarks = entry.remarks
        self.open_points = entry.open_points
        self.units = tuple(UnitView(root) for root in node.children if not root.entry.setting)
        own = node.costs.get(node.tree.catalogue.points, 0)
        self.points: Number = own + sum(unit.points for unit in self.units)

    @cached_property
    def rules(self) -> tuple[RuleView, ...]:
        assert self.node.faction
        return shown_by(self.node, extra=self.node.faction.info).rules

    @cached_property
    def slots(self) -> tuple[SlotView, ...]:
        """Those with room or with units, in the order of their roles."""
        written = self.node.force_entry.slots
        categories = [
            key for key, slot in written.items() if not (slot.prime_of or slot.for_settings)
        ]
        categories += [unit.node.primary for unit in self.units]
        nodes = (self.node.tree.slot(self.node, each) for each in dict.fromkeys(categories))
        return tuple(filter(None, map(self._slot, sorted(nodes, key=lambda n: role_of(n).rank))))

    def _slot(self, node: Node) -> SlotView | None:
        force, category = self.node, node.primary
        written = force.force_entry.slots
        allowed = _room(node)[0] if category in written or not category else 0
        units = tuple(unit for unit in self.units if unit.node.primary == category)
        if allowed == 0 and not units:
            return None
        prime_allowed, primes = 0, []
        for prime in written.values():
            if prime.prime_of and prime.prime_of == category:
                prime_node = force.tree.slot(force, prime.category)
                room, limit = _room(prime_node)
                prime_allowed = room or 0
                if limit and total(limit.query, prime_node):
                    scope = limit_scope(limit, prime_node)
                    primes = matches(limit.query, scope) if scope else []
        role = wording_of(node).role(name_of(node))
        return SlotView(
            category,
            role.name or OTHER_ROLE,
            units,
            allowed,
            prime_allowed,
            tuple(dict.fromkeys(found.root.selection.id for found in primes if found.root)),
            role.restriction or " ".join(node.definition.remarks),
        )


def _room(slot: Node) -> tuple[int | None, Limit | None]:
    """The slot's tightest maximum within its force."""
    rooms = [
        (max(0, int(allowed)), limit)
        for limit in slot.definition.limits
        if limit.bound is Bound.MAX and counts_selections(limit)
        if (allowed := allowance(limit, slot)) is not None
    ]
    room, limit = min(rooms, key=lambda pair: pair[0], default=(None, None))
    return 0 if is_hidden(slot) else room, limit


def ledger_of(matching: Matching) -> tuple[Unlock, ...]:
    return tuple(
        Unlock(
            label(key.officer),
            key.officer.id,
            tuple(key.officer.tree.catalogue.name_of(tag) for tag in key.opens),
            label(key.spent_on) if key.spent_on else "",
            key.spent_on.id if key.spent_on else None,
        )
        for key in matching.keys
    )


def budgets_of(matching: Matching, ledger: tuple[Unlock, ...]) -> tuple[Budget, ...]:
    def budget_name(force: Node) -> str:
        entry = force.force_entry
        return entry.name if any(entry.name in unlock.opens for unlock in ledger) else entry.kind

    used = Counter(budget_name(force) for force in matching.locked)
    allowed = used - Counter(budget_name(force) for force in matching.unopened)
    allowed.update(name for unlock in ledger if not unlock.detachment for name in unlock.opens)
    forces = (*matching.locked, *(key.officer.holder for key in matching.keys))
    whose = _whose(forces[0].holder) if forces and forces[0].holder.force else ""
    names = sorted({*used, *allowed})
    return tuple(Budget(name + whose, used[name], allowed[name]) for name in names)


def _whose(chart: Node) -> str:
    """An ally's budgets are told from the army's own by its faction."""
    return "" if chart.force_entry.is_army else f" ({(chart.faction or chart.definition).name})"


def pooled_ledger(pools: Iterable[Pool]) -> Iterator[Unlock]:
    for pool in pools:
        for officer, opened in pool.spending():
            name, force_id = (label(opened), opened.id) if opened else ("", None)
            yield Unlock(label(officer), officer.id, (pool.kind,), name, force_id)


def pooled_budgets(pools: Iterable[Pool]) -> Iterator[Budget]:
    for pool in pools:
        if pool.used or pool.allowed > 0:
            yield Budget(pool.kind + _whose(pool.chart), pool.used, max(0, pool.allowed))
