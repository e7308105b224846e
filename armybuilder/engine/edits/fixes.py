"""The one edit that mends a problem, where there is one."""

from collections.abc import Iterator

from msgspec import Struct

from armybuilder.catalogue.effects import Op
from armybuilder.catalogue.english import with_article
from armybuilder.catalogue.queries import ANY, FORCES, AllOf, AnyOf, Compare, Gate, Relation, Scope
from armybuilder.engine.checks.availability import unmet
from armybuilder.engine.checks.faults import Breach, Fault, Severity
from armybuilder.engine.checks.pools import pools_of
from armybuilder.engine.checks.problems import Problem
from armybuilder.engine.checks.uniform import choices_made
from armybuilder.engine.checks.wording import label
from armybuilder.engine.core.counting import matches
from armybuilder.engine.core.gauges import counts_selections, limit_scope
from armybuilder.engine.core.nodes import Kind, Node
from armybuilder.engine.core.values import name_of
from armybuilder.engine.edits.automatic import mend_count
from armybuilder.engine.edits.counts import set_count
from armybuilder.engine.edits.hints import error_count, room_for
from armybuilder.engine.edits.lists import (
    add_force,
    add_primary,
    next_id,
    remove,
    set_limit,
    swap_force,
)
from armybuilder.engine.edits.selections import add_unit, move_unit, set_choices
from armybuilder.engine.report import Report, evaluate
from armybuilder.engine.views.offers import unit_offers
from armybuilder.roster.model import Roster
from armybuilder.roster.tree import fresh_ids

_MOST_TRIED = 8


class Fix(Struct, frozen=True):
    label: str
    roster: Roster  # The list after it.


def suggest_fix(report: Report, problem: Problem) -> Fix | None:
    """Each candidate is tried on the real engine, and offered only if it leaves fewer errors."""
    if problem.severity is not Severity.ERROR:
        return None
    for _, fix in zip(range(_MOST_TRIED), _candidates(report, problem.fault), strict=False):
        after = evaluate(fix.roster, report.catalogue)
        gone = not any(p == problem and p.at == problem.at for p in after.problems)
        if gone and error_count(after) < error_count(report):
            return fix
    return None


def _cheapest_units_with(report: Report, wanted: set[str]) -> Iterator[Fix]:
    """Adds a unit that has, or whose models have, one of the `wanted` tags or unlocks one."""
    found = []
    for force in report.forces[:1]:
        assert force.node.faction
        for offer in unit_offers(force.node):
            entry = force.node.faction.options[offer.key].entry
            tags = {tag for grant in entry.grants for tag in grant.opens}
            tags.update(entry.categories, *(o.entry.categories for o in entry.options.values()))
            if not wanted.isdisjoint(tags) and (homes := report.homes(offer.key)):
                found.append((offer.price, offer.name, offer.key, homes[0].id))
    for _, name, key, force_id in sorted(found):
        assert force_id
        roster = add_unit(report.roster, report.catalogue, force_id, key)
        yield Fix(f"Add {with_article(name)}", roster)


def _candidates(report: Report, fault: Fault) -> Iterator[Fix]:
    node = fault.node
    match fault.breach:
        case Breach.UNIFORM if fault.uniform and node.root:
            chosen = choices_made(fault.uniform, node)[0][0]
            holders = (other for other in node.descendants() if other.path == chosen.holder.path)
            roster = _with_count(report, chosen, sum(holder.number for holder in holders))
            yield Fix(f"Give every model {with_article(name_of(chosen))}", roster)
        case Breach.NOT_UNLOCKED:
            yield from _cheapest_units_with(report, set(node.tags))
        case Breach.LOCKED | Breach.HIDDEN | Breach.NO_SLOT:
            yield from _swaps(report, node)
            if needed := unmet(node):
                yield from _settings_that_open(report, needed.gate)
            if node.root is node:
                yield from _moves(report, node)
            yield _removal(report, node)
        case Breach.STRUCTURE if node.record and not node.descendants():
            yield _removal(report, node)
        case Breach.EVENT if node.record:
            yield _removal(report, node)
        case Breach.EVENT_LIMIT:
            roster = set_limit(report.roster, report.catalogue, fault.allowed)
            yield Fix("Use the event's limit", roster)
        case Breach.MAX:
            yield from _too_many(report, fault)
        case Breach.MIN:
            yield from _too_few(report, fault)


