"""Phrases that more than one layout uses."""

from collections.abc import Callable

from armybuilder.catalogue.english import upper_first
from armybuilder.catalogue.numbers import Number, show_number
from armybuilder.engine import DetachmentView, Report, Severity, UnitView
from armybuilder.present.tones import Tone

UNTITLED = "Untitled list"
_DOT = " · "

# The word, its icon and its tone.
VERDICTS: dict[str, tuple[str, str, Tone]] = {
    "legal": ("Legal", "legal", "good"),
    "illegal": ("Illegal", "error", "danger"),
    "unchecked": ("Unchecked", "help", "warning"),
    "unreadable": ("Unreadable", "warning", "warning"),
}

SEVERITIES: dict[str, tuple[str, Tone]] = {
    Severity.ERROR: ("error", "danger"),
    Severity.UNCHECKED: ("help", "warning"),
    Severity.WARNING: ("warning", "warning"),
    Severity.INFO: ("info", "accent"),
}


def dotted(*parts: str) -> str:
    return _DOT.join(part for part in parts if part)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def brief(name: str, most: int = 60) -> str:
    """A name of the player's own, short enough for a sentence or a heading."""
    return name if len(name) <= most else f"{name[: most - 1].rstrip()}…"


def army_size(report: Report) -> str:
    return dotted(counted(len(report.fielded_units), "unit"), counted(report.model_count, "model"))


def points(number: Number, show: Callable[[Number], str] = show_number) -> str:
    return f"{show(number)} {'pt' if number in (1, -1) else 'pts'}"


def list_name(report: Report) -> str:
    return report.roster.name.strip() or UNTITLED


def full_name(thing: UnitView | DetachmentView) -> str:
    return f"{thing.name} “{thing.custom_name}”" if thing.custom_name else thing.name


def capitalised(phrase: str) -> str:
    """A reason that was worded to follow a name, now standing alone."""
    return upper_first(phrase.removeprefix("is "))


def title_of(record: UnitView | DetachmentView) -> str:
    return record.custom_name.strip() or record.name


def points_of_limit(points: Number, limit: Number | None) -> str:
    return show_number(points) + ("" if limit is None else f" / {show_number(limit)}")
