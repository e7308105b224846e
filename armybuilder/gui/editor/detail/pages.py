"""The pages for a detachment and for the ledger of unlocks."""

from collections.abc import Iterator

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from armybuilder.catalogue.numbers import show_number
from armybuilder.engine import DetachmentView, Report, SlotView, Unlock
from armybuilder.gui.theme import Space
from armybuilder.gui.widgets.labels import ElidedLabel, Label
from armybuilder.gui.widgets.layouts import column, row
from armybuilder.gui.widgets.rows.view import RowList
from armybuilder.present.editor.wording import budget_summary, capitalised, title_of
from armybuilder.present.rows import Cell, Row, Tone, heading, remark
from armybuilder.present.wording import dotted


class _Page(QWidget):
    # The row that was chosen. Its value is the id of a record, a slot, a rule's name or None.
    row_chosen = Signal(object)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.title = ElidedLabel("", "title")
        self.points = Label("", "title", figures=True)
        self.subtitle = Label("", tone="muted", wrap=True)
        self.list = RowList(name, wrap=True)
        self.list.delegate.keep_pictures()
        self.list.chosen.connect(self.row_chosen)
        self.setFocusProxy(self.list)
        top = column(
            row(self.title, self.points, grow=self.title),
            self.subtitle,
            spacing=2,
            margins=(Space.L, Space.M, Space.L, Space.XS),
        )
        rows = column(self.list, margins=(Space.XS, 0, 0, 0))
        self.setLayout(column(top, rows, spacing=0, grow=rows))


class DetachmentPage(_Page):
    def __init__(self) -> None:
        super().__init__("Detachment")

    def show_force(self, report: Report, force: DetachmentView) -> None:
        self.title.setText(title_of(force))
        self.points.setText(f"{show_number(force.points)} pts")
        unlocked = f"unlocked by {force.unlocked_by}" if force.unlocked_by else ""
        named = force.name if force.custom_name.strip() else ""
        self.subtitle.setText(dotted(named, force.kind, force.faction, unlocked))
        self.list.set_rows(list(_detachment_rows(report, force)))


class LedgerPage(_Page):
    def __init__(self) -> None:
        super().__init__("Unlocks")
        self.title.setText("Unlocks")
        self.subtitle.setText("Officers unlock further detachments. An unlock may go unused.")

    def show_report(self, report: Report) -> None:
        rows = [heading("Detachments")] if report.budgets else []
        for budget in report.budgets:
            spare = budget.allowed - budget.used
            tone: Tone = "good" if spare > 0 else "danger" if spare else "muted"
            rows.append(Row(budget.name, budget.name, cells=(Cell(budget_summary(budget), tone),)))
        rows += _unlock_rows("Who unlocks what", report.ledger)
        self.list.set_rows(rows or [remark("Nothing in this list unlocks a detachment yet.")])


def _detachment_rows(report: Report, force: DetachmentView) -> Iterator[Row]:
    yield from map(remark, dict.fromkeys(force.remarks))
    if slots := [slot for slot in force.slots if slot.units or not force.is_army]:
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
