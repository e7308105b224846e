"""An event's faults, and the locks that keep a player from making them."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from armybuilder.catalogue.english import and_others, listed
from armybuilder.catalogue.event import Event, EventLimit, Sort, name_key
from armybuilder.catalogue.limits import Bound
from armybuilder.catalogue.numbers import show_number
from armybuilder.engine.checks.faults import Breach, Fault, Severity
from armybuilder.engine.core.nodes import Kind, Node
from armybuilder.engine.core.tree import Tree
from armybuilder.engine.core.values import name_of
from armybuilder.engine.event.naming import (
    Found,
    Prospect,
    detachments_named,
    found_in_unit,
    mode_of,
)
from armybuilder.engine.views.units import UnitView

_MOST_NAMED = 4
# Every unit of theirs breaks a ban on these, which is one fault and not many.
_WHOLESALE = frozenset((Sort.ALLIES, Sort.FACTION))
_COUNTED_BY_NAME = frozenset((Sort.UNIT, Sort.EACH_UNIT, Sort.OPTION, Sort.CHOICE, Sort.DETACHMENT))


def event_faults(event: Event, tree: Tree, units: Sequence[UnitView]) -> Iterator[Fault]:
    """`units` includes the settings."""
    for mistake in event.mistakes:
        sentence = f"{event.name} has a mistake in its file, so no list can pass: {mistake}"
        yield Fault(Breach.EVENT_FILE, tree.top, Severity.UNCHECKED, sentence=sentence)
    yield from _terms(event, tree)
    for limit in event.limits:
        counted = [unit for unit in units if not _is_exempt(limit, unit)]
        if Sort.EACH_UNIT in limit.subject.sorts:
            for alike in _by_name(counted):
                named = replace(limit, subject=replace(limit.subject, name=name_of(alike[0].node)))
                yield from _faults(event, named, alike, tree)
        else:
            in_units = (each for unit in counted if (each := found_in_unit(limit.subject, unit)))
            found = detachments_named(limit.subject, tree) or list(in_units)
            # Community data repeats a Provenance on each unit that it changes.
            once = Sort.CHOICE in limit.subject.sorts
            yield from _faults(event, limit, found[:1] if once else found, tree)


def ban_on(node: Node) -> str:
    """Follows the name of a unit, option or detachment; empty if the list's event allows it."""
    if (event := node.tree.roster.event) is None:
        return ""
    root = node.root
    if root and root is not node and root.entry.name == event.known_modes.setting:
        if root.entry.setting and event.modes and not _is_played(event, name_of(node)):
            return f"is not played at {event.name}"
    prospect = Prospect(node)
    for limit in event.limits:
        if limit.is_ban and prospect.brings(limit.subject):
            holders = (Prospect(each) for each in node.lineage() if each.force)
            if not any(holder.brings(exempt) for holder in holders for exempt in limit.exempt):
                return _banned(event, limit, node)
    return ""


def _terms(event: Event, tree: Tree) -> Iterator[Fault]:
    if event.points is not None and tree.roster.limit(tree.catalogue.points) != event.points:
        points = show_number(event.points)
        sentence = f"{event.name} is played at {points} points; set the list's limit to that"
        yield Fault(Breach.EVENT_LIMIT, tree.top, allowed=event.points, sentence=sentence)
    mode = mode_of(tree, event.known_modes) or "another game"
    if event.modes and not _is_played(event, mode):
        sentence = f"it is for {mode}, but {event.name} is {listed(event.modes)} only"
        yield Fault(Breach.EVENT, tree.top, sentence=f"{sentence}; change its mode")
    used = {force.faction.id for force in tree.forces if force.faction}
    for source in tree.catalogue.sources:
        if source.info.community and not used.isdisjoint(source.factions):
            if not source.info.hash.startswith(event.data_hash):
                sentence = f"{event.name} is judged on {event.data_label}, which is not in use here"
                yield Fault(Breach.OTHER_DATA, tree.top, Severity.UNCHECKED, sentence=sentence)


