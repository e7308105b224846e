"""The words of Hit the limit."""

from armybuilder.catalogue.english import multiple
from armybuilder.catalogue.numbers import show_number, signed
from armybuilder.engine import Report, Verdict
from armybuilder.engine.edits import Tuning, Tweak
from armybuilder.present.names import unit_labels
from armybuilder.present.rows import Cell, Row
from armybuilder.present.wording import counted, points

MOST_OFFERED = 5
SEARCHING = "Trying changes…"


def standing(report: Report) -> str:
    if report.limit is None:
        return "This list has no limit."
    limit, gap = points(report.limit), report.limit - report.points
    if not gap:
        return f"This list is exactly on its limit of {limit}."
    where = f"{points(max(gap, -gap))} {'under' if gap > 0 else 'over'} its limit of {limit}"
    legal = report.verdict is Verdict.LEGAL
    promise = "each keeps it legal" if legal else "none adds a problem"
    return f"This list is {where}. Click a choice: {promise}."


def nothing_found(report: Report) -> str:
    if report.limit is None:
        return "Type a limit above the army, then come back."
    if report.limit == report.points:
        return "There is nothing to change."
    verb = "Add" if report.points < report.limit else "Remove or bench"
    return f"No three changes or fewer were found that get there. {verb} a unit, then try again."


def tuning_row(report: Report, tuning: Tuning, place: int) -> Row:
    """It has the Tuning for a value."""
    assert report.limit is not None
    labels, left = unit_labels(report), report.limit - tuning.points
    lines = (f"{_sentence(tweak, labels)} ({signed(price)})" for tweak, price in tuning.tweaks)
    return Row(
        place,
        "\n".join(lines),
        f"{counted(len(tuning.tweaks), 'change')}, "
        + (f"{show_number(left)} left" if left else "exactly on the limit"),
        cells=(Cell(show_number(tuning.points), "text" if left else "good"),),
        value=tuning,
    )


def _sentence(tweak: Tweak, labels: dict[int, str]) -> str:
    unit = labels.get(tweak.unit_id or 0, tweak.unit)
    if not tweak.option:
        return f"{'Add' if tweak.after else 'Remove'} {unit}"
    moved = abs(tweak.after - tweak.before)
    what = multiple(moved, tweak.option)
    whose = f"{unit}, {tweak.holder}" if tweak.holder not in tweak.unit else unit
    if tweak.instead_of:
        return f"{whose}: {what} in place of {tweak.instead_of}"
    kept = f", making {tweak.after}" if tweak.before and tweak.after else ""
    return f"{whose}: {'add' if tweak.after > tweak.before else 'remove'} {what}{kept}"
