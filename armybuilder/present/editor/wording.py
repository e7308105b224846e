"""What is said of slots and budgets."""

from collections.abc import Iterable

from armybuilder.catalogue.numbers import show_number
from armybuilder.engine import Budget, SlotView
from armybuilder.present.tones import Tone


def slots_summary(slots: Iterable[SlotView]) -> str:
    """ "2 Troops (1 Prime), 2 Support" """
    return ", ".join(
        ("" if slot.allowed is None else f"{slot.allowed} ")
        + slot.role
        + (f" ({slot.prime_allowed} Prime)" if slot.prime_allowed else "")
        for slot in slots
    )


def budget_summary(budget: Budget) -> str:
    return f"{show_number(budget.used)} of {show_number(budget.allowed)} used"


def budget_tone(budget: Budget) -> Tone:
    spare = budget.allowed - budget.used
    return "good" if spare > 0 else "danger" if spare else "muted"
