"""Who rides in what and who has joined whom, in the same words everywhere."""

from collections.abc import Iterator
from typing import NamedTuple

from armybuilder.engine import Report, UnitView
from armybuilder.present.names import unit_labels
from armybuilder.roster.model import JOINS


class Tie(NamedTuple):
    label: str  # "Carries"
    text: str  # "22 of 22 (Infantry Troop #1, Force Commander)"

    def __str__(self) -> str:
        return f"{self.label} {self.text}"


def ties_by_unit(report: Report) -> dict[int, tuple[Tie, ...]]:
    """Only of the units that have any."""
    tied = report.seating.tied
    labels = unit_labels(report) if tied else {}
    return {unit.id: tuple(_ties(report, unit, labels)) for unit in tied}


def in_brief(report: Report, unit: UnitView, labels: dict[int, str]) -> str:
    """ "22 of 22 places", "With Infantry Troop #1" or "In Rhino". Empty for most units."""
    seating = report.seating
    if unit not in seating.tied:
        return ""
    if (load := seating.load(unit)).passengers:
        return f"{load.tally} places"
    if (host := seating.partner(unit, JOINS)) and seating.joins_whole(unit):
        return f"With {labels[host.id]}"
    if transport := seating.transport_of(unit):
        return f"In {labels[transport.id]}"
    return f"{seating.leading_models(unit)[0]} with {labels[host.id]}" if host else ""


def _ties(report: Report, unit: UnitView, labels: dict[int, str]) -> Iterator[Tie]:
    seating = report.seating

    def officer(leader: UnitView) -> str:
        return "" if seating.joins_whole(leader) else ", ".join(seating.leading_models(leader))

    def named(other: UnitView, as_leader: bool) -> str:
        part = officer(other) if as_leader else ""
        return f"{part} of {labels[other.id]}" if part else labels[other.id]

    if (load := seating.load(unit)).passengers:
        names = (named(each, seating.transport_of(each) is not unit) for each in load.passengers)
        yield Tie("Carries", f"{load.tally} ({', '.join(names)})")
    if host := seating.partner(unit, JOINS):
        yield Tie("Joins", labels[host.id] + f" ({officer(unit)} only)" * bool(officer(unit)))
    if transport := seating.transport_of(unit):
        yield Tie("Rides in", labels[transport.id])
    if leaders := seating.leaders_of(unit):
        yield Tie("Joined by", ", ".join(named(each, True) for each in leaders))
