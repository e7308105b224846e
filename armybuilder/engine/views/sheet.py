"""A unit's options as controls. Each is keyed by path and counts over every stack beneath it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TypeAlias

from armybuilder.catalogue.definitions import Container, Entry, Group, Option
from armybuilder.catalogue.limits import Bound
from armybuilder.catalogue.numbers import Number
from armybuilder.catalogue.queries import MODEL
from armybuilder.engine.checks.availability import hiding, lock_reason
from armybuilder.engine.core.defaults import draft
from armybuilder.engine.core.gauges import local_bound
from armybuilder.engine.core.nodes import Node, group_node
from armybuilder.engine.core.settle import untaken
from armybuilder.engine.core.values import is_out_of_sight, name_of
from armybuilder.engine.event.checks import ban_on
from armybuilder.engine.views.gear import GearView, gear_view
from armybuilder.engine.views.headroom import SharedCap, most_for_one_holder, tightest_shared_cap
from armybuilder.engine.views.prices import unit_price

Path: TypeAlias = tuple[str, ...]
Control: TypeAlias = "Choice | ChoiceGroup"


class Choice:
    """One option, or one kind of model. `edits.set_count` with its `path` changes `count`."""

    def __init__(
        self,
        holders: Sequence[Node],
        option: Option,
        standard: bool = False,
        in_hidden_group: bool = False,
    ) -> None:
        self._holders = holders
        self._in_hidden_group = in_hidden_group
        # A Prime Advantage is offered before the entry that holds it has been taken.
        self._outer = holders[0] if not holders[0].in_list and holders[0].entry.advantages else None
        self._option = option
        self._taken = [c for holder in holders for c in holder.children if c.key == option.key]
        self.path: Path = (*holders[0].path, option.key)
        self.holders = sum(holder.number for holder in holders)
        self.count = sum(node.number for node in self._taken)
        self.standard = standard  # What the other members of its group replace.
        self.step = option.entry.step
        self.aliases = option.entry.aliases
        self.summary = option.entry.summary
        self.purpose = option.entry.purpose
        self.heading = option.entry.heading
        self.is_model = option.entry.type == MODEL or bool(option.entry.included)
        self.unknown = any(node.unknown for node in self._taken)

    @cached_property
    def name(self) -> str:
        return name_of(self._example)

    @cached_property
    def price(self) -> Number:
        """Of one more, as it would start."""
        return draft(self._example).price

    @cached_property
    def price_per_model(self) -> Number | None:
        """The rate of a whole-unit option that is priced by the model."""
        times, each = unit_price(self._example)
        return each if times != 1 else None

    @cached_property
    def gear(self) -> GearView:
        """Its profiles and rules, and those of whatever it is a bundle of."""
        return gear_view(self._example, 1)

    @cached_property
    def brings(self) -> tuple[GearView, ...]:
        """What it starts with, as a Rite of War does its Gambit."""
        return tuple(gear_view(each.node, each.amount) for each in draft(self._example).children)

    @cached_property
    def least(self) -> int:
        if not self._option.entry.minimums:
            return 0
        return sum((local_bound(p, Bound.MIN) or 0) * p.holder.number for p in self._open_probes)

    @cached_property
    def most(self) -> int | None:
        """The largest legal count, were it not locked; None if nothing limits it."""
        if self.standard:
            swap = next(s for s in self._holders[0].entry.swaps if s.standard is self._option)
            return self.holders * swap.standard_amount
        probes = self._open_probes or self._probes
        each = [most_for_one_holder(probe) for probe in probes]
        bounds = []
        if None not in each:
            bounds.append(
                sum((n or 0) * p.holder.number for n, p in zip(each, probes, strict=True))
            )
        if cap := self._cap:
            bounds.append(max(0, self.count + cap.spare))
        return min(bounds, default=None)

    @property
    def for_one_model(self) -> bool:
        """Whatever else is taken, no more than one of its holders may have it."""
        cap = None if self.standard else self._cap
        return cap is not None and cap.allowed <= 1

    def may_hold(self, name: str) -> bool:
        """Whether it would offer an option of this name, once taken."""
        return any(inner.entry.name == name for inner in self._option.entry.options.values())

    @property
    def fixed(self) -> bool:
        """There is nothing to decide about its count."""
        return 0 < self.count == self.least == self.most

    @cached_property
    def locked(self) -> str:
        """Why no model can take it, to follow its name; empty if one can."""
        if self._outer and (reason := lock_reason(self._outer)):
            return reason
        return ban_on(self._example) if self._open_probes else lock_reason(self._probes[0])

    @cached_property
    def full(self) -> str:
        """Why no more can be taken without breaking a shared limit; empty if there is room."""
        caps = (self._outer and tightest_shared_cap(self._outer), not self.standard and self._cap)
        return next((cap.reason for cap in caps if cap and cap.spare <= 0), "")

    @cached_property
    def hidden(self) -> bool:
        """Locked in the community's way: the data would not show it at all."""
        if self._in_hidden_group:
            return True
        return bool(self._outer and hiding(self._outer)) or all(map(hiding, self._probes))

    @cached_property
    def controls(self) -> tuple[Control, ...]:
        """The options of what was taken; none while `count` is 0."""
        return controls_of(self._taken)

    @property
    def advantages(self) -> "ChoiceGroup | None":
        """What stands in its place, if it only holds the Prime Advantages.

        Taking one of them takes this too. Taken with none, it needs a control of its own.
        """
        group = self._option.entry.advantages
        if group is None or any(not node.children for node in self._taken):
            return None
        if not self._taken:
            self._example.amount = self._example.number = 1
        return ChoiceGroup([self._example], (group,))

    @property
    def _example(self) -> Node:
        return self._taken[0] if self._taken else (self._open_probes or self._probes)[0]

    @cached_property
    def _cap(self) -> SharedCap | None:
        return tightest_shared_cap(self._example)

    @cached_property
    def _probes(self) -> list[Node]:
        """The option on each stack of holders, whether taken there or not."""
        taken = {node.parent: node for node in self._taken}
        return [taken.get(holder) or untaken(holder, self._option) for holder in self._holders]

    @cached_property
    def _open_probes(self) -> list[Node]:
        return [probe for probe in self._probes if not lock_reason(probe)]


