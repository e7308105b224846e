"""What the Problems pane says, and where each problem leads."""

from enum import Enum, auto

from armybuilder.engine import Breach, Problem, Report
from armybuilder.present.wording import counted

MOST_SHOWN = 40


class Lead(Enum):
    """For a problem of the whole list, which no one control is at fault for."""

    OVERVIEW = auto()
    DETACHMENTS = auto()


def problems_title(report: Report) -> str:
    count = len(report.problems)
    hidden = f" (the first {MOST_SHOWN} are shown)" if count > MOST_SHOWN else ""
    return counted(count, "problem") + hidden if count else "No problems"


def lead_of(report: Report, problem: Problem) -> Lead | int:
    """Or the id of the unit, setting or detachment at fault."""
    if problem.at is None or (problem.at == report.forces[0].id and report.forces[0].is_army):
        return Lead.OVERVIEW if problem.rule is Breach.COST_LIMIT else Lead.DETACHMENTS
    return problem.at