def _is_played(event: Event, mode: str) -> bool:
    return name_key(mode) in map(name_key, event.modes)


def _is_exempt(limit: EventLimit, unit: UnitView) -> bool:
    forces = set(unit.node.lineage())
    return any(
        found_in_unit(subject, unit)
        or any(each.node in forces for each in detachments_named(subject, unit.node.tree))
        for subject in limit.exempt
    )


def _by_name(units: Sequence[UnitView]) -> list[list[Found]]:
    alike: dict[str, list[Found]] = {}
    for unit in units:
        if unit.takes_the_field:
            found = Found(unit.node, unit.node.number, unit.points)
            alike.setdefault(name_key(unit.node.definition.name), []).append(found)
    return list(alike.values())


def _faults(event: Event, limit: EventLimit, found: list[Found], tree: Tree) -> Iterator[Fault]:
    if limit.is_ban and not limit.subject.sorts & _WHOLESALE:
        for node, number, _ in found:
            it = "it" if node.kind is Kind.FORCE or node.root is node else name_of(node)
            sentence = f"{it} {_banned(event, limit, node)}; remove it"
            yield Fault(Breach.EVENT, node, found=number, allowed=0, sentence=sentence)
        return
    has = sum(each.points if limit.in_points else each.number for each in found)
    is_most = limit.bound is Bound.MAX
    if has <= limit.value if is_most else has >= limit.value:
        return
    # What could not be matched may be just what a minimum asks for.
    doubtful = not is_most and any(node.unknown for node in tree.nodes)
    difference = max(has - limit.value, limit.value - has)
    unit = (" point" if difference == 1 else " points") * limit.in_points
    way_out = f"{'remove' if is_most else 'add'} {show_number(difference)}{unit}"
    holds = f"{'spends' if limit.in_points else 'has'} {show_number(has) if has else 'none'}"
    sentence = f"{event.name} {_asks(limit)}, but the army {holds}{_among(limit, found)}; {way_out}"
    severity = Severity.UNCHECKED if doubtful else Severity.ERROR
    yield Fault(Breach.EVENT, tree.top, severity, has, limit.value, sentence=sentence)


def _asks(limit: EventLimit) -> str:
    name, value = _kind(limit), show_number(limit.value)
    if limit.subject.sorts & _COUNTED_BY_NAME and not limit.in_points:
        value += " ×"
    basis = f" ({limit.basis})" if limit.basis else ""
    if limit.is_ban:
        return f"allows no {name}{basis}"
    verb = "allows at most" if limit.bound is Bound.MAX else "asks for at least"
    return f"{verb} {value} {'points of ' * limit.in_points}{name}{basis}"


def _kind(limit: EventLimit) -> str:
    """ "Lord of War units", but "Plasma gun"."""
    subject = limit.subject
    if subject.sorts & _COUNTED_BY_NAME:
        return subject.name
    if Sort.ALLIES in subject.sorts and (limit.in_points or limit.is_ban):
        return subject.name
    name = "allied" if Sort.ALLIES in subject.sorts else subject.name
    return f"{name} {'unit' if limit.value == 1 and not limit.in_points else 'units'}"


def _among(limit: EventLimit, found: list[Found]) -> str:
    names = list(dict.fromkeys(name_of(each.node.root or each.node) for each in found))
    if not names or {*map(name_key, names)} <= {name_key(limit.subject.name), *limit.subject.keys}:
        return ""
    if all(each.node.root and each.node.root.entry.setting for each in found):
        return ""
    return f" ({and_others(names, _MOST_NAMED)})"


def _banned(event: Event, limit: EventLimit, node: Node) -> str:
    is_itself = name_key(name_of(node)) in limit.subject.keys
    reason = (
        limit.basis if is_itself else ", ".join(filter(None, (f"no {_kind(limit)}", limit.basis)))
    )
    return f"is banned at {event.name}" + (f" ({reason})" if reason else "")
