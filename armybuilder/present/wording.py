"""Phrases that more than one layout uses."""

from armybuilder.catalogue.numbers import Number, show_number
from armybuilder.engine import DetachmentView, Report, UnitView, Verdict
from armybuilder.present.army import fielded_units

_DOT = " · "
VERDICTS = {
    Verdict.LEGAL: "Legal",
    Verdict.ILLEGAL: "Illegal",
    Verdict.UNCHECKED: "Unchecked",
}


def dotted(*parts: str) -> str:
    return _DOT.join(part for part in parts if part)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def brief(name: str, most: int = 60) -> str:
    """A name of the player's own, short enough for a sentence or a heading."""
    return name if len(name) <= most else f"{name[: most - 1].rstrip()}…"


def army_size(report: Report) -> str:
    return dotted(counted(len(fielded_units(report)), "unit"), counted(report.model_count, "model"))


def points(number: Number) -> str:
    return f"{show_number(number)} pts"


def list_name(report: Report) -> str:
    return report.roster.name.strip() or "Unnamed list"


def full_name(thing: UnitView | DetachmentView) -> str:
    return f"{thing.name} “{thing.custom_name}”" if thing.custom_name else thing.name
