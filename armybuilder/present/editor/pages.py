"""The pages for a detachment and for the ledger of unlocks."""

from collections.abc import Iterator
from typing import NamedTuple

from armybuilder.engine import DetachmentView, Report, SlotView, Unlock
from armybuilder.present.editor.wording import budget_summary, budget_tone
from armybuilder.present.rows import Cell, Row, heading, remark
from armybuilder.present.wording import capitalised, dotted, points, title_of


class RowsPage(NamedTuple):
    """A row's value is the id of a detachment, a slot, a rule's name or None."""

    title: str
    points: str
    subtitle: str
    rows: list[Row]


def detachment_page(report: Report, force: DetachmentView) -> RowsPage:
    unlocked = f"unlocked by {force.unlocked_by}" if force.unlocked_by else ""
    named = force.name if force.custom_name.strip() else ""
    subtitle = dotted(named, force.kind, force.faction, unlocked)
    rows = list(_detachment_rows(report, force))
    return RowsPage(title_of(force), points(force.points), subtitle, rows)


def ledger_page(report: Report) -> RowsPage:
    rows = [heading("Detachments")] if report.budgets else []
    for budget in report.budgets:
        used = Cell(budget_summary(budget), budget_tone(budget))
        rows.append(Row(budget.name, budget.name, cells=(used,)))
    rows += _unlock_rows("Who unlocks what", report.ledger)
    return RowsPage(
        "Unlocks",
        "",
        "Officers unlock further detachments. An unlock may go unused.",
        rows or [remark("Nothing in this list unlocks a detachment yet.")],
    )


def _detachment_rows(report: Report, force: DetachmentView) -> Iterator[Row]:
    yield from map(remark, dict.fromkeys(force.remarks))
    if slots := [
        slot for slot in force.slots if slot.units or not (force.is_army or force.is_frame)
    ]:
        yield heading("Slots")
    yield from map(_slot_row, slots)
    if any(slot.prime_allowed for slot in slots):
        yield remark(
            "Prime slots, the stars in the Army pane, are among the slots counted. "
            "A unit takes one by choosing a Prime Advantage on its datasheet."
        )
    own = {unit.id for unit in force.units}
    unlocks = tuple(unlock for unlock in report.ledger if unlock.officer_id in own)
    yield from _unlock_rows("What its officers unlock", unlocks)
    if force.rules:
        yield heading("Rules")
    for rule in force.rules:
        yield Row(("rule", rule.id), rule.title, rule.summary, icon="book", value=rule.title)
    if force.open_points:
        yield heading("Open points")
        yield from map(remark, dict.fromkeys(force.open_points))


def _slot_row(slot: SlotView) -> Row:
    used = len(slot.units)
    over = slot.allowed is not None and used > slot.allowed
    prime = f"{len(slot.prime_units)} of {slot.prime_allowed} Prime" if slot.prime_allowed else ""
    tally = str(used) if slot.allowed is None else f"{used} of {slot.allowed}"
    return Row(
        ("slot", slot.category),
        slot.role,
        dotted(capitalised(slot.restriction), ", ".join(map(title_of, slot.units))),
        icon="error" if over else "plus" if slot.has_room else "check",
        icon_tone="danger" if over else "accent" if slot.has_room else "muted",
        cells=(Cell(prime, "muted"), Cell(tally, "danger" if over else "text", 72)),
        value=slot,
    )


def _unlock_rows(title: str, unlocks: tuple[Unlock, ...]) -> Iterator[Row]:
    if unlocks:
        yield heading(title)
    for place, unlock in enumerate(unlocks):
        spent = Cell(unlock.detachment) if unlock.detachment else Cell("Not used yet", "good")
        yield Row(
            ("unlock", place),
            unlock.officer,
            f"One {' or '.join(unlock.opens)}",
            icon="check" if unlock.detachment else "unlock",
            icon_tone="muted" if unlock.detachment else "good",
            cells=(spent,),
            value=unlock.detachment_id,
        )
