"""The frame that every card shares, and the dealing of content onto as many faces as it needs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from armybuilder.outputs.pdf.parts.headings import two_ended
from armybuilder.outputs.pdf.parts.look import WHITE, Look
from armybuilder.outputs.pdf.typeset.flow import take
from armybuilder.outputs.pdf.typeset.marks import Anchor, Box, Group, Line, Mark
from armybuilder.outputs.pdf.typeset.strips import Strip, height_of, padded, stacked
from armybuilder.outputs.pdf.typeset.text import (
    CENTRE,
    LEADING,
    Span,
    paragraph,
    shortened,
    width_of,
)

Face = list[Mark]

_MOST_TITLE_LINES = 3


@dataclass(frozen=True, slots=True)
class CardContent:
    title: str
    body: Sequence[Strip]
    bookmark: Anchor
    subtitle: str = ""
    price: str = ""
    foot: Sequence[Strip] = ()  # Stays at the bottom of the first face.
    # What the body is about from each of these strips on, for the heads of later faces.
    topics: Mapping[int, str] = field(default_factory=lambda: {0: "continued"})


@dataclass(frozen=True, slots=True)
class CardFrame:
    look: Look
    size: tuple[float, float]
    margin: float
    bottom_margin: float
    owner: str  # The name at the foot of every face.

    @property
    def width(self) -> float:
        return self.size[0] - 2 * self.margin

    @property
    def height(self) -> float:
        """Above the owner's name."""
        return self.size[1] - self.margin - self.bottom_margin - self.look.em(LEADING + 0.3)

    def faces(self, card: CardContent) -> list[Face]:
        gap = self.look.em(0.35)
        dealt: list[list[Mark]] = []
        start = 0
        while not dealt or start < len(card.body):
            head = self._head(card, start)
            foot = () if dealt else card.foot
            top, bottom = head.height + gap, self.height - height_of(foot)
            marks: list[Mark] = [Group(0, 0, head.marks)]
            if card.body:
                strips, start = take(card.body, start, bottom - top - (gap if foot else 0))
                marks.append(stacked(strips, 0, top))
            dealt.append([*marks, stacked(foot, 0, bottom)])
        dealt[0].insert(0, card.bookmark)
        counters = [f"{n} of {len(dealt)}" if dealt[1:] else "" for n in range(1, len(dealt) + 1)]
        return [self._framed(marks, n) for marks, n in zip(dealt, counters, strict=True)]

    def back(self, card: CardContent) -> Face:
        """For a card that has nothing to carry over."""
        look, width = self.look, self.width
        inset = look.em(1)
        lines = self._title_lines(look.strong(card.title, 1.8, look.accent), width - 2 * inset)
        title = paragraph(lines, width - inset, x=inset, align=CENTRE)
        top = (self.height - height_of(title)) / 2
        marks: list[Mark] = [Box(0, 0, width, self.height, None, look.accent, look.em(0.5))]
        for y in (top - inset, top + height_of(title) + inset):
            marks.append(Line(width * 0.38, y, width * 0.62, y, look.accent, 1))
        return self._framed([*marks, stacked(title, 0, top)], "")

    def holds_title(self, title: str) -> bool:
        """If not, the head shortens it."""
        span = self.look.strong(title, 1.35)
        return self._title_lines(span, self.width * 0.7) == [span]

    def _title_lines(self, title: Span, width: float) -> list[Span]:
        if len(paragraph([title], width)) <= _MOST_TITLE_LINES:
            return [title]
        return [shortened(title, width * (_MOST_TITLE_LINES - 1))]

    def _head(self, card: CardContent, start: int) -> Strip:
        look, width = self.look, self.width
        ink, inset = (WHITE, look.em(0.6)) if look.band else (look.ink, 0)
        regular = look.plain("").style._replace(colour=ink)
        if not start:
            title = self._title_lines(look.strong(card.title, 1.35, ink), width * 0.7)
            strips = two_ended(look, title, [look.strong(card.price, 1.1, ink)], width, inset)
            about = shortened(Span(card.subtitle, regular), width * 2)
            strips += paragraph([about], width - inset, x=inset)
        else:
            more = Span(card.topics[max(n for n in card.topics if n <= start)], regular)
            room = width - width_of([more]) - 2 * inset - look.em(1.1)
            title = [shortened(look.strong(card.title, 1.15, ink), room)]
            strips = two_ended(look, title, [more], width, inset)
        height = height_of(padded(strips, look.em(0.3), look.em(0.35)))
        ground: Mark = Line(0, height, width, height, look.ink, 1)
        if look.band:
            ground = Box(0, 0, width, height, look.accent, None, look.em(0.4))
        return Strip(height, [ground, stacked(strips)])

    def _framed(self, marks: list[Mark], counter: str) -> Face:
        look = self.look
        owner = shortened(look.quiet(self.owner), self.width - look.em(6))
        foot = two_ended(look, [owner], [look.quiet(counter)], self.width)
        below = stacked(foot, 0, self.height + look.em(0.3))
        return [Group(self.margin, self.margin, [*marks, below])]
