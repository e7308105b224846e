"""Entries, groups, slots and forces. A link and its target are already one definition here.

Members and info are given as functions and made on first use, since community data is large.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TypeAlias

from msgspec import Struct, field

from armybuilder.catalogue.effects import DEFAULT_AMOUNT, NO_EFFECTS, Effects
from armybuilder.catalogue.info import Info
from armybuilder.catalogue.limits import Association, Bound, Grant, Limit, Requirement, Uniform
from armybuilder.catalogue.numbers import Number
from armybuilder.catalogue.origin import NO_ORIGIN, Origin
from armybuilder.catalogue.queries import ANY, FORCES, UPGRADE

KEY_SEPARATOR = "/"
NO_DEFAULT = "none"
FREE_DEFAULT = "free"  # Of a unit or a model: its first member that costs nothing.

Member: TypeAlias = "Entry | Group"


class Definition(Struct, frozen=True, eq=False, kw_only=True, dict=True, weakref=True):
    id: str
    name: str
    target_id: str = ""  # Of the shared definition, when `id` is that of a link to it.
    aliases: tuple[str, ...] = ()  # Other names.
    written_name: str = ""  # The data's own, where `name` is our wording of it.
    former_ids: tuple[str, ...] = ()
    source: str = ""
    remarks: tuple[str, ...] = ()
    open_points: tuple[str, ...] = ()
    hidden: bool = False
    costs: Mapping[str, Number] = field(default_factory=dict)
    categories: tuple[str, ...] = ()
    limits: tuple[Limit, ...] = ()
    uniforms: tuple[Uniform, ...] = ()
    requirements: tuple[Requirement, ...] = ()
    effects: Effects = NO_EFFECTS
    unreadable: tuple[str, ...] = ()  # Constructs on it, other than effects, that cannot be run.
    origin: Origin = NO_ORIGIN
    make_info: Callable[[], Sequence[Info]] = tuple

    @cached_property
    def info(self) -> Sequence[Info]:
        return self.make_info()

    @cached_property
    def unsupported(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.unreadable, *self.effects.unsupported)))

    @cached_property
    def ids(self) -> frozenset[str]:
        return frozenset((self.id, self.target_id or self.id))

    @cached_property
    def minimums(self) -> tuple[Limit, ...]:
        return tuple(limit for limit in self.limits if limit.bound is Bound.MIN)


class Option(Struct, frozen=True, eq=False, dict=True):
    """An entry at one place among its parent's members. Lists store its `key`."""

    entry: "Entry"
    groups: tuple["Group", ...] = ()  # Outermost first.

    @cached_property
    def key(self) -> str:
        return KEY_SEPARATOR.join([*(group.id for group in self.groups), self.entry.id])

    @cached_property
    def tags(self) -> frozenset[str]:
        """All that a selection of it matches, but for its own categories, which can change."""
        tags = {ANY, self.entry.type, *self.entry.ids}
        for group in self.groups:
            tags.update(group.ids, group.categories)
        return frozenset(tags)


class Container(Definition, frozen=True, kw_only=True):
    make_members: Callable[[], Sequence[Member]] = tuple

    @cached_property
    def members(self) -> Sequence[Member]:
        """In display order."""
        return self.make_members()

    @cached_property
    def group_chains(self) -> tuple[tuple["Group", ...], ...]:
        """Each group at any depth, after the groups that enclose it."""
        return tuple(
            (*outer, member) for outer, member in _walk(self, ()) if isinstance(member, Group)
        )

    @cached_property
    def options(self) -> Mapping[str, Option]:
        found: dict[str, Option] = {}
        for outer, member in _walk(self, ()):
            if isinstance(member, Entry):
                option = Option(member, outer)
                found.setdefault(option.key, option)
        return found

    @cached_property
    def options_with_minimums(self) -> tuple[Option, ...]:
        return tuple(option for option in self.options.values() if option.entry.minimums)

    @cached_property
    def options_that_may_start(self) -> tuple[Option, ...]:
        """Those that have a minimum or a default amount, or could be given one."""
        return tuple(
            option
            for option in self.options.values()
            if option.entry.minimums
            or option.entry.default_amount
            or DEFAULT_AMOUNT in option.entry.effects.on
        )

    @cached_property
    def speaking_groups(self) -> tuple[tuple["Group", ...], ...]:
        """The chains of those that may show a message."""
        return tuple(chain for chain in self.group_chains if chain[-1].effects.speaks)

    @cached_property
    def unsupported_within(self) -> tuple[str, ...]:
        """What cannot be run on its groups, or on the options that it might have to hold."""
        checked: list[Definition] = [chain[-1] for chain in self.group_chains]
        checked += [option.entry for option in self.options_with_minimums]
        return tuple(dict.fromkeys(each for member in checked for each in member.unsupported))

    def option(self, key: str) -> Option | None:
        """Also finds an entry that has been renamed, or moved to another group."""
        if found := self.options.get(key):
            return found
        *groups, last = key.split(KEY_SEPARATOR)
        same = [
            option
            for option in self.options.values()
            if last in option.entry.ids or last in option.entry.former_ids
        ]
        return max(
            same,
            key=lambda option: sum(
                not set(groups).isdisjoint((*group.ids, *group.former_ids))
                for group in option.groups
            ),
            default=None,
        )


