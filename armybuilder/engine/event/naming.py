"""Finds what an event's names stand for in a list, on our datasheets and the community's alike."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from armybuilder.catalogue.definitions import Definition
from armybuilder.catalogue.event import (
    Modes,
    Sort,
    Subject,
    after_dash,
    before_dash,
    name_key,
)
from armybuilder.catalogue.glossary import split_value
from armybuilder.catalogue.info import Profile, Use
from armybuilder.catalogue.numbers import Number
from armybuilder.catalogue.queries import MODEL, UNIT
from armybuilder.engine.core.defaults import least_of
from armybuilder.engine.core.nodes import Index, Kind, Node, option_node
from armybuilder.engine.core.settle import untaken
from armybuilder.engine.core.values import is_out_of_sight, name_of
from armybuilder.engine.event.keywords import Keyword, certain_keywords, is_among, keywords_in
from armybuilder.engine.views.units import UnitView

_KEYWORDS = frozenset((Sort.TYPE, Sort.SUB_TYPE, Sort.RULE, Sort.CATEGORY))
_ITEMS = frozenset((Sort.OPTION, Sort.CHOICE))
_MOST_PARTS = 200  # Data may hold itself.
_ALLIED = "Allied"


class Found(NamedTuple):
    """A unit, a detachment, or all of one option in a unit."""

    node: Node
    number: int
    points: Number


def found_in_unit(subject: Subject, unit: UnitView) -> Found | None:
    node = unit.node
    if subject.factions and not re.search(subject.factions, _faction_name(node)):
        return None
    whole = Found(node, node.number, unit.points)
    if _is_unit(subject, node) and unit.takes_the_field:
        return whole
    if _may_be_item(subject, node) and (items := _items_in(subject, unit)):
        return items
    if subject.sorts & _KEYWORDS and is_among(subject, keywords_in(unit, subject)):
        return whole
    return None


def detachments_named(subject: Subject, tree: Index) -> list[Found]:
    named = [force for force in tree.forces if _is_detachment(subject, force)]
    # The community wraps an Allied Detachment in a force of the same kind.
    return [
        Found(force, 1, tree.cost(force, tree.catalogue.points))
        for force in named
        if not any(child in named for child in force.forces)
    ]


class Prospect:
    """A unit, option or detachment that could be taken."""

    def __init__(self, node: Node) -> None:
        self._node = node

    def brings(self, subject: Subject) -> bool:
        """Whether it cannot be taken without being, or having, one of these."""
        node = self._node
        if subject.factions and not re.search(subject.factions, _faction_name(node)):
            return False
        if node.kind is Kind.FORCE:
            return _is_detachment(subject, node) or _is_of_force(subject, node)
        if node.root is node and not node.entry.setting and _is_unit(subject, node):
            return True
        if _may_be_item(subject, node) and any(_is_item(subject, part) for part in self._parts):
            return True
        return bool(subject.sorts & _KEYWORDS) and is_among(subject, self._keywords)

    @cached_property
    def _parts(self) -> list[Node]:
        """It, and whatever it must hold."""
        parts = [self._node]
        for part in parts:
            entry = part.entry
            if len(parts) < _MOST_PARTS:
                parts += (option_node(part, option) for option, _ in entry.carries)
                models = [each for each in entry.options.values() if each.entry.type == MODEL]
                sole = models if len(models) == 1 and entry.type == UNIT else []
                for option in dict.fromkeys((*entry.options_with_minimums, *sole)):
                    held = untaken(part, option)
                    if (option in sole or least_of(held)) and not is_out_of_sight(held):
                        parts.append(held)
        return parts

    @cached_property
    def _keywords(self) -> list[Keyword]:
        return certain_keywords(self._parts)


def mode_of(tree: Index, modes: Modes) -> str:
    for force in tree.top.forces:
        for root in force.children:
            if root.entry.setting and root.entry.name == modes.setting and root.children:
                return name_of(root.children[0])
    charts = {name_key(force.definition.name) for force in tree.top.forces}
    named = [mode for mode, chart in modes.charts.items() if name_key(chart) in charts]
    usual = next(iter(modes.charts)) if tree.catalogue.info.id in modes.games else ""
    return named[-1] if named else usual


def _is_unit(subject: Subject, root: Node) -> bool:
    if Sort.UNIT in subject.sorts and not subject.keys.isdisjoint(_own_keys(root)):
        return True
    if Sort.ROLE in subject.sorts:
        role = root.tree.catalogue.name_of(root.primary)
        return not subject.keys.isdisjoint((name_key(role), name_key(before_dash(role))))
    return _is_of_force(subject, root.holder)


def _may_be_item(subject: Subject, node: Node) -> bool:
    """A unit's name means a model or an option only in a faction that has no such unit."""
    if Sort.UNIT in subject.sorts and node.faction:
        if any(name_key(each.entry.name) in subject.keys for each in node.faction.options.values()):
            return False
    return bool(subject.sorts & _ITEMS)


