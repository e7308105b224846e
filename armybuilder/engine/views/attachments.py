"""What a unit can be attached to, as when a leader joins a squad."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from armybuilder.engine.checks.wording import label
from armybuilder.engine.core.associations import Tie, candidates_for, ties_of
from armybuilder.engine.core.nodes import Node


class Partner(NamedTuple):
    id: int
    name: str  # Numbered, where several have the same.
    attached: bool
    allowed: bool


class AttachmentView(NamedTuple):
    """`edits.set_attached` with its `source_id`, its `key` and a partner's id changes it."""

    source_id: int
    source: str  # The model or item that is attached; empty for the unit itself.
    key: str
    name: str
    least: int
    most: int | None
    partners: tuple[Partner, ...]


def attachments_of(unit: Node) -> tuple[AttachmentView, ...]:
    return tuple(
        AttachmentView(
            tie.source.selection.id,
            "" if tie.source is unit else label(tie.source),
            tie.association.id,
            tie.association.name,
            int(tie.least),
            int(tie.most) if tie.most >= 0 else None,
            tuple(_partners(tie)),
        )
        for tie in ties_of([unit, *unit.descendants()])
        if tie.targets or tie.strays or not tie.hidden
    )


def _partners(tie: Tie) -> Iterator[Partner]:
    def described(node: Node) -> str:
        elsewhere = node.root is not node and node.root is not tie.source.root
        return f"{label(node)} of {label(node.root)}" if elsewhere and node.root else label(node)

    nodes = (*candidates_for(tie.source, tie.association), *tie.strays)
    names = {node: described(node) for node in nodes if node.root and node.record}
    alike, seen = Counter(names.values()), Counter[str]()
    for node, name in names.items():
        seen[name] += 1
        yield Partner(
            node.selection.id,
            f"{name} {seen[name]}" if alike[name] > 1 else name,
            node in tie.targets or node in tie.strays,
            node not in tie.strays,
        )