def _walk(
    container: Container, outer: tuple["Group", ...]
) -> Iterator[tuple[tuple["Group", ...], Member]]:
    for member in container.members:
        yield outer, member
        if isinstance(member, Group):
            yield from _walk(member, (*outer, member))


class Entry(Container, frozen=True, kw_only=True):
    """Something to take: a unit, a model or an upgrade."""

    type: str = UPGRADE
    primary: str = ""  # The category whose slot it fills, as a root entry.
    heading: str = ""  # The wargear list that offers it.
    mount: str = ""
    default_amount: str = ""  # "1,2" asks for two stacks.
    step: int = 1  # A control moves its amount by this much. It is not checked.
    summary: str = ""  # What its effects do, in a line.
    purpose: str = ""  # What it is for, in a sentence.
    included: int = 0  # How many of it the unit's printed price covers.
    collective: bool = False
    setting: bool = False  # An army-wide choice rather than a unit.
    bookkeeping: bool = False  # It only records a fact, and is never shown as wargear.
    holds_primes: bool = False  # It is only there to hold the Prime Advantages.
    carries: tuple[tuple[Option, int], ...] = ()  # Fixed wargear, which lists do not store.
    grants: tuple[Grant, ...] = ()
    associations: tuple[Association, ...] = ()

    @cached_property
    def advantages(self) -> "Group | None":
        groups = (each for each in self.members if isinstance(each, Group) and each.prime)
        return next(groups, None) if self.holds_primes else None

    @cached_property
    def swaps(self) -> tuple["Group", ...]:
        return tuple(chain[-1] for chain in self.group_chains if chain[-1].standard)


class Group(Container, frozen=True, kw_only=True):
    """A heading over options, with limits on their sum."""

    default: str = NO_DEFAULT  # The member that makes up its minimum; empty for the first.
    standard: Option | None = None  # Held, and not stored, until a member replaces it.
    standard_amount: int = 1
    flatten: bool = False  # Its members are shown without a box round them.
    prime: bool = False  # Its members are Prime Advantages.


class Slot(Definition, frozen=True, kw_only=True):
    """A force's room for the root entries of the category `target_id`."""

    prime_of: str = ""  # Counts the Prime units of that category, and holds none itself.
    for_settings: bool = False  # It is no place for a unit, and so is not shown.
    accepts: Requirement | None = None  # Tested at each unit in it.

    @property
    def category(self) -> str:
        return self.target_id or self.id


class ForceEntry(Definition, frozen=True, kw_only=True):
    """A detachment, or a chart that holds detachments."""

    kind: str = ""  # Primary, Apex, Auxiliary and so on.
    is_army: bool = False  # Stands for the army itself, so is left out of place names.
    is_frame: bool = False  # Only holds an ally's detachments and settings, and is not shown.
    joins: bool = False  # A faction other than the army's can join it with this detachment.
    starts: bool = False  # A new list opens with the first such child that it may take.
    needs_unlock: Requirement | None = None  # Its wording, if a Grant must open it.
    # The names of the other factions that it is kept for, when it is hidden from this one.
    make_owners: Callable[[], Sequence[str]] = tuple
    make_slots: Callable[[], Sequence[Slot]] = tuple
    make_forces: Callable[[], Sequence["ForceEntry"]] = tuple

    @cached_property
    def required(self) -> tuple[Limit, ...]:
        """The minimums that ask for the force itself, rather than for something in it."""
        return tuple(limit for limit in self.minimums if limit.query.measure == FORCES)

    @cached_property
    def slots(self) -> Mapping[str, Slot]:
        return {slot.category: slot for slot in self.make_slots()}

    @cached_property
    def forces(self) -> Sequence["ForceEntry"]:
        return self.make_forces()
