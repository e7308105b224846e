"""The library of lists: what is said of each, and its rows."""

from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from armybuilder.catalogue.numbers import Number
from armybuilder.engine import Report
from armybuilder.formats.army.reading import SavedList
from armybuilder.present.basis import basis_of
from armybuilder.present.dates import when_text
from armybuilder.present.rows import Cell, Row, heading, remark
from armybuilder.present.wording import VERDICTS, counted, dotted, points_of_limit
from armybuilder.roster.tree import all_forces

UNREADABLE = "unreadable"

_ACTION_WIDTH = 26


class Summary(NamedTuple):
    name: str
    verdict: str = ""  # Empty until the list has been checked.
    points: Number | None = None
    limit: Number | None = None
    detail: str = ""


class LibraryList(NamedTuple):
    path: Path
    modified: datetime
    size: int
    is_example: bool
    summary: Summary


def summary_of(report: Report) -> Summary:
    chosen = (
        ", ".join(setting.chosen)
        for setting in report.settings
        if any(choice.count and not choice.standard for choice in setting.choices)
    )
    detail = dotted(basis_of(report).house_rule_note, *chosen) or "No army-wide choices"
    return Summary(report.roster.name, report.verdict.value, report.points, report.limit, detail)


def summary_as_saved(saved: SavedList) -> Summary:
    roster = saved.roster
    # Only the data could say which of several limits is the one on points.
    limit = max((value for _, value in roster.limits), default=None)
    factions = ", ".join(dict.fromkeys(force.faction_name for force in all_forces(roster)))
    return Summary(roster.name, saved.verdict.value, saved.points, limit, factions)


def library_rows(
    lists: Sequence[LibraryList], matches: Callable[[str, str], bool], searching: bool
) -> list[Row]:
    """The player's own in the order given, then the examples, smallest first."""
    found = [each for each in lists if matches(each.summary.name, each.summary.detail)]
    own = [each for each in found if not each.is_example]
    examples = [each for each in found if each.is_example]
    examples.sort(key=lambda example: example.summary.points or 0)
    waiting = sum(not each.summary.verdict for each in own)
    tally = dotted(counted(len(own), "list"), f"{waiting:,} to check" if waiting else "")
    nothing = "Lists that you save appear here. Start a new one, or open an example."
    return [
        heading("Saved", tally if own else ""),
        *(map(_row, own) if own else [remark("No list has that name." if searching else nothing)]),
        *([heading("Examples"), *map(_row, examples)] if examples else []),
    ]


def _row(item: LibraryList) -> Row:
    name, verdict, points, limit, detail = item.summary
    said, icon, tone = VERDICTS[verdict] if verdict else ("Checking…", "", "muted")
    when = "" if item.is_example else when_text(item.modified)
    return Row(
        item.path,
        name,
        detail or item.path.name,
        cells=(
            Cell("" if points is None else f"{points_of_limit(points, limit)} pts", width=140),
            Cell(said, tone, 132, icon, figure=False),
            # An example has one button fewer, and its columns must still line up.
            Cell(when, "muted", 160 + _ACTION_WIDTH * item.is_example, figure=False),
        ),
        actions=("copy file",) if item.is_example else ("copy file", "bin file"),
        tooltip="" if item.is_example else f"{detail}\n{item.path}".strip(),
        value=item,
    )
