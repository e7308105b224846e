"""What a click on an option asks for, what that is called, and the list that it makes."""

from enum import Enum, auto

from armybuilder.engine import Report, edits
from armybuilder.present.sheet import riding
from armybuilder.present.sheet.lines import Key, Mark, OptionLine, Part
from armybuilder.roster.model import Roster

FEWEST_FOR_ALL = 3


class Zone(Enum):
    """The part of a line that is clicked."""

    ROW = auto()
    FEWER = auto()
    COUNT = auto()
    MORE = auto()
    ALL = auto()
    COMPARE = auto()


def count_after(line: OptionLine, zone: Zone) -> int | None:
    """None if it does nothing. Legal limits do not stop it."""
    if line.mark is not Mark.STEPPER:
        if zone is Zone.FEWER:
            return 0 if line.count and line.mark is Mark.TICK else None
        if line.count < line.whole:
            return line.whole
        return None if line.mark is Mark.RADIO else 0
    if zone is Zone.FEWER:
        return max(0, line.count - line.step) if line.count and not line.standard else None
    if zone is Zone.ALL and line.most:
        if line.rest and line.rest < line.most:
            return line.rest
        return line.most if line.count < line.most else None if line.compulsory else 0
    if zone is Zone.MORE or (zone is Zone.ROW and not line.is_model):
        return None if line.count == line.out_of else line.count + line.step
    return None


def word_for_all(line: OptionLine) -> str:
    """The name of the button that arms every model at once; empty where there is none."""
    after = count_after(line, Zone.ALL)
    if (line.out_of or 0) < FEWEST_FOR_ALL or line.most != line.out_of or after is None:
        return ""
    return "All" if after == line.most else "Rest" if after else "None"


def stays_legal(line: OptionLine, zone: Zone) -> bool:
    if zone is Zone.FEWER:
        return line.count > line.least
    return not line.locked and (line.most is None or line.count < line.most)


def action_name(line: OptionLine, count: int) -> str:
    if line.key.part is Part.FAVOURITE:
        return f"Single out {line.name}"
    if line.key.part is Part.RIDING:
        return riding.action_name(line, count)
    if line.key.part is Part.ATTACHMENT:
        return f"{'Attach to' if count else 'Detach from'} {line.name}"
    if line.mark is Mark.STEPPER and count:
        return f"{count} × {line.name}"
    return f"{'Take' if count else 'Remove'} {line.name}"


def with_count(report: Report, unit_id: int, key: Key, count: int) -> Roster:
    roster, catalogue = report.roster, report.catalogue
    if key.part is Part.FAVOURITE:
        return edits.favour(roster, catalogue, int(key.path[0]))
    if key.part is Part.RIDING:
        return riding.with_tick(report, key, count)
    if key.part is Part.ATTACHMENT:
        source, kind, partner = key.path
        return edits.set_attached(roster, catalogue, int(source), kind, int(partner), count > 0)
    return edits.set_count(roster, catalogue, unit_id, key.path, count)