class ChoiceGroup:
    """Options under one heading. `least` and `most` are for each of its `holders`."""

    def __init__(self, holders: Sequence[Node], chain: tuple[Group, ...]) -> None:
        self._holders = holders
        self._chain = chain
        self._node = group_node(holders[0], chain)
        group = chain[-1]
        self.path: Path = (*holders[0].path, self._node.key)
        self.name = name_of(self._node)
        self.holders = sum(holder.number for holder in holders)
        self.count = sum(c.number for h in holders for c in h.children if group in c.groups)
        self.least = local_bound(self._node, Bound.MIN) or 0
        self.most = local_bound(self._node, Bound.MAX)
        self.replaces = group.standard.entry.name if group.standard else ""
        self.flatten = group.flatten or any(outer.prime for outer in chain[:-1])
        self.prime = group.prime
        self.remarks = group.remarks
        # Every model makes the same choice, so one control serves them all.
        self.uniform = self._node.root is not None and any(
            uniform.of in group.ids or uniform.of in group.categories
            for above in holders[0].lineage()
            if above.root
            for uniform in above.definition.uniforms
        )

    @cached_property
    def hidden(self) -> bool:
        return all(is_out_of_sight(group_node(holder, self._chain)) for holder in self._holders)

    @cached_property
    def controls(self) -> tuple[Control, ...]:
        standard = self._chain[-1].standard
        first = [Choice(self._holders, standard, standard=True)] if standard else []
        return (*first, *_members(self._holders, self._chain[-1], self._chain, self.hidden))

    @property
    def choices(self) -> tuple[Choice, ...]:
        """Its own, and those of the groups within it."""
        return tuple(
            choice
            for control in self.controls
            for choice in (control.choices if isinstance(control, ChoiceGroup) else (control,))
        )


def controls_of(holders: Sequence[Node]) -> tuple[Control, ...]:
    """The options of stacks of one kind, followed by whatever they hold that the data lacks."""
    if not holders:
        return ()
    lost = {c.key: c.entry for holder in holders for c in holder.children if c.unknown}
    return (
        *_members(holders, holders[0].entry, ()),
        *(Choice(holders, Option(entry)) for entry in lost.values()),
    )


def walk_controls(controls: Sequence[Control]) -> Iterator[Control]:
    for control in controls:
        yield control
        yield from walk_controls(control.controls)


def _members(
    holders: Sequence[Node], container: Container, chain: tuple[Group, ...], hidden: bool = False
) -> Iterator[Control]:
    options = holders[0].entry.options
    for member in container.members:
        if isinstance(member, Group):
            yield ChoiceGroup(holders, (*chain, member))
        else:
            choice = Choice(holders, options[Option(member, chain).key], in_hidden_group=hidden)
            is_empty = member.holds_primes and not member.advantages
            if choice.count or not (is_empty or _repeats_default(member, chain)):
                yield choice.advantages or choice


def _repeats_default(entry: Entry, chain: tuple[Group, ...]) -> bool:
    """A wargear list offered in exchange for a bolt pistol may itself hold the bolt pistol."""
    return any(
        isinstance(own, Entry) and own.target_id == entry.target_id and group.default in own.ids
        for group in (chain[:-1] if entry.target_id else ())
        if any(limit.bound is Bound.MAX and limit.value == 1 for limit in group.limits)
        for own in group.members
    )
