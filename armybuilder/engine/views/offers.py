"""Units and detachments that could be added, with their prices and what stands in the way."""

from collections.abc import Iterator
from functools import cached_property

from armybuilder.catalogue.catalogue import Faction
from armybuilder.catalogue.definitions import Option
from armybuilder.catalogue.limits import Bound
from armybuilder.catalogue.numbers import Number
from armybuilder.catalogue.queries import FORCES
from armybuilder.engine.checks.availability import hiding, lock_reason, unmet
from armybuilder.engine.checks.limits import has_slot_for
from armybuilder.engine.checks.pools import lacking_unlock
from armybuilder.engine.checks.unlocks import Matching
from armybuilder.engine.checks.wording import fill
from armybuilder.engine.core.counting import total
from armybuilder.engine.core.gauges import allowance
from armybuilder.engine.core.nodes import Kind, Node, force_node
from armybuilder.engine.core.settle import untaken
from armybuilder.engine.core.values import is_hidden, name_of, role_of
from armybuilder.engine.event.checks import ban_on
from armybuilder.engine.views.contents import contents_of
from armybuilder.engine.views.detachments import OTHER_ROLE, DetachmentView, SlotView
from armybuilder.engine.views.legal_price import legal_price
from armybuilder.engine.views.settings import is_shown_setting


class UnitOffer:
    """A root entry as it would stand in one detachment."""

    def __init__(self, force: Node, option: Option) -> None:
        self._node = node = untaken(force, option)
        self.key = option.key
        self.name = name_of(node)
        self.category = node.primary
        self._role = role_of(node)
        self.role = self._role.name or OTHER_ROLE
        self.role_rank = self._role.rank
        self.has_slot = has_slot_for(force, node.primary)
        self.purpose = option.entry.purpose

    @property
    def contents(self) -> tuple[str, ...]:
        """The names of its models, weapons, options, rules and types."""
        return contents_of(self._node.entry)

    @cached_property
    def price(self) -> Number:
        """Once it is legal."""
        return legal_price(self._node)

    @cached_property
    def locked(self) -> str:
        """Why it may not be taken there, room aside, to follow its name."""
        if self._only_lacks_a_slot and not unmet(self._node):
            return ban_on(self._node)
        return lock_reason(self._node) or ban_on(self._node)

    @cached_property
    def hidden(self) -> bool:
        return self._hider is not None and not self._only_lacks_a_slot

    @cached_property
    def _hider(self) -> Node | None:
        return hiding(self._node)

    @cached_property
    def _only_lacks_a_slot(self) -> bool:
        """Community data hides the slots that a detachment lacks, and with them their units."""
        if self._hider is None or self._hider.kind is not Kind.SLOT:
            return False
        if self._role.is_known:
            return not self._role.restriction
        tree = self._node.tree
        others = (force for force in tree.forces if self.category in force.force_entry.slots)
        return any(not is_hidden(tree.slot(force, self.category)) for force in others)


class DetachmentOffer:
    """A force that could be added under `parent_id`, or to the list itself if that is None."""

    def __init__(self, node: Node, matching: Matching) -> None:
        self._node = node
        self._matching = matching
        assert node.faction
        self.key = node.key
        self.parent_id = node.holder.id
        self.faction_id = node.faction.id
        self.name = name_of(node)
        self.aliases = node.definition.aliases
        self.kind = node.force_entry.kind
        self.joins = node.force_entry.joins  # It is added with `edits.add_detachment`.
        self.remarks = node.definition.remarks
        self.hidden = is_hidden(node)

    @cached_property
    def slots(self) -> tuple[SlotView, ...]:
        return DetachmentView(self._node).slots

    @property
    def starts_an_army(self) -> bool:
        node, chart = self._node, self._node.force_entry
        assert node.faction
        opening = (each for each in chart.forces if each.starts or each.required)
        return chart.is_army and any(
            not is_hidden(force_node(node, entry, node.faction)) for entry in opening
        )

    @cached_property
    def replaces(self) -> DetachmentView | None:
        """The army's Primary Detachment, if this is another that could take its place."""
        node, chart = self._node, self._node.holder
        others = chart.force_entry.forces if chart.force and chart.force_entry.is_army else ()
        opening = next((each for each in others if each.starts or each.required), None)
        if not (opening and self.kind and opening.kind == self.kind) or self.hidden:
            return None
        held = next((each for each in chart.forces if each.force_entry.kind == self.kind), None)
        if held is None or held.key == node.key or lock_reason(node) or ban_on(node):
            return None
        return DetachmentView(held)

    @cached_property
    def barred(self) -> str:
        """The part of `locked` that no further officer would mend."""
        node = self._node
        if reason := lock_reason(node) or ban_on(node):
            return reason
        for owner in (node, node.holder):
            for limit in owner.definition.limits:
                counts_it = limit.query.measure == FORCES and limit.query.tag in node.tags
                if counts_it and limit.bound is Bound.MAX:
                    found, allowed = total(limit.query, owner), allowance(limit, owner)
                    if allowed is not None and found >= allowed:
                        return fill(limit.reason or "is limited to {allowed}", node, found, allowed)
        return ""

    @cached_property
    def locked(self) -> str:
        """Why adding it would break a rule, to follow its name."""
        node = self._node
        if reason := self.barred:
            return reason
        if pool := lacking_unlock(node):
            return f"needs an officer who unlocks another {pool.counted(1)}"
        needed = node.force_entry.needs_unlock
        return needed.reason if needed and not self._matching.could_open(node) else ""

    def unit(self, key: str) -> UnitOffer | None:
        return unit_offer(self._node, key)

    def holds(self, key: str) -> bool:
        """Whether it has a slot that the root entry may fill."""
        return fits(DetachmentView(self._node), key)


def unit_offer(force: Node, key: str) -> UnitOffer | None:
    option = force.faction.option(key) if force.faction else None
    return UnitOffer(force, option) if option else None


def unit_offers(force: Node) -> tuple[UnitOffer, ...]:
    options = force.faction.options.values() if force.faction else ()
    # A list from another program may lack a setting, which can then be added as a unit is.
    held = {root.key for other in force.tree.forces for root in other.children}
    return tuple(
        UnitOffer(force, option)
        for option in options
        if not option.entry.setting
        or (force.force_entry.is_army and is_shown_setting(option.entry) and option.key not in held)
    )


def fits(detachment: DetachmentView, key: str) -> bool:
    """Whether the root entry could legally take a free slot there."""
    offer = unit_offer(detachment.node, key)
    if offer is None or not offer.has_slot:
        return False
    free = (slot for slot in detachment.slots if slot.has_room)
    return (not offer.category or any(slot.category == offer.category for slot in free)) and (
        not offer.locked
    )


def detachment_offers(
    parent: Node, faction: Faction, matching: Matching
) -> Iterator[DetachmentOffer]:
    for entry in parent.force_entry.forces if parent.force else faction.forces:
        yield DetachmentOffer(force_node(parent, entry, faction), matching)
