"""Short phrases that several panes share."""

from collections.abc import Iterable

from armybuilder.catalogue.english import upper_first
from armybuilder.catalogue.numbers import Number, show_number
from armybuilder.engine import Budget, DetachmentView, Severity, SlotView, UnitView
from armybuilder.present.rows import Tone

VERDICTS: dict[str, tuple[str, str, Tone]] = {
    "legal": ("Legal", "legal", "good"),
    "illegal": ("Illegal", "error", "danger"),
    "unchecked": ("Unchecked", "help", "warning"),
    "unreadable": ("Unreadable", "warning", "warning"),
}

SEVERITIES: dict[Severity, tuple[str, Tone]] = {
    Severity.ERROR: ("error", "danger"),
    Severity.UNCHECKED: ("help", "warning"),
    Severity.WARNING: ("warning", "warning"),
    Severity.INFO: ("info", "accent"),
}


def capitalised(phrase: str) -> str:
    """A reason that was worded to follow a name, now standing alone."""
    return upper_first(phrase.removeprefix("is "))


def title_of(record: UnitView | DetachmentView) -> str:
    return record.custom_name.strip() or record.name


def points_of_limit(points: Number, limit: Number | None) -> str:
    return show_number(points) + ("" if limit is None else f" / {show_number(limit)}")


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
