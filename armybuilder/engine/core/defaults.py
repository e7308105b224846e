"""What a new selection starts with."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import count

from msgspec import Struct, field

from armybuilder.catalogue import effects
from armybuilder.catalogue.definitions import (
    FREE_DEFAULT,
    NO_DEFAULT,
    Container,
    Definition,
    Entry,
    Group,
    Option,
)
from armybuilder.catalogue.effects import Part
from armybuilder.catalogue.limits import Bound
from armybuilder.catalogue.numbers import Number, parse_number, tidy
from armybuilder.catalogue.queries import UPGRADE, Query, Scope
from armybuilder.engine.core.gauges import allowance, counts_selections, local_bound, may_move
from armybuilder.engine.core.nodes import Node, group_node
from armybuilder.engine.core.settle import costs_of, untaken
from armybuilder.engine.core.values import effects_on, enclosing_groups, is_out_of_sight, text_after
from armybuilder.files import limits
from armybuilder.roster.model import Selection

_FILLED_SCOPES = (Scope.PARENT, Scope.SELF, Scope.CONTAINER, Scope.ROOT, Scope.UNIT)
_DEEPEST = 12
_MOST_DRAFTED = 300


class Draft(Struct):
    """A selection that has no id yet."""

    node: Node
    amount: int
    children: list["Draft"] = field(default_factory=list)

    @property
    def price(self) -> Number:
        own = costs_of(self.node).get(self.node.tree.catalogue.points, 0)
        return tidy(self.amount * (own + sum(child.price for child in self.children)))

    @property
    def tags(self) -> frozenset[str]:
        return self.node.tags.union(*(child.tags for child in self.children))

    def is_certain(self, tags: frozenset[str]) -> bool:
        """Whether it would start the same once a unit with these tags is in the list."""
        entry = self.node.entry
        members = [*(o.entry for o in entry.options.values()), *(c[-1] for c in entry.group_chains)]
        asked = (query for member in members for query in _starting_queries(member))
        if any(query.tag in tags or not query.needs_its_tag for query in asked):
            return False
        if any(sent.reach and sent.reach.part is Part.NODE for sent in entry.effects.reaching):
            return False
        return all(child.is_certain(tags) for child in self.children)

    def selection(self, ids: Iterator[int]) -> Selection:
        return Selection(
            next(ids),
            self.node.key,
            self.amount,
            tuple(child.selection(ids) for child in self.children),
            name=self.node.definition.name,
        )


def draft(node: Node, amount: int = 1) -> Draft:
    return _draft(node, amount, count())


def _draft(node: Node, amount: int, made: Iterator[int]) -> Draft:
    """Entries that require themselves, or ever more others, are cut short and left in error."""
    above = [outer.definition for outer in node.lineage()]
    if len(above) > _DEEPEST or node.definition in above[1:]:
        return Draft(node, amount)
    children = [
        _draft(untaken(node, option), min(each, limits.MAX_AMOUNT), made)
        for option, amounts in starting_options(node).items()
        for each in amounts
        if next(made) < _MOST_DRAFTED
    ]
    return Draft(node, amount, children)


def starting_options(node: Node) -> dict[Option, list[int]]:
    """What it would itself hold at first, with the amount of each stack."""
    wanted = {
        option: amounts
        for option in node.entry.options_that_may_start
        if (amounts := _starting_amounts(node, option))
    }
    # Inner groups come first, since what they add counts toward the outer ones.
    for chain in reversed(node.entry.group_chains):
        if not chain[-1].minimums:
            continue
        group = group_node(node, chain)
        held = sum(sum(amounts) for option, amounts in wanted.items() if chain[-1] in option.groups)
        short = (local_bound(group, Bound.MIN) or 0) - held
        if short > 0 and not is_out_of_sight(group):
            counts = {option.key: sum(amounts) for option, amounts in wanted.items()}
            for option, more in making_up(group, short, counts):
                wanted.setdefault(option, [0])[0] += more
    return wanted


def making_up(group: Node, short: int, held: Mapping[str, int]) -> Iterator[tuple[Option, int]]:
    """What fills a group's minimum, each as far as it has room. `held` has counts by key."""
    options, held = offered_by(group.holder).options, Counter(held)
    for node, option in _defaults(group):
        rooms = [short]
        for place in (node, *enclosing_groups(node)[len(group.groups) + 1 :]):
            if (most := local_bound(place, Bound.MAX)) is not None:
                within = (
                    key
                    for key in held.keys() & options.keys()
                    if key == place.key or place.definition in options[key].groups
                )
                rooms.append(most - sum(held[key] for key in within))
        if (amount := min(rooms)) > 0:
            yield option, amount
            held[option.key] += amount
            if not (short := short - amount):
                return


def default_member(group: Node) -> Option | None:
    return next((option for _, option in _defaults(group)), None)


def _defaults(group: Node) -> Iterator[tuple[Node, Option]]:
    """The group's own default, then its free members: the data may name one that is gone."""
    definition, holder = group.definition, group.holder
    assert isinstance(definition, Group)
    wanted = text_after(effects_on(group, effects.DEFAULT_CHOICE), definition.default)
    is_armed = holder.root is not None and holder.entry.type != UPGRADE
    if wanted == NO_DEFAULT or (wanted == FREE_DEFAULT and not is_armed):
        return
    members = [each for each in offered_by(holder).options.values() if definition in each.groups]
    # Its own entries come before those of the groups within it.
    members.sort(key=lambda option: len(option.groups))
    named = (
        option
        for option in members
        if not wanted or any(wanted in each.ids for each in (option.entry, *option.groups))
    )
    first = next((each for each in named if not is_out_of_sight(untaken(holder, each))), None)
    if first:
        yield untaken(holder, first), first
    for option in (each for each in members if each is not first):
        node = untaken(holder, option)
        if not (costs_of(node).get(node.catalogue.points) or is_out_of_sight(node)):
            yield node, option


def offered_by(holder: Node) -> Container:
    """The definition whose members the node can hold."""
    if holder.root:
        return holder.entry
    assert holder.faction
    return holder.faction


def least_of(node: Node, any_scope: bool = False) -> int:
    return max(
        (
            int(allowance(limit, node) or 0)
            for limit in node.definition.minimums
            if any_scope or limit.query.scope in _FILLED_SCOPES
            if counts_selections(limit)
        ),
        default=0,
    )


def _starting_queries(member: Definition) -> list[Query]:
    """Those that decide how many of it a new selection starts with."""
    fields = [effects.DEFAULT_AMOUNT, effects.DEFAULT_CHOICE, *(m.id for m in member.minimums)]
    written = isinstance(member, Entry) and member.default_amount
    if written or any(least.value > 0 for least in member.minimums):
        fields.append(effects.HIDDEN)
    deciding = (effect for field in fields for effect in member.effects.on.get(field, ()))
    return [query for effect in deciding for query in effect.queries]


def _starting_amounts(holder: Node, option: Option) -> list[int]:
    entry = option.entry
    asked = any(least.value > 0 or may_move(least, entry, holder.tree) for least in entry.minimums)
    if not (asked or entry.default_amount or effects.DEFAULT_AMOUNT in entry.effects.on):
        return []
    node = untaken(holder, option)
    written = text_after(effects_on(node, effects.DEFAULT_AMOUNT), entry.default_amount)
    amounts = [int(parse_number(part) or 0) for part in written.split(",")]
    amounts[0] += max(0, least_of(node) - sum(amounts))
    amounts = [amount for amount in amounts if amount > 0]
    return [] if amounts and is_out_of_sight(node) else amounts