def _is_of_force(subject: Subject, force: Node) -> bool:
    if Sort.FACTION in subject.sorts:
        name = _faction_name(force)
        return not subject.keys.isdisjoint((name_key(name), name_key(after_dash(name))))
    return Sort.ALLIES in subject.sorts and _is_allied(force)


def _is_allied(force: Node) -> bool:
    """Another army's Lord of War is an ally too; a fortification is not."""
    if any(
        each.kind is Kind.FORCE and each.force_entry.kind == _ALLIED for each in force.lineage()
    ):
        return True
    tops = force.tree.top.forces
    army = next((top for top in tops if top.force_entry.is_army), tops[0] if tops else force)
    assert force.faction and army.faction
    return force.faction.playable and force.faction.name != army.faction.name


def _is_detachment(subject: Subject, force: Node) -> bool:
    if Sort.DETACHMENT not in subject.sorts:
        return False
    name, kind = force.definition.name, force.force_entry.kind
    names = (after_dash(name), kind, f"{kind} Detachment")
    return not subject.keys.isdisjoint((*_own_keys(force), *map(name_key, names)))


def _items_in(subject: Subject, unit: UnitView) -> Found | None:
    named: list[Node] = []
    for node in (unit.node, *unit.node.descendants()):
        if _is_item(subject, node) and not (named and node.first <= named[-1].last):
            named.append(node)
    # One entry may be several weapons, and a Provenance may issue some with no entry at all.
    arms = () if subject.sorts & {Sort.UNIT, Sort.CHOICE} else unit.weapons
    weapons = sum(each.count for each in arms if name_key(each.name) in subject.keys)
    if not (number := max(weapons, sum(node.number for node in named))):
        return None
    tree = unit.node.tree
    points = sum(tree.cost(node, tree.catalogue.points) for node in {*map(_paid_for, named)})
    return Found(named[0] if named else unit.node, number, points)


def _paid_for(item: Node) -> Node:
    """The option of which it is a fixed part, or else itself."""
    holder = item.holder
    is_part = item.record is None and holder.root is not holder and holder.entry.type != MODEL
    return _paid_for(holder) if is_part else item


def _is_item(subject: Subject, node: Node) -> bool:
    return not subject.keys.isdisjoint((*_own_keys(node), *_weapon_keys(node.definition)))


def _own_keys(node: Node) -> Iterator[str]:
    return map(name_key, (node.definition.name, name_of(node), *node.definition.aliases))


def _weapon_keys(definition: Definition) -> frozenset[str]:
    """ "Pintle Mounted heavy bolter" is a heavy bolter."""
    profiles = (each for each in definition.info if isinstance(each, Profile) and not each.hidden)
    weapons = (each.name for each in profiles if each.type.use is Use.WEAPON)
    return frozenset(name_key(split_value(before_dash(name))[0]) for name in weapons)


def _faction_name(node: Node) -> str:
    return node.faction.name if node.faction else ""
