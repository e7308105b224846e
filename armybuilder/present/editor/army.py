"""A Report as the rows of the Army pane."""

from collections import Counter
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from armybuilder.catalogue.numbers import Number, show_number
from armybuilder.engine import DetachmentView, Problem, Report, SlotView, UnitView
from armybuilder.present.names import unit_labels
from armybuilder.present.riding import in_brief
from armybuilder.present.rows import Cell, Row
from armybuilder.present.summary import Summary, summary_of
from armybuilder.present.wording import SEVERITIES, capitalised, counted, dotted, title_of

ADD_DETACHMENT = "add detachment"
ADD_ALLIES = "add allies"

_MOST_MARKS = 9


class Mark(NamedTuple):
    """One slot in the strip under a role's name."""

    filled: bool  # Of a Prime slot: its advantage has been taken.
    prime: bool
    extra: bool  # A unit for which there is no slot.


class ArmyRow(Row, frozen=True):
    """Its kind is "detachment", "unit", "slot" or "more". Records are keyed by their id."""

    force_id: int | None = None
    category: str = ""
    role: str = ""  # Only on the first row of a role, as are `marks` and `tally`.
    marks: tuple[Mark, ...] = ()
    tally: str = ""
    prime: bool = False
    has_note: bool = False

    @property
    def spoken(self) -> str:
        return dotted(self.role, self.tally, super().spoken, self.tooltip)


class Summaries:
    """Each is slow to work out, and is kept while its unit and the army-wide choices stand."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, Summary] = {}

    def of(self, report: Report) -> dict[int, Summary]:
        army = report.catalogue, *(setting.selection for setting in report.settings)
        earlier, self._kept, by_id = self._kept, {}, {}
        for unit in report.units:
            key = army, unit.selection, unit.points, unit.model_count
            by_id[unit.id] = self._kept[key] = earlier.get(key) or summary_of(unit)
        return by_id


def army_rows(report: Report, summaries: Summaries, takes_allies: bool) -> list[ArmyRow]:
    problems: dict[int | None, list[Problem]] = {}
    for problem in report.problems:
        problems.setdefault(problem.at, []).append(problem)
    labels, brief, rows = unit_labels(report), summaries.of(report), list[ArmyRow]()
    for force in report.forces:
        if force.is_army and not (force.units or force is not report.forces[0]):
            continue
        rows.append(_detachment_row(force, report))
        for slot in force.slots:
            if slot.units or not (force.is_army or force.is_frame):
                units = [
                    _unit_row(u, slot, labels[u.id], brief[u.id], in_brief(report, u, labels))
                    for u in slot.units
                ]
                rows += _slot_rows(force, slot, units)
    spare = _spare_unlocks(report)
    rows.append(ArmyRow(ADD_DETACHMENT, "Add a detachment", spare, "more", tooltip=spare))
    if takes_allies:
        rows.append(ArmyRow(ADD_ALLIES, "Add allies", "", "more"))
    return [_flagged(row, problems[row.key]) if row.key in problems else row for row in rows]


def listed_units(report: Report) -> list[UnitView]:
    """In the order of the pane, which is by role within each detachment."""
    return [unit for force in report.forces for slot in force.slots for unit in slot.units]


def _spare_unlocks(report: Report) -> str:
    """From the ledger where there is one, since an unlock can be spare in several budgets."""
    spare: dict[str, Number] = {b.name: b.allowed - b.used for b in report.budgets}
    if report.ledger:
        spare = dict(Counter(" or ".join(u.opens) for u in report.ledger if not u.detachment))
    named = [f"{show_number(count)} {name}" for name, count in spare.items() if count > 0]
    return f"{', '.join(named)} to use" if named else ""


def _flagged(row: ArmyRow, problems: list[Problem]) -> ArmyRow:
    icon, tone = SEVERITIES[problems[0].severity]
    tooltip = "\n".join(problem.message for problem in problems)
    return replace(row, icon=icon, icon_tone=tone, tooltip=tooltip)


def _detachment_row(force: DetachmentView, report: Report) -> ArmyRow:
    if force.is_frame:
        title = f"Allies: {title_of(force)}"
        return ArmyRow(force.id, title, "", "detachment", tooltip=title, force_id=force.id)
    detail = dotted(
        force.name if force.custom_name.strip() else "",
        "" if force.kind in force.name else force.kind,
        f"unlocked by {force.unlocked_by}" if force.unlocked_by else "",
        force.faction if force.faction_id != report.forces[0].faction_id else "",
    )
    holds_others = force.is_army or any(other.parent_id == force.id for other in report.forces)
    only_holds_others = holds_others and not (force.units or force.points)
    return ArmyRow(
        force.id,
        title_of(force),
        detail,
        "detachment",
        cells=() if only_holds_others else (Cell(show_number(force.points)),),
        tooltip=dotted(title_of(force), detail, force.note),
        force_id=force.id,
        has_note=bool(force.note),
    )


def _slot_rows(force: DetachmentView, slot: SlotView, rows: list[ArmyRow]) -> Iterator[ArmyRow]:
    used, allowed = len(slot.units), slot.allowed
    for place in range(used if allowed is None else allowed, used):
        reason = f"There is no free {slot.role} slot for it here."
        rows[place] = replace(rows[place], icon="error", icon_tone="danger", tooltip=reason)
    if slot.has_room:
        rows.append(_empty_row(force, slot))
    tally = f"{used} of {allowed}" if allowed is not None else ""
    yield replace(rows[0], role=slot.role, marks=_marks(slot), tally=tally)
    yield from rows[1:]


def _unit_row(
    unit: UnitView, slot: SlotView, label: str, summary: Summary, company: str
) -> ArmyRow:
    size, options, prime = summary
    detail = dotted(
        company,
        unit.name if unit.custom_name.strip() else "",
        prime,
        counted(size, "model") if size else "",
        ", ".join(options),
        "Not in this data" if unit.unknown else "",
    )
    return ArmyRow(
        unit.id,
        label.strip() or unit.name,
        detail,
        "unit",
        cells=(Cell(show_number(unit.points)),),
        tooltip="\n".join(filter(None, (label.strip(), detail, unit.note))),
        force_id=unit.force_id,
        category=slot.category,
        prime=bool(unit.prime) or unit.id in slot.prime_units,
        has_note=bool(unit.note),
    )


def _empty_row(force: DetachmentView, slot: SlotView) -> ArmyRow:
    free = "" if slot.allowed is None else f"{slot.allowed - len(slot.units)} free"
    return ArmyRow(
        (force.id, slot.category),
        f"Add {slot.role}",
        free,
        "slot",
        tooltip=capitalised(slot.restriction),
        force_id=force.id,
        category=slot.category,
    )


def _marks(slot: SlotView) -> tuple[Mark, ...]:
    """Prime slots first. A star is filled only once its advantage is taken."""
    used, allowed = len(slot.units), slot.allowed
    if allowed is None or max(used, allowed) > _MOST_MARKS:
        return ()
    primes = min(slot.prime_allowed, allowed)
    plain = allowed - primes
    in_prime = min(primes, max(len(slot.prime_units), used - plain))
    return (
        *(Mark(place < len(slot.prime_units), True, False) for place in range(primes)),
        *(Mark(place < used - in_prime, False, False) for place in range(plain)),
        *(Mark(True, False, True) for _ in range(used - allowed)),
    )
