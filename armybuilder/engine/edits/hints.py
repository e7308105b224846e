"""Free things that a list leaves unused. They never bear on its verdict."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from armybuilder.engine.checks.faults import Breach, Fault, Severity
from armybuilder.engine.checks.problems import Problem, problems_from
from armybuilder.engine.edits.counts import set_count
from armybuilder.engine.report import Report, evaluate
from armybuilder.engine.views.detachments import DetachmentView, SlotView
from armybuilder.engine.views.sheet import Choice, ChoiceGroup, walk_controls
from armybuilder.engine.views.units import UnitView
from armybuilder.roster.model import Roster


class Room(NamedTuple):
    """One more slot in a detachment, from a Prime Advantage that one of its units could take."""

    force_id: int
    unit: str
    advantage: str
    roster: Roster  # The list with it taken.


def hints_for(report: Report) -> tuple[Problem, ...]:
    return problems_from((*_unmade_choices(report), *_unspent_primes(report), *_rooms(report)))


def room_for(report: Report, force: DetachmentView, role: str) -> Room | None:
    """Each advantage that asks for a role is tried, and counts if the slot really grows."""
    for unit in (unit for slot in force.slots for unit in _could_be_prime(slot)):
        for advantage in (each for each in _advantages(report, unit) if each.may_hold(role)):
            roster = set_count(report.roster, report.catalogue, unit.id, advantage.path, 1)
            for inner in walk_controls(evaluate(roster, report.catalogue).sheet(unit.id)):
                if inner.name == role and inner.path[: len(advantage.path)] == advantage.path:
                    roster = set_count(roster, report.catalogue, unit.id, inner.path, 1)
            after = evaluate(roster, report.catalogue)
            grown = after.force(force.id or 0)
            if force.id and grown and _allowed(grown, role) > _allowed(force, role):
                if error_count(after) <= error_count(report):
                    return Room(force.id, unit.custom_name or unit.name, advantage.name, roster)
    return None


def _unmade_choices(report: Report) -> Iterator[Fault]:
    for setting in report.settings:
        group = setting.group
        if group is None or group.most is None or not group.least <= group.count < group.most:
            continue
        free = (c for c in setting.choices if not (c.count or c.locked or c.hidden or c.price))
        if setting.places > 1 and any(free):
            some = "another" if group.count else "one"
            yield _hint(setting, f"the army may take {some}, at no cost")


def _unspent_primes(report: Report) -> Iterator[Fault]:
    for force in report.detachments:
        first: dict[str, UnitView] = {}
        for slot in force.slots:
            for unit in _could_be_prime(slot):
                if slot.role not in first and any(_advantages(report, unit)):
                    first[slot.role] = unit
        for role, unit in reversed(first.items()):
            where = f"the Prime {role} slot of its detachment is unused"
            yield _hint(unit, f"it may take a Prime Advantage at no cost, as {where}")


def _rooms(report: Report) -> Iterator[Fault]:
    for force in report.detachments:
        for slot in force.slots:
            if slot.allowed is not None and len(slot.units) > slot.allowed:
                if room := room_for(report, force, slot.role):
                    advice = f"{room.advantage} on {room.unit} would add a slot for it, at no cost"
                    yield _hint(slot.units[-1], advice)


def _could_be_prime(slot: SlotView) -> list[UnitView]:
    has_room = len(slot.prime_units) < slot.prime_allowed
    return [unit for unit in slot.units if has_room and not unit.prime]


def _advantages(report: Report, unit: UnitView) -> Iterator[Choice]:
    """Those that it could take. They are nearly always at the top, which spares the long walk."""
    sheet = report.sheet(unit.id)
    groups = (c for c in chain(sheet, walk_controls(sheet)) if isinstance(c, ChoiceGroup))
    choices = next((group.choices for group in groups if group.prime), ())
    return (each for each in choices if not (each.locked or each.hidden or each.full))


def _allowed(force: DetachmentView, role: str) -> int:
    return sum(slot.allowed or 0 for slot in force.slots if slot.role == role)


def error_count(report: Report) -> int:
    return sum(problem.severity is Severity.ERROR for problem in report.problems)


def _hint(unit: UnitView, sentence: str) -> Fault:
    return Fault(Breach.MESSAGE, unit.node, Severity.INFO, sentence=sentence)
