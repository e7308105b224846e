"""What a line may name under a given holder. The reader and the writer both ask here."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import repeat

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.catalogue.definitions import NO_DEFAULT, Definition, Entry, Group, Option
from armybuilder.catalogue.numbers import Number
from armybuilder.catalogue.queries import MODEL
from armybuilder.engine import evaluate
from armybuilder.engine.checks.availability import lock_reason
from armybuilder.engine.checks.limits import has_slot_for
from armybuilder.engine.core.defaults import draft, least_of, offered_by
from armybuilder.engine.core.nodes import Node
from armybuilder.engine.core.settle import untaken
from armybuilder.formats.text.outline import PRIME, Line
from armybuilder.formats.text.phrases import Phrase, fold, phrases
from armybuilder.roster.model import Force, Roster, Selection
from armybuilder.roster.tree import all_forces


def names_of(definition: Definition) -> list[str]:
    return [fold(name) for name in (definition.name, *definition.aliases)]


def contents_of(entry: Entry) -> set[str]:
    return {name for option, _ in entry.carries for name in names_of(option.entry)}


class Reading:
    """One option that a name may mean."""

    def __init__(self, holder: Node, option: Option, swap: Group | None = None) -> None:
        self._holder = holder
        self.option = option
        self.entry = option.entry
        self.is_model = self.entry.type == MODEL or bool(self.entry.included)
        self.swap = swap  # The swap whose standard item it is.
        self.stored = offered_by(holder).options.get(option.key) is option

    @cached_property
    def node(self) -> Node:
        return untaken(self._holder, self.option)

    @cached_property
    def menu(self) -> "Menu":
        return Menu(self.node)

    @cached_property
    def price(self) -> Number:
        return draft(self.node).price if self.stored else 0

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
        if not self.stored:
            return ["standard"]
        groups = self.option.groups[::-1]
        replaced = next(filter(None, map(_standard_name, groups)), "")
        plain = f"replaces {replaced}" if replaced else "added"
        return [plain, *(f"as {group.name}" for group in groups)]


class Menu:
    def __init__(self, holder: Node) -> None:
        self.holder = holder
        self.offered = offered_by(holder)
        self.by_key = {key: Reading(holder, each) for key, each in self.offered.options.items()}

    @cached_property
    def by_name(self) -> dict[str, list[Reading]]:
        """In the data's order. Fixed wargear may be named too, where no option has its name."""
        found: dict[str, list[Reading]] = {}
        entry = self.holder.entry if self.holder.root else None
        swaps = entry.swaps if entry else ()
        standards = [Reading(self.holder, s.standard, s) for s in swaps if s.standard]
        for reading in (*self.by_key.values(), *standards):
            for name in dict.fromkeys(names_of(reading.entry)):
                found.setdefault(name, []).append(reading)
        for option, _ in entry.carries if entry else ():
            for name in names_of(option.entry):
                found.setdefault(name, [Reading(self.holder, option)])
        return found

    @cached_property
    def by_content(self) -> dict[str, list[Reading]]:
        """Mounted weapons and other bundles, by the names of what they hold."""
        found: dict[str, list[Reading]] = {}
        for reading in dict.fromkeys(each for same in self.by_name.values() for each in same):
            if not reading.is_model:
                for name in contents_of(reading.entry):
                    found.setdefault(name, []).append(reading)
        return found

    @cached_property
    def defaults(self) -> tuple[Selection, ...]:
        """What the holder starts with."""
        return draft(self.holder).selection(repeat(0)).children

    @cached_property
    def default_settings(self) -> list[Selection]:
        """The settings that a force must have."""
        settings = (each for each in self.by_key.values() if each.entry.setting)
        return [
            draft(setting.node).selection(repeat(0))
            for setting in settings
            if least_of(setting.node, any_scope=True) > 0 and not setting.out_of_place
        ]

    def find(self, name: str, qualifier: str) -> list[Reading]:
        same = self.by_name.get(name, [])
        if not qualifier:
            return same
        return [each for each in same if qualifier in map(fold, self._qualifiers(each, same))]

    def qualifier(self, reading: Reading) -> str:
        """Empty where its name is enough."""
        name = fold(reading.entry.name)
        if len(same := self.by_name[name]) == 1:
            return ""
        return next(
            q for q in self._qualifiers(reading, same) if len(self.find(name, fold(q))) == 1
        )

    def completed(self, given: Sequence[Selection]) -> list[Selection]:
        """What was given, with the defaults that it leaves standing. An amount of 0 is none."""
        order = {key: index for index, key in enumerate(self.by_key)}
        stacks = list(given)
        for default in self.standing(stack.key for stack in given):
            later = [i for i, s in enumerate(stacks) if order.get(s.key, 0) > order[default.key]]
            models = [i for i in later if self.by_key[stacks[i].key].is_model]
            stacks.insert((models or later or [len(stacks)])[0], default)
        return [stack for stack in stacks if stack.amount]

    def standing(self, mentioned: Iterable[str]) -> list[Selection]:
        """A default gives way to a line of its own kind, or of a kind that shares its count."""
        keys = set(mentioned)
        options = (self.by_key[key].option for key in keys if key in self.by_key)
        shared = {group for option in options for group in option.groups if group.limits}
        return [
            default
            for default in self.defaults
            if default.key not in keys
            if shared.isdisjoint(_pools_of((reading := self.by_key[default.key]).option))
            or least_of(reading.node) > 0
        ]

    def _qualifiers(self, reading: Reading, same: list[Reading]) -> list[str]:
        return [*reading.qualifiers, f"option {same.index(reading) + 1}"]


def find(line: Line, menu: Menu) -> tuple[Phrase, list[Reading]] | None:
    for phrase in phrases(line.text):
        if readings := menu.find(phrase.name, phrase.qualifier):
            return phrase, readings
    for phrase in phrases(line.value) if line.key == PRIME else ():
        if readings := menu.find(phrase.name, phrase.qualifier):
            return phrase, [reading for reading in readings if reading.prime] or readings
    for phrase in phrases(line.text):
        # A weapon needs no mount in its name if there is only one place for it.
        bundles = [] if phrase.qualifier else menu.by_content.get(phrase.name, [])
        if len(bundles) == 1 and [count for _, count in bundles[0].entry.carries] == [1]:
            return phrase, bundles
    return None


def menus_of(roster: Roster, catalogue: Catalogue, with_settings: bool) -> dict[int, Menu]:
    """By force id, in the list without its units: all that defaults may depend on in text."""
    tree = evaluate(roster, catalogue).tree

    def bare(force: Force) -> Force:
        settings = (s for s in force.selections if with_settings and tree.by_id[s.id].entry.setting)
        return replace(force, selections=tuple(settings), forces=tuple(map(bare, force.forces)))

    skeleton = replace(roster, forces=tuple(map(bare, roster.forces)))
    nodes = evaluate(skeleton, catalogue).tree.by_id
    return {force.id: Menu(nodes[force.id]) for force in all_forces(skeleton)}


def _pools_of(option: Option) -> Iterator[Group]:
    """Its groups, outward as far as one that must be filled on its own account."""
    for group in reversed(option.groups):
        yield group
        if any(limit.value > 0 for limit in group.minimums):
            return


def _standard_name(group: Group) -> str:
    if group.standard:
        return group.standard.entry.name
    if group.default in ("", NO_DEFAULT):
        return ""
    return next((member.name for member in group.members if group.default in member.ids), "")
