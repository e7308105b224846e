"""Checks that a list is one army, that each force lies where it may, and that its data is whole."""

from collections.abc import Iterator

from armybuilder.catalogue.catalogue import Faction
from armybuilder.catalogue.definitions import ForceEntry
from armybuilder.catalogue.english import listed
from armybuilder.catalogue.limits import Bound
from armybuilder.catalogue.queries import FORCES
from armybuilder.engine.checks.faults import Breach, Fault, Severity
from armybuilder.engine.core.counting import total
from armybuilder.engine.core.gauges import allowance
from armybuilder.engine.core.nodes import Node, force_node
from armybuilder.engine.core.tree import Tree
from armybuilder.engine.core.values import is_hidden, name_of


def structure_faults(tree: Tree) -> Iterator[Fault]:
    misplaced = [force for force in tree.forces if _is_misplaced(force)]
    for force in misplaced:
        yield Fault(Breach.STRUCTURE, force, sentence=_where_it_belongs(force))
    if not misplaced and (sentence := _not_one_army(tree.top)):
        yield Fault(Breach.STRUCTURE, tree.top, sentence=sentence)
    elif not misplaced and _lacks_army(tree.top):
        yield _no_army(tree.top)


def missing_library_faults(tree: Tree) -> Iterator[Fault]:
    """A library of root entries may hold some that an army must take, and so hide a fault."""
    for faction in dict.fromkeys(force.faction for force in tree.forces if force.faction):
        if faction.missing:
            severity = Severity.UNCHECKED if any(faction.missing.values()) else Severity.WARNING
            names = listed([f'"{name}"' for name in faction.missing], "and")
            sentence = (
                f"this data lacks {names}, so some of the units, options and rules of "
                f"{faction.name} are missing; install a complete set"
            )
            yield Fault(Breach.MISSING, tree.top, severity, sentence=sentence)


def _not_one_army(top: Node) -> str:
    if not top.forces:
        return "it has no detachments; start a new list"
    armies = [force for force in top.forces if force.force_entry.is_army]
    if len(armies) > 1 and not all(_limits_itself(army, armies[0]) for army in armies):
        return f"the list holds {len(armies)} armies, each with a Primary Detachment; keep one"
    if armies and _is_bare(armies[0]):
        return "it has no detachments; add one"
    return ""


def _lacks_army(top: Node) -> bool:
    if any(force.unknown or force.force_entry.is_army for force in top.forces):
        return False
    charts = (entry for force in top.forces if force.faction for entry in force.faction.forces)
    return any(chart.is_army for chart in charts)


def _no_army(top: Node) -> Fault:
    """A chart of no known kind may be a new sort of army."""
    for chart in top.forces:
        if chart.forces and not (chart.force_entry.kind or chart.force_entry.is_frame):
            sentence = f"{name_of(chart)} may not be a whole army by itself, so check that by hand"
            return Fault(Breach.STRUCTURE, top, Severity.UNCHECKED, sentence=sentence)
    sentence = "it has no army of its own with a Primary Detachment; start a new list"
    return Fault(Breach.STRUCTURE, top, sentence=sentence)


def _is_bare(army: Node) -> bool:
    """A chart that holds nothing, where the data has no minimum of its own to say so."""
    offered = army.force_entry.forces
    if army.forces or not offered:
        return False
    assert army.faction
    wanted = [force_node(army, entry, army.faction) for entry in offered if entry.required]
    asked = [(m, each) for each in wanted if not is_hidden(each) for m in each.force_entry.required]
    asked += [(least, army) for least in army.definition.minimums]
    return not any(allowance(least, owner) for least, owner in asked)


def _limits_itself(army: Node, first: Node) -> bool:
    """Whether the data's own limit already reports the second copy."""
    return army.key == first.key and any(
        (most := allowance(limit, army)) is not None and total(limit.query, army) > most
        for limit in army.definition.limits
        if limit.bound is Bound.MAX and limit.query.measure == FORCES
        if limit.query.tag in army.tags
    )


def _is_misplaced(force: Node) -> bool:
    holder = force.holder
    if force.unknown or holder.unknown:
        return False
    assert force.faction
    if not holder.force:
        return not _offers(force.faction, force)
    # An ally's detachment is offered by the ally's own copy of the chart.
    own = force.faction.force(holder.key, None) if holder.faction is not force.faction else None
    return not _offers(own or holder.force_entry, force)


def _offers(holder: Faction | ForceEntry, force: Node) -> bool:
    return any(not entry.ids.isdisjoint(force.definition.ids) for entry in holder.forces)


def _where_it_belongs(force: Node) -> str:
    assert force.faction
    if _offers(force.faction, force):
        return f"it cannot be part of {name_of(force.holder)}; remove it"
    home = next((chart for chart in force.faction.forces if _offers(chart, force)), None)
    where = "the army's chart" if home is None or home.is_army else home.name
    return f"it lies outside {where}; move its units to a detachment there, and remove it"
