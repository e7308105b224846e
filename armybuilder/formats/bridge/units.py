"""Builds one unit on the other side."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from armybuilder.catalogue.catalogue import Catalogue, Faction
from armybuilder.catalogue.definitions import Container, Option
from armybuilder.catalogue.english import folded
from armybuilder.catalogue.limits import Bound
from armybuilder.catalogue.queries import UPGRADE
from armybuilder.engine import evaluate
from armybuilder.engine.edits import joined
from armybuilder.engine.queries import (
    Draft,
    Node,
    draft,
    enclosing_groups,
    least_of,
    local_bound,
    top_of,
    untaken,
)
from armybuilder.formats.bridge.places import Route, arrange, places_for
from armybuilder.formats.bridge.table import item_names_of, names_of, spellings, table
from armybuilder.formats.bridge.wants import Holder, Want, is_as_written, is_holder
from armybuilder.roster.model import Force, Roster, Selection
from armybuilder.roster.tree import fresh_ids

_MOST_ROUNDS = 4


def counterpart(node: Node, parent: Container) -> Option | None:
    """The unit, setting or model of that name; one spelt the same comes first."""
    entry = node.entry
    names = names_of(entry)
    alike = (
        option
        for option in parent.options.values()
        if not names.isdisjoint(names_of(option.entry))
        if node.unknown or is_holder(option.entry) == is_holder(entry)
    )
    found = min(alike, key=lambda o: folded(o.entry.name) != folded(entry.name), default=None)
    if found is None and is_as_written(node) and node.root is not node:
        # An upgrade may rename a model, as a Bodyguard becomes a Grenadier Bodyguard.
        noun = folded(entry.name).split()[-1:]
        models = (option for option in parent.options.values() if is_holder(option.entry))
        same = [option for option in models if folded(option.entry.name).split()[-1:] == noun]
        return same[0] if len(same) == 1 else None
    return found


def rebuilt(
    source: Holder, target: Node, ids: Iterator[int], lose: Callable[[str], None]
) -> tuple[Selection, ...]:
    """The children for `target`. `lose` is told the name of each thing with no counterpart."""
    members: list[tuple[Holder, Node]] = []
    for member in source.members:
        if option := counterpart(member.node, target.entry):
            members.append((member, untaken(target, option)))
        else:
            lose(member.node.definition.name)
    _move_between_levels(source, target, members)
    _drop_what_is_carried(source, target)
    stacks = [
        replace(
            member.node.selection,
            id=next(ids),
            key=node.key,
            children=rebuilt(member, node, ids, lose),
            favoured=_is_marked_as_favoured(member.node),
            attachments=(),
        )
        for member, node in members
    ]
    routes: list[tuple[Want, Route]] = []
    for want, place in arrange(source.wants, target):
        if place and not place.is_implied:
            routes.append((want, place.route))
        elif want.chosen and not (place or _is_marker(want, target)):
            lose(want.name)
    return joined([*stacks, *_upgrades(routes, ids)])


def _drop_what_is_carried(source: Holder, target: Node) -> None:
    """Our lists do not store fixed wargear, so each piece accounts for one such want."""
    for option, amount in target.entry.carries:
        names = item_names_of(option.entry)
        alike = [want for want in source.wants if want.maybe_fixed and want.names & names]
        while alike and amount > 0:
            source.wants.remove(want := alike.pop(0))
            amount -= want.amount


def _is_marker(want: Want, target: Node) -> bool:
    """Such a roster repeats each Provenance on its units, and says what an officer unlocks."""
    assert target.faction
    settings = (option.entry for option in target.faction.options.values() if option.entry.setting)
    names = [choice.entry.name for setting in settings for choice in setting.options.values()]
    names += table().unlock_choices.values()
    return want.maybe_fixed and not want.names.isdisjoint(spellings(names))


def _is_marked_as_favoured(model: Node) -> bool:
    return any(folded(node.entry.name) in table().favoured for node in (model, *model.children))


def _move_between_levels(source: Holder, target: Node, members: list[tuple[Holder, Node]]) -> None:
    """One side may arm a lone model where the other arms its unit."""
    if len(members) != 1 or members[0][0].node.amount != 1:
        return
    (model, model_target) = members[0]
    for giver, here, taker, there in (
        (source, target, model, model_target),
        (model, model_target, source, target),
    ):
        for want in [w for w in giver.wants if not places_for(w, here) and places_for(w, there)]:
            giver.wants.remove(want)
            taker.wants.append(want)


def _upgrades(routes: Iterable[tuple[Want, Route]], ids: Iterator[int]) -> Iterator[Selection]:
    by_first: dict[str, list[tuple[Want, Route]]] = {}
    for want, route in routes:
        by_first.setdefault(route[0].key, []).append((want, route[1:]))
    for key, below in by_first.items():
        own = [want for want, rest in below if not rest]
        yield Selection(
            next(ids),
            key,
            sum(want.amount for want in own) or 1,
            tuple(_upgrades([pair for pair in below if pair[1]], ids)),
            custom_name=own[0].custom_name if own else "",
            note=own[0].note if own else "",
        )


def with_fixed_wargear(roster: Roster, catalogue: Catalogue, militia: Faction) -> Roster:
    """Adds what the community's data has a list store: whatever is both compulsory and free."""
    for _ in range(_MOST_ROUNDS):
        top, ids = top_of(evaluate(roster, catalogue)), fresh_ids(roster)
        before, roster = roster, replace(roster, forces=_completed_forces(top, militia, ids))
        if roster == before:
            return before
    return roster


def _completed_forces(parent: Node, militia: Faction, ids: Iterator[int]) -> tuple[Force, ...]:
    return tuple(
        replace(
            node.record,
            selections=tuple(_completed(root, ids) for root in node.children),
            forces=_completed_forces(node, militia, ids),
        )
        if node.faction is militia
        else node.record
        for node in parent.forces
        if isinstance(node.record, Force)
    )


def _completed(node: Node, ids: Iterator[int]) -> Selection:
    children = [_completed(child, ids) for child in node.children]
    for default in draft(node).children:
        if default.node.entry.type == UPGRADE and not default.price:
            if (short := _shortfall(default, node)) > 0:
                children.append(replace(default.selection(ids), amount=short))
    return replace(node.selection, children=joined(children))


def _shortfall(default: Draft, holder: Node) -> int:
    option = default.node
    held = sum(child.amount for child in holder.children if child.key == option.key)
    shortfalls = [least_of(option) - held]
    for group in enclosing_groups(option):
        held = sum(child.amount for child in holder.children if group.definition in child.groups)
        shortfalls.append((local_bound(group, Bound.MIN) or 0) - held)
    return min(default.amount, max(shortfalls))
