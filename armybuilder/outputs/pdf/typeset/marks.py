"""What can be put on a page. Distances are in points, rightwards and downwards."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from armybuilder.outputs.pdf.typeset.fonts import Face, width_in_ems

Colour: TypeAlias = tuple[float, float, float]

EDGE_WEIGHT = 0.5
DASHES = (2, 3)
NARROWING = 0.95  # The typeface runs wide, and tables and cards are short of width.


class Style(NamedTuple):
    size: float
    face: Face
    colour: Colour

    def width(self, text: str) -> float:
        return width_in_ems(text, self.face) * self.size * NARROWING


class Text(NamedTuple):
    x: float
    baseline: float
    text: str
    style: Style
    link: str  # The key of an Anchor, or empty.
    passage: object  # The same for all text that is read as one, over however many lines.


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: Colour | None = None
    edge: Colour | None = None
    radius: float = 0


class Line(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float
    colour: Colour
    weight: float = 0.4
    dashed: bool = False


class Anchor(NamedTuple):
    """Where links to `key` lead. With a title it is also a bookmark."""

    key: str
    title: str = ""
    level: int = 0


class Group(NamedTuple):
    x: float
    y: float
    marks: Sequence["Mark"]


Mark: TypeAlias = Text | Box | Line | Anchor | Group
Placed: TypeAlias = tuple[float, float, Text | Box | Line | Anchor]


def flattened(marks: Iterable[Mark], x: float = 0, y: float = 0) -> Iterator[Placed]:
    """Each mark with its origin on the page."""
    for mark in marks:
        if isinstance(mark, Group):
            yield from flattened(mark.marks, x + mark.x, y + mark.y)
        else:
            yield x, y, mark
