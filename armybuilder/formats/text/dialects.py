"""Tells the layouts apart, and gives each as the same plain lines. Needs no data."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise

from armybuilder.files.errors import InputError
from armybuilder.formats.text.chatter import is_prose
from armybuilder.formats.text.doubts import refuse_prose
from armybuilder.formats.text.lines import NOTE, Kind, Line, lines_of

_TOURNAMENT = re.compile(r"(?:faction keyword|total army points):|exported with app version", re.I)
_REGIMENTS = re.compile(r"drops: \d|(?:general's regiment|regiment \d+)$", re.I)
_FORCE = re.compile(r"(.+?) ?\+\+ ?(\[.*\])?")
_COSTS = re.compile(r"\[\d[^\]]*\]:?$")
_TITLE = re.compile(r" - \[\d[^\]]*\]$")
_EXPORTED_COST = re.compile(r"\d ?Point\(s\)")
_MOST_LINES_ABOVE = 6
_WRAPPED_WIDTHS = range(58, 81)


class Dialect(Enum):
    TYPED = auto()  # Our own forms, and lists typed freehand.
    NEW_RECRUIT = auto()
    BATTLESCRIBE = auto()  # Counts items for a whole stack of models, not for each.


@dataclass(frozen=True)
class Source:
    dialect: Dialect
    lines: list[Line]
    # The units of every faction to hand. It is slow, so only a line about to be passed over asks.
    known_units: Callable[[], Iterable[str]] = tuple

    def __post_init__(self) -> None:
        for line, following in pairwise(self.lines):
            line.following = following

    @property
    def exported(self) -> bool:
        """A program wrote it, so it names everything that each model has."""
        return self.dialect is not Dialect.TYPED


def split(text: str) -> Source:
    lines = lines_of(text)
    _refuse_other_games(lines)
    if any(_TITLE.search(line.text) for line in lines[:_MOST_LINES_ABOVE]):
        lines = _as_of_today(lines)
    forces = [line for line in lines if _is_force(line)]
    if any(not line.mark.startswith("#") and line.text.endswith("] ++") for line in forces):
        dialect = Dialect.BATTLESCRIBE
    elif any(_COSTS.search(line.text) or "#" in line.mark for line in forces) or any(
        _EXPORTED_COST.search(line.text) for line in lines
    ):
        dialect = Dialect.NEW_RECRUIT
    else:
        refuse_prose([line for line in lines if is_prose(line)], lines)
        return Source(Dialect.TYPED, _unwrapped(_with_heading_as_name(lines), 0))
    widest = max(line.width for line in lines if line.kind is not Kind.ASIDE)
    lines = [replace(line, text=re.sub(" [–—] ", " - ", line.text)) for line in lines]
    lines = _unwrapped(lines, widest if widest in _WRAPPED_WIDTHS else 0)
    return Source(dialect, _with_models_set_in([_heading(line) for line in lines]))


def _refuse_other_games(lines: list[Line]) -> None:
    regiments = sum(bool(_REGIMENTS.match(line.text)) for line in lines)
    if regiments > 1 or any(_TOURNAMENT.match(line.text) for line in lines):
        raise InputError(
            "this is a tournament or app layout, which leaves out too much to be checked; from "
            'New Recruit, export the list as text in its default "NR" layout, or as .rosz or JSON'
        )


def _as_of_today(lines: list[Line]) -> list[Line]:
    """New Recruit once set a force as "## name", and a role as "### name"."""
    if all(line.mark != "###" for line in lines):
        return lines
    return [
        replace(line, mark="#++", text=re.sub(r"( \[\d.*\])?$", r" ++\1", line.text, count=1))
        if line.mark == "##"
        else line
        for line in lines
    ]


def _is_force(line: Line) -> bool:
    return "++" in line.mark and bool(_FORCE.fullmatch(line.text))


def _with_heading_as_name(lines: list[Line]) -> list[Line]:
    """Our Markdown has the name as a heading, with the faction straight beneath it."""
    result = [_unframed(line) for line in lines]
    for index, (line, below) in enumerate(pairwise(lines[:_MOST_LINES_ABOVE])):
        if line.mark == "##" and (below.mark, below.key) == ("-", "faction"):
            result[index] = replace(line, text=f"Name: {line.text}")
            break
    return result


def _unframed(line: Line) -> Line:
    """ "++ Troops ++" and "-- Troops --" are headings, not bullets."""
    frame = line.mark[-1:]
    if frame and not frame.isalnum() and line.text.endswith(frame) and frame not in ").":
        return replace(line, text=line.text.rstrip(f"{frame} "), mark="#")
    return line


def _heading(line: Line) -> Line:
    if _is_force(line) and (found := _FORCE.fullmatch(line.text)):
        text = " ".join(filter(None, found.groups()))
        is_total = line.key == "total"
        return replace(line, text=text, mark="#", kind=Kind.PLAIN if is_total else Kind.FORCE)
    if line.mark == "##" or line.mark == "###" or (line.mark == "+" and line.text.endswith("+")):
        return replace(line, text=line.text.rstrip("+ "), mark="#", kind=Kind.ROLE)
    return line


def _with_models_set_in(lines: list[Line]) -> list[Line]:
    """New Recruit indents an option that holds models, but not the bullets that follow it."""
    margin, inside = min(line.indent for line in lines), False
    for line in lines:
        if line.mark in ("", "#"):
            inside = not line.mark and line.indent > margin
            line.depth = (margin, int(inside))
        elif inside:
            line.depth = (line.indent, line.depth[1] + 1)
    return lines


def _unwrapped(lines: list[Line], width: int) -> list[Line]:
    """Joins lines that a mail program broke: at `width` if that is known, or after a comma."""
    result: list[Line] = []
    for line in lines:
        above = result[-1] if result else None
        if above and not (line.after_blank or line.mark or above.key == NOTE):
            unclosed = sum(map(above.text.count, "([")) > sum(map(above.text.count, ")]"))
            full = width and above.width + 1 + len(line.text.split()[0]) > width
            is_unit = re.match(r"[^,\[]+\[\d[^\]]*\]:", line.text)
            listing = ":" in above.text and (above.text.endswith(",") or (full and not is_unit))
            if listing or (unclosed and (full or above.width >= _WRAPPED_WIDTHS[0])):
                result[-1] = replace(above, text=f"{above.text} {line.text}", width=line.width)
                continue
        result.append(line)
    return result
