"""Deals strips into frames: the columns of pages, or the faces of cards."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, repeat

from armybuilder.outputs.pdf.typeset.marks import Mark
from armybuilder.outputs.pdf.typeset.strips import Hold, Strip, height_of, stacked

_BALANCING_STEP = 6
_MOST_PASSED = 4


def take(
    strips: Sequence[Strip], start: int, height: float, *, may_wait: bool = False
) -> tuple[list[Strip], int]:
    """What goes in one frame, from `start`, and where the next frame starts.

    With `may_wait` a taller frame is to come, so nothing that is held together is broken.
    """
    heading = list(strips[start].heading) if start else []
    if height_of(heading) > height / 2 and not may_wait:
        heading = []
    used = height_of(heading) - (0 if heading else strips[start].gap)
    end = start
    while end < len(strips) and (used := used + strips[end].gap + strips[end].height) <= height:
        end += 1
    if end < len(strips):
        end = _best_break(strips, start, end, may_wait)
    return ([*heading, *strips[start:end]] if end > start else []), end


def packed(blocks: Sequence[tuple[str, list[Strip]]], rooms: Iterator[float]) -> list[Strip]:
    """Where a block would leave a gap, a near one fills it. Those of one name stay in order."""
    waiting, room, at_top = list(blocks), next(rooms), True
    strips: list[Strip] = []
    while waiting:
        names = [name for name, _ in waiting[: _MOST_PASSED + 1]]
        needs = [height_of(b) + (0 if at_top else b[0].gap) for _, b in waiting[: len(names)]]
        fitting = [n for n, name in enumerate(names) if needs[n] <= room and name not in names[:n]]
        if fitting or at_top:
            place = fitting[0] if fitting else 0
            strips += waiting.pop(place)[1]
            room, at_top = room - needs[place], False
        else:
            room, at_top = next(rooms), True
    return strips


def _best_break(strips: Sequence[Strip], start: int, end: int, may_wait: bool) -> int:
    for hold in (Hold.NONE,) if may_wait else (Hold.NONE, Hold.BLOCK):
        for place in range(end, start, -1):
            if strips[place - 1].hold <= hold:
                return place
    return start if may_wait else max(end, start + 1)


@dataclass(frozen=True, slots=True)
class Section:
    """A heading across the page, and what follows it in columns."""

    heading: Sequence[Strip]
    body: Sequence[Strip]
    columns: int = 1
    new_page: bool = False


@dataclass(slots=True)
class Pages:
    """The pages' contents, measured from the corner of the area within the margins."""

    width: float
    height: float
    gutter: float
    pages: list[list[Mark]] = field(default_factory=lambda: [[]])
    _used: float = 0

    def column_width(self, columns: int) -> float:
        return (self.width - self.gutter * (columns - 1)) / columns

    def add(self, section: Section) -> None:
        if section.new_page and section.body and self._used:
            self._turn()
        heading, start = section.heading, 0
        while start < len(section.body):
            above = self._used + (heading[0].gap if heading and self._used else 0)
            top = above + height_of(heading)
            frames, end = self._columns(section, start, self.height - top)
            if frames:
                self.pages[-1].append(stacked(heading, 0, above))
                pitch = self.column_width(section.columns) + self.gutter
                self.pages[-1] += [stacked(f, n * pitch, top) for n, f in enumerate(frames)]
                self._used = top + max(map(height_of, frames))
                heading, start = (), end
            if start < len(section.body):
                self._turn()

    def rooms(self, heading: Sequence[Strip], columns: int, new_page: bool) -> Iterator[float]:
        """The height of each column that a section would get, were it added now."""
        used = 0 if new_page else self._used
        first = self.height - used - height_of(heading) - (heading[0].gap if used else 0)
        return chain(repeat(first, columns), repeat(self.height))

    def _turn(self) -> None:
        self.pages.append([])
        self._used = 0

    def _columns(self, section: Section, start: int, room: float) -> tuple[list[list[Strip]], int]:
        frames, end = _deal(section, start, room, may_wait=bool(self._used))
        if not frames and _first_block_height(section.body, start) > self.height:
            # It will be split wherever it starts, so the rest of this page is not left blank.
            if room > self.height / 4:
                frames, end = _deal(section, start, room, may_wait=False)
        if section.columns > 1 and end == len(section.body):
            even = int(sum(map(height_of, frames)) / section.columns)
            for height in range(even, int(room), _BALANCING_STEP):
                balanced, reached = _deal(section, start, height, may_wait=True)
                if reached == end:
                    return balanced, end
        return frames, end


def _deal(
    section: Section, start: int, height: float, may_wait: bool
) -> tuple[list[list[Strip]], int]:
    frames: list[list[Strip]] = []
    while len(frames) < section.columns and start < len(section.body):
        frame, start = take(section.body, start, height, may_wait=may_wait)
        if not frame:
            break
        frames.append(frame)
    return frames, start


def _first_block_height(strips: Sequence[Strip], start: int) -> float:
    ends = (place for place in range(start, len(strips)) if strips[place].hold is Hold.NONE)
    return height_of(strips[start : next(ends, len(strips)) + 1])
