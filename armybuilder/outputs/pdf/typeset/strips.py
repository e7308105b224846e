"""Strips: the slices of content, a line or so high, between which a page may break."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from armybuilder.outputs.pdf.typeset.marks import Box, Colour, Group, Line, Mark

# Fills of neighbouring strips overlap by this much, or viewers show a seam.
_SEAM = 0.3


class Hold(IntEnum):
    """How firmly a strip keeps to the next. The weakest hold within reach gives way."""

    NONE = 0
    BLOCK = 1
    LINE = 2


@dataclass(slots=True)
class Strip:
    height: float
    marks: list[Mark] = field(default_factory=list)
    gap: float = 0  # Above it, except at the top of a frame.
    hold: Hold = Hold.NONE
    heading: Sequence["Strip"] = ()  # Repeated above it when it starts a frame.


def height_of(strips: Sequence[Strip]) -> float:
    return sum(strip.gap + strip.height for strip in strips) - (strips[0].gap if strips else 0)


def stacked(strips: Iterable[Strip], x: float = 0, y: float = 0) -> Group:
    groups: list[Mark] = []
    top = 0.0
    for strip in strips:
        top += strip.gap if groups else 0
        groups.append(Group(0, top, strip.marks))
        top += strip.height
    return Group(x, y, groups)


def together(strips: list[Strip], hold: Hold = Hold.BLOCK) -> list[Strip]:
    for strip in strips[:-1]:
        strip.hold = max(strip.hold, hold)
    return strips


def with_next(strips: list[Strip]) -> list[Strip]:
    for strip in strips:
        strip.hold = Hold.LINE
    return strips


def spaced(strips: list[Strip], gap: float) -> list[Strip]:
    if strips:
        strips[0].gap = gap
    return strips


def under(heading: Sequence[Strip], strips: list[Strip]) -> list[Strip]:
    """Has `heading` repeated wherever a frame starts with one of `strips`."""
    for strip in strips:
        strip.heading = (*heading, *strip.heading)
    return strips


def padded(strips: list[Strip], above: float, below: float) -> list[Strip]:
    if strips:
        strips[0].marks = [Group(0, above, strips[0].marks)]
        strips[0].height += above
        strips[-1].height += below
    return strips


def marked(strips: list[Strip], *marks: Mark) -> list[Strip]:
    strips[0].marks.extend(marks)
    return strips


def filled(strips: list[Strip], width: float, colour: Colour | None) -> list[Strip]:
    for strip in strips if colour else ():
        seam = 0 if strip is strips[-1] else _SEAM
        strip.marks.insert(0, Box(0, 0, width, strip.height + seam, colour))
    return strips


def ruled_off(
    strips: list[Strip], width: float, colour: Colour, weight: float = 0.4
) -> list[Strip]:
    if strips:
        bottom = strips[-1].height - weight / 2
        strips[-1].marks.append(Line(0, bottom, width, bottom, colour, weight))
    return strips
