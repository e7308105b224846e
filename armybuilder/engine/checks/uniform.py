"""Checks that every model, or every unit, makes the same choice."""

from collections.abc import Iterator

from armybuilder.catalogue.limits import Uniform
from armybuilder.engine.checks.faults import Breach, Fault
from armybuilder.engine.core.nodes import Node
from armybuilder.engine.core.tree import Tree


def uniform_faults(tree: Tree) -> Iterator[Fault]:
    for node in tree.nodes:
        for uniform in node.definition.uniforms:
            if len(choices := choices_made(uniform, node)) > 1:
                yield Fault(Breach.UNIFORM, node, found=len(choices), allowed=1, uniform=uniform)


def choices_made(uniform: Uniform, owner: Node) -> list[tuple[Node, int]]:
    """An example of each choice and how many made it, the commonest first.

    Making none, or several, is left to the group's limits, so that one slip is one problem.
    """
    counts: dict[str, tuple[Node, int]] = {}
    for holder in owner.descendants():
        if uniform.among in holder.tags:
            made = (node for node in holder.descendants() if uniform.of in node.tags)
            if chosen := min(made, key=lambda node: node.definition.name, default=None):
                example, count = counts.get(chosen.definition.name, (chosen, 0))
                counts[chosen.definition.name] = example, count + holder.number
    return sorted(counts.values(), key=lambda pair: -pair[1])
