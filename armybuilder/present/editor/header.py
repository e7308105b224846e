"""What the strip above the panes says."""

from typing import NamedTuple

from armybuilder.catalogue.numbers import show_number
from armybuilder.engine import Report
from armybuilder.present.basis import basis_of
from armybuilder.present.editor.allies import alliance_terms, allied_share
from armybuilder.present.tones import Tone
from armybuilder.present.wording import VERDICTS, dotted, points_of_limit

_LONGEST_BADGE = 26


class Meter(NamedTuple):
    total: str = ""
    remainder: str = ""
    share: float = 0  # Of the limit, from 0 to 1.
    over: bool = False
    spoken: str = ""


class Badge(NamedTuple):
    text: str
    icon: str
    tone: Tone


class Share(NamedTuple):
    figures: str
    over: bool
    terms: str


class Grounds(NamedTuple):
    """Whose army it is, and what its verdict rests on."""

    factions: str
    caution: str  # House rules, and whatever the data lacks.
    data: str


def meter_of(report: Report) -> Meter:
    points, limit = report.points, report.limit
    over = limit is not None and points > limit
    left = show_number((limit or 0) - points).lstrip("-")
    remainder = "" if limit is None else f"{left} {'over' if over else 'left'}"
    share = min(1.0, max(0.0, float(points / limit))) if limit else 0.0
    spoken = f"Points: {points_of_limit(points, limit)} {remainder}".strip()
    return Meter(show_number(points), remainder, share, over, spoken)


def badge_of(report: Report) -> Badge:
    verdict, icon, tone = VERDICTS[report.verdict]
    text = basis_of(report).verdict_for(verdict)
    return Badge(text if len(text) <= _LONGEST_BADGE else f"{verdict} for the event", icon, tone)


def why_limit_is_fixed(report: Report) -> str:
    """A limit that differs from its event's stays open to change."""
    event = report.roster.event
    fixed = event and event.points is not None and event.points == report.limit
    return f"Set by {event.name}" if event and fixed else ""


def share_of(report: Report) -> Share | None:
    """Only while the list has allies."""
    if share := report.allied_share:
        return Share(allied_share(report), share.used > share.allowed, alliance_terms(report))
    return None


def grounds_of(report: Report) -> Grounds:
    basis = basis_of(report)
    own, *allies = dict.fromkeys(force.faction for force in report.forces if force.faction) or [""]
    event = f" for {basis.event}" if basis.event else ""
    return Grounds(
        f"{own}, with {' and '.join(allies)}" if allies else own,
        dotted(basis.house_rule_note, *report.missing),
        f"Checked{event} against {basis.sets}",
    )