def _too_many(report: Report, fault: Fault) -> Iterator[Fix]:
    limit, node = fault.limit, fault.node
    assert limit
    scope = limit_scope(limit, node)
    if node.kind is Kind.FORCE and any(pool.limit is limit for pool in pools_of(node)):
        spenders = [force for force in node.forces if force.costs.get(limit.query.measure)]
        yield from (_removal(report, force) for force in spenders[::-1] if not force.children)
        raises = (e for e in node.definition.effects.on.get(limit.id, ()) if e.op is Op.INCREMENT)
        tags = {repeat.query.tag for e in raises for level in e.repeats for repeat in level}
        yield from _cheapest_units_with(report, tags)
    if scope is None or not counts_selections(limit) or not (found := matches(limit.query, scope)):
        return
    raising = node.definition.effects.on.get(limit.id, ())
    if node.root and node.root.entry.setting:
        tags = {q.query.tag for effect in raising for q in _comparisons(effect.gate)}
        yield from _cheapest_units_with(report, tags)
    last = found[-1]
    if last.root is last:
        yield from _moves(report, last)
        return
    over = int((fault.found or 0) - (fault.allowed or 0))
    held = sum(
        other.number for other in found if other.root is last.root and other.path == last.path
    )
    where = "" if node.root else f" from {label(last.root or last)}"
    count = f"{over} × " if held > 1 else ""
    yield Fix(f"Remove {count}{name_of(last)}{where}", _with_count(report, last, held - over))


def _too_few(report: Report, fault: Fault) -> Iterator[Fix]:
    node = fault.node
    assert fault.limit
    if fault.limit.query.measure == FORCES:
        yield Fix("Add the Primary Detachment", add_primary(report.roster, report.catalogue))
    elif node.kind is Kind.FORCE and node.id and not node.children:
        yield _removal(report, node)
    elif roster := mend_count(report.roster, fault, fresh_ids(report.roster)):
        yield Fix("Add what is missing", roster)


def _moves(report: Report, unit: Node) -> Iterator[Fix]:
    roster, catalogue, unit_id = report.roster, report.catalogue, unit.selection.id
    for home in report.homes(unit.key):
        if home.id and home.node is not unit.parent:
            moved = move_unit(roster, catalogue, unit_id, home.id)
            yield Fix(f"Move {label(unit)} to {home.name}", moved)
    for offer in report.new_homes(unit.key):
        if not offer.locked:
            added = add_force(roster, catalogue, offer.key, offer.parent_id)
            moved = move_unit(added, catalogue, unit_id, next_id(roster))
            yield Fix(f"Move {label(unit)} to a new {offer.name}", moved)
    force, view = report.force(unit.holder.id or 0), report.unit(unit_id)
    if force and view and (room := room_for(report, force, view.role)):
        yield Fix(f"Give {room.unit} {room.advantage}", room.roster)


def _swaps(report: Report, force: Node) -> Iterator[Fix]:
    for offer in report.detachment_offers if force.kind is Kind.FORCE else ():
        if force.id and offer.replaces and offer.replaces.id == force.id:
            swapped = swap_force(report.roster, report.catalogue, force.id, offer.key)
            yield Fix(f"Make it {with_article(offer.name)}", swapped)


def _settings_that_open(report: Report, gate: Gate) -> Iterator[Fix]:
    wanted = {c.query.tag for c in _comparisons(gate) if c.query.scope == Scope.ROSTER} - {ANY}
    for setting in report.settings:
        for option in setting.node.entry.options.values():
            if not wanted.isdisjoint((*option.tags, *option.entry.categories)):
                paths = [child.path for child in setting.node.children] + [(option.key,)]
                roster = set_choices(report.roster, report.catalogue, setting.id, paths)
                yield Fix(f"Take {option.entry.name}", roster)


def _comparisons(gate: Gate) -> Iterator[Compare]:
    """Those that ask for something to be present."""
    if isinstance(gate, AllOf | AnyOf):
        for member in gate.gates:
            yield from _comparisons(member)
    elif isinstance(gate, Compare) and gate.relation in (Relation.AT_LEAST, Relation.MORE):
        yield gate


def _removal(report: Report, node: Node) -> Fix:
    assert node.record
    if node.path:
        roster = _with_count(report, node, 0)
    else:
        roster = remove(report.roster, report.catalogue, node.record.id)
    return Fix(f"Remove {label(node)}", roster)


def _with_count(report: Report, option: Node, count: int) -> Roster:
    assert option.root
    return set_count(report.roster, report.catalogue, option.root.selection.id, option.path, count)
