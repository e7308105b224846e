"""Which selections point at which, as when a leader joins a unit."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from armybuilder.catalogue import effects
from armybuilder.catalogue.effects import Part
from armybuilder.catalogue.limits import Association
from armybuilder.catalogue.numbers import Number
from armybuilder.engine.core.counting import matches
from armybuilder.engine.core.gates import holds
from armybuilder.engine.core.nodes import Node
from armybuilder.engine.core.reach import Owned
from armybuilder.engine.core.scopes import scope_node
from armybuilder.engine.core.tree import Tree
from armybuilder.engine.core.values import effects_on, flag_after, number_after


class Tie(NamedTuple):
    """One association of one selection, as it stands."""

    source: Node
    association: Association
    targets: tuple[Node, ...]
    strays: tuple[Node, ...]  # The list points at these, but they are not candidates.
    least: Number
    most: Number
    hidden: bool


def ties_of(nodes: Iterable[Node]) -> Iterator[Tie]:
    for node in nodes:
        if node.root and node.record:
            for association in node.entry.associations:
                yield _tie(node, association)


def join_parties(tree: Tree) -> None:
    """Groups whatever is joined, however indirectly.

    Categories have not settled yet, so what seems a stray now may prove to be a candidate.
    """
    for tie in ties_of(tree.nodes):
        for target in (*tie.targets, *tie.strays) if tie.association.joins else ():
            ends = (tree.parties.get(end, [end]) for end in (tie.source, target))
            party = list(dict.fromkeys(member for members in ends for member in members))
            tree.parties.update(dict.fromkeys(party, party))


def _tie(source: Node, association: Association) -> Tie:
    def owned(field: str) -> list[Owned]:
        return [
            (effect, owner)
            for effect, owner in effects_on(source, field, association.effects, Part.ASSOCIATIONS)
            if not effect.reach
            or effect.reach.profile_type in ("", association.id, association.name)
        ]

    hidden = flag_after(owned(effects.HIDDEN), association.hidden)
    least = 0 if hidden else number_after(owned("min"), association.least)
    stored = [
        target
        for attachment in source.selection.attachments
        if attachment.key == association.id and (target := source.tree.by_id.get(attachment.to))
    ]
    candidates = candidates_for(source, association) if stored or least > 0 else []
    targets = [target for target in stored if target in candidates]
    if association.automatic:
        spare = [candidate for candidate in candidates if candidate not in targets]
        targets += spare[: max(0, int(least) - len(stored))]
    strays = tuple(target for target in stored if target not in candidates)
    most = number_after(owned("max"), association.most)
    return Tie(source, association, tuple(targets), strays, least, most, hidden)


def candidates_for(source: Node, association: Association) -> list[Node]:
    scope = scope_node(source, association.query.scope, association.query.with_self)
    found = matches(replace(association.query, deep=True), scope) if scope else []
    return [
        node
        for node in found
        if node is not source
        if holds(association.gate, source if association.asks_source else node, source)
    ]
