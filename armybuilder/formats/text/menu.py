"""What a line may name under a given holder. The reader and the writer both ask here."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import repeat

from armybuilder.catalogue.definitions import Group, Option
from armybuilder.catalogue.effects import Op
from armybuilder.catalogue.limits import Bound
from armybuilder.catalogue.numbers import Number
from armybuilder.catalogue.queries import MODEL
from armybuilder.engine.queries import (
    Node,
    costs_of,
    draft,
    group_node,
    has_slot_for,
    least_of,
    local_bound,
    lock_reason,
    name_of,
    offered_by,
    untaken,
)
from armybuilder.formats.text.items import Item
from armybuilder.formats.text.names import Fit, Found, fold
from armybuilder.formats.text.qualifiers import qualifiers_of
from armybuilder.formats.text.vocabulary import Offer, is_model, names_in
from armybuilder.roster.model import Selection

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


class Reading:
    """One option that a name may mean."""

    def __init__(self, above: "Menu", option: Option, swap: Group | None = None) -> None:
        self._above = above
        self._holder = holder = above.holder
        self.option = option
        self.entry = option.entry
        self.is_model = is_model(self.entry)
        self.swap = swap  # The swap whose standard item it is.
        self.stored = offered_by(holder).options.get(option.key) is option

    @cached_property
    def node(self) -> Node:
        return untaken(self._holder, self.option)

    @cached_property
    def menu(self) -> "Menu":
        """One that its holder starts with was drafted with that holder, which is slow to redo."""
        drafted = self._above.defaults if self._holder.root else ()
        return Menu(
            self.node, next((s.children for s in drafted if s.key == self.option.key), None)
        )

    @cached_property
    def price(self) -> Number:
        if not self.stored:
            return 0
        return self.own_price + (
            self.menu.price_of(self.menu.defaults) if self.entry.members else 0
        )

    @cached_property
    def least(self) -> int:
        return least_of(self.node)

    @cached_property
    def own_price(self) -> Number:
        """Without what it starts with."""
        return costs_of(self.node).get(self.node.catalogue.points, 0)

    @cached_property
    def most(self) -> int | None:
        """For one holder, its groups aside."""
        return local_bound(self.node, Bound.MAX)

    @cached_property
    def out_of_place(self) -> bool:
        no_slot = self.node.root is self.node and not has_slot_for(self._holder, self.node.primary)
        return no_slot or bool(lock_reason(self.node))

    @property
    def prime(self) -> bool:
        return any(group.prime for group in self.option.groups)

    @cached_property
    def qualifiers(self) -> list[str]:
        """Ways to tell it from another option of its name, the plainest first."""
        return qualifiers_of(self.node) if self.stored else ["standard"]


class Menu:
    def __init__(self, holder: Node, defaults: tuple[Selection, ...] | None = None) -> None:
        self.holder = holder
        self._defaults = defaults
        self.offered = offered_by(holder)
        self.names = names_in(self.offered)
        self._readings: dict[Offer, Reading] = {}
        self._room: dict[Group, int | None] = {}

    def reading(self, offer: Offer) -> Reading:
        if offer not in self._readings:
            self._readings[offer] = Reading(self, *offer)
        return self._readings[offer]

    def of_key(self, key: str) -> Reading | None:
        option = self.offered.options.get(key)
        return self.reading(Offer(option)) if option else None

    def __getitem__(self, key: str) -> Reading:
        return self.reading(Offer(self.offered.options[key]))

    @cached_property
    def models(self) -> list[Reading]:
        return [self[key] for key, each in self.offered.options.items() if is_model(each.entry)]

    @cached_property
    def defaults(self) -> tuple[Selection, ...]:
        """What the holder starts with."""
        if self._defaults is None and self.offered.members:
            return draft(self.holder).selection(repeat(0)).children
        return self._defaults or ()

    @cached_property
    def default_settings(self) -> list[Selection]:
        """The settings that a force must have."""
        settings = (self[key] for key, each in self.offered.options.items() if each.entry.setting)
        return [
            draft(setting.node).selection(repeat(0))
            for setting in settings
            if least_of(setting.node, any_scope=True) > 0 and not setting.out_of_place
        ]

    def find(self, item: Item, worst: Fit = Fit.EXACT) -> Found[Reading]:
        fit, offers = self.names.find(item.name, worst)
        same = self._qualified([self.reading(offer) for offer in offers], item.qualifier)
        return Found(fit if same else Fit.NONE, same)

    def qualifier(self, reading: Reading) -> str:
        """Empty where its name is enough."""
        same = [self.reading(offer) for offer in self.names.exactly(reading.entry.name)]
        if len(same) <= 1 or self._likeliest(same) == [reading]:
            return ""
        ways = self._qualifiers(reading, same)
        return next(way for way in ways if len(self._qualified(same, way)) == 1)

    def excess(self, held: Iterable[tuple[Reading, int]]) -> int:
        """By how much these overfill their groups, or replace standard items that they name."""
        counts: Counter[Group | Reading] = Counter()
        for reading, amount in held:
            if reading.stored or reading.swap:
                within: list[Group | Reading] = [reading, *reading.option.groups]
                within = [reading.swap] if reading.swap else within
                counts.update(dict.fromkeys(within, amount))
        return sum(
            max(0, count - most)
            for holder, count in counts.items()
            if count > 1 and (most := self._most(holder)) is not None
        )

    def size_of(self, stacks: Iterable[Selection]) -> int:
        """How many models they are."""
        readings = ((stack, self.of_key(stack.key)) for stack in stacks)
        return sum(
            stack.amount * ((each.entry.type == MODEL) + each.menu.size_of(stack.children))
            for stack, each in readings
            if each and each.is_model
        )

    def price_of(self, stacks: Iterable[Selection]) -> Number:
        """Near enough to compare two ways of arming one unit, and far quicker than a Report."""
        readings = ((stack, self.of_key(stack.key)) for stack in stacks)
        return sum(
            stack.amount
            * (each.own_price + (each.menu.price_of(stack.children) if stack.children else 0))
            for stack, each in readings
            if each
        )

    def is_optional(self, default: Selection) -> bool:
        reading = self[default.key]
        required = any(m.value > 0 for group in reading.option.groups for m in group.minimums)
        return not required and reading.least == 0

    def completed(self, given: Sequence[Selection]) -> list[Selection]:
        """What was given, with the defaults that it leaves standing. An amount of 0 is none."""
        stacks = list(given)
        standing = self.standing(stack.key for stack in given)
        order = {key: index for index, key in enumerate(self.offered.options)} if standing else {}
        # A Prime Advantage comes last, wherever the data has it.
        order |= {key: len(order) for key in order if self.offered.options[key].entry.advantages}
        for default in standing:
            later = [i for i, s in enumerate(stacks) if order.get(s.key, 0) > order[default.key]]
            models = [i for i in later if self[stacks[i].key].is_model]
            stacks.insert((models or later or [len(stacks)])[0], default)
        return [stack for stack in stacks if stack.amount]

    def standing(self, mentioned: Iterable[str]) -> list[Selection]:
        """A default gives way to a line of its kind, or that shares its count or rules it out."""
        if not self.defaults:
            return []
        keys = set(mentioned)
        options = list(filter(None, map(self.offered.options.get, keys)))
        tags = {tag for option in options for tag in option.entry.ids}
        return [
            default
            for default in self.defaults
            if default.key not in keys and not _is_ruled_out(self[default.key].option, tags)
            if (reading := self[default.key]).least > 0
            or not any(_takes_place_of(option, reading.option) for option in options)
        ]

    def _likeliest(self, same: list[Reading]) -> list[Reading]:
        """What the bare name is read as, where the data has copies that it keeps out of sight."""
        if not (self.holder.faction and self.holder.faction.hides_options):
            return same
        if self.holder.root:
            return [each for each in same if not each.out_of_place]
        return [min(same, key=lambda each: (each.out_of_place, each.price))]

    def _qualifiers(self, reading: Reading, same: list[Reading]) -> list[str]:
        place, shown = same.index(reading), name_of(reading.node)
        renamed = [f"as {shown}"] if shown != reading.entry.name else []
        ordinals = (f"{word} choice" for word in _ORDINALS[place : place + 1])
        return [*reading.qualifiers, *renamed, *ordinals, f"option {place + 1}"]

    def _qualified(self, same: list[Reading], qualifier: str) -> list[Reading]:
        if not qualifier:
            return same
        return [each for each in same if fold(qualifier) in map(fold, self._qualifiers(each, same))]

    def _most(self, holder: Group | Reading) -> int | None:
        if isinstance(holder, Reading):
            return holder.most
        if holder not in self._room:
            chain = next(each for each in self.offered.group_chains if each[-1] is holder)
            most = local_bound(group_node(self.holder, chain), Bound.MAX)
            self._room[holder] = holder.standard_amount if holder.standard else most
        return self._room[holder]


def _is_ruled_out(default: Option, tags: set[str]) -> bool:
    """Whether one of the tags takes away the minimum that it is there to fill."""
    return any(
        (effect.op, effect.value) in ((Op.SET, 0), (Op.DECREMENT, least.value))
        and bool(effect.needs)
        and not any(map(tags.isdisjoint, effect.needs))
        for group in default.groups
        for least in group.minimums
        for effect in group.effects.on.get(least.id, ())
    )


def _takes_place_of(option: Option, default: Option) -> bool:
    """Not if each has its own exchange within a group of several, as a Terminator's hands do."""
    shared = next((g for g in _pools_of(default) if g.limits and g in option.groups), None)
    if shared is None:
        return False
    inner = (each.groups[each.groups.index(shared) + 1 :] for each in (option, default))
    are_apart = all(any(group.limits for group in groups) for groups in inner)
    return not (are_apart and any(limit.value > 1 for limit in shared.minimums))


def _pools_of(option: Option) -> Iterator[Group]:
    """Its groups, outward as far as one that must be filled on its own account."""
    for group in reversed(option.groups):
        yield group
        if any(limit.value > 0 for limit in group.minimums):
            return
