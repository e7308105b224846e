"""Boxes to cross off: casualties, Wounds or Hull Points, and Statuses."""

from collections.abc import Sequence

from armybuilder.outputs.pdf.parts.look import Look
from armybuilder.outputs.pdf.typeset.marks import Box, Line, Mark
from armybuilder.outputs.pdf.typeset.strips import Strip, marked, padded, spaced
from armybuilder.outputs.pdf.typeset.text import Cell, row, shortened, width_of
from armybuilder.present.play.tracks import Track

_MOST_BOXES = 120
_BOXES_IN_A_RUN = 5
# In ems.
_SIDE = 1.15
_PITCH = 1.4


def tick_boxes(
    look: Look, tracks: Sequence[Track], statuses: Sequence[str], width: float
) -> list[Strip]:
    labels = [shortened(look.label(track.label), width * 0.5) for track in tracks]
    left = max(width_of([label]) for label in labels) + look.em(0.6)
    strips: list[Strip] = []
    for track, label in zip(tracks, labels, strict=True):
        lines = _track(look, track, left, width)
        strips += marked(lines, *row([Cell([label], 0, left)])[0].marks)
    strips += _statuses(look, statuses, width)
    marked(padded(strips, look.em(0.35), 0), Line(0, 0, width, 0, look.muted))
    return spaced(strips, look.em(0.5))


def _box(look: Look, x: float) -> Box:
    return Box(x, look.em(0.05), look.em(_SIDE), look.em(_SIDE), None, look.ink)


def _blank(look: Look, left: float, right: float) -> Mark:
    return Line(left, look.em(1.2), right, look.em(1.2), look.muted)


def _track(look: Look, track: Track, left: float, width: float) -> list[Strip]:
    """One model's boxes touch. Models of one Wound come in fives, to be counted at a glance."""
    lines = [Strip(look.em(_PITCH))]
    if track.models * track.each > _MOST_BOXES:
        return marked(lines, _blank(look, left, width))
    side, x = look.em(_SIDE), left
    runs = [track.each] * track.models
    if track.each == 1:
        whole, rest = divmod(track.models, _BOXES_IN_A_RUN)
        runs = [_BOXES_IN_A_RUN] * whole + [rest]
    for run in runs:
        for number in range(run):
            if x > left and x + side * (1 if number else run) > width:
                lines.append(Strip(look.em(_PITCH)))
                x = left
            lines[-1].marks.append(_box(look, x))
            x += side
        x += look.em(0.45)
    return lines


def _statuses(look: Look, names: Sequence[str], width: float) -> list[Strip]:
    lines = [Strip(look.em(_PITCH))]
    if not names:
        label = look.label("Status")
        blank = _blank(look, width_of([label]) + look.em(0.6), width)
        return marked(lines, blank, *row([Cell([label], 0, width)])[0].marks)
    indent = look.em(_SIDE + 0.25)
    spans = [shortened(look.plain(name), width / 2 - indent) for name in names]
    widths = [indent + width_of([span]) + look.em(0.55) for span in spans]
    if sum(widths) > width:
        widths = [width / 2] * len(spans)
    x = 0.0
    for span, needed in zip(spans, widths, strict=True):
        if x + needed > width:
            lines.append(Strip(look.em(_PITCH)))
            x = 0
        lines[-1].marks += [_box(look, x), *row([Cell([span], x + indent, width)])[0].marks]
        x += needed
    return lines
