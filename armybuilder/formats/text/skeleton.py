"""A list without its units, which is all that defaults may depend on in text."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import repeat

from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.engine import Breach, Report, evaluate
from armybuilder.engine.queries import (
    Node,
    draft,
    nodes_of,
)
from armybuilder.formats.text.menu import Menu
from armybuilder.formats.text.vocabulary import is_model
from armybuilder.roster.model import Force, Roster, Selection
from armybuilder.roster.tree import all_forces


def menus_of(roster: Roster, catalogue: Catalogue) -> dict[int, Menu]:
    """By force id."""
    nodes = nodes_of(evaluate(roster, catalogue))
    return {force.id: Menu(nodes[force.id]) for force in all_forces(roster)}


def without_units(report: Report, with_settings: bool = True) -> Roster:
    nodes = nodes_of(report)

    def bare(force: Force) -> Force:
        settings = (s for s in force.selections if with_settings and nodes[s.id].entry.setting)
        return replace(force, selections=tuple(settings), forces=tuple(map(bare, force.forces)))

    return replace(report.roster, forces=tuple(map(bare, report.roster.forces)))


def scaffolding_lacked(report: Report) -> Iterator[tuple[Node, Selection]]:
    """Free entries that a force must have and nobody would type, such as "Rite of War"."""
    for fault in report.faults:
        node = fault.node
        if fault.breach is Breach.MIN and node.root is node and not node.in_list:
            needed = draft(node)
            holds_models = any(is_model(option.entry) for option in node.entry.options.values())
            if not (needed.price or holds_models or node.entry.setting):
                yield node.holder, needed.selection(repeat(0))
