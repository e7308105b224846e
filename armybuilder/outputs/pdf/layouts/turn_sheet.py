"""The turn and the tables on the two sides of one sheet, and a page to keep the score on."""

from collections.abc import Iterator
from enum import IntEnum
from itertools import chain

from armybuilder.outputs.pdf.layouts.booklet import Booklet
from armybuilder.outputs.pdf.parts.headings import band, facts, section_heading, topic_heading
from armybuilder.outputs.pdf.parts.look import Look
from armybuilder.outputs.pdf.parts.rule_texts import grid, rule_lines
from armybuilder.outputs.pdf.typeset.flow import Section
from armybuilder.outputs.pdf.typeset.marks import Anchor, Line
from armybuilder.outputs.pdf.typeset.strips import (
    Strip,
    marked,
    padded,
    ruled_off,
    spaced,
    together,
    with_next,
)
from armybuilder.outputs.pdf.typeset.text import CENTRE, Cell, paragraph, row
from armybuilder.present.play.rules import RuleLine, names_of
from armybuilder.present.play.runs import Fact
from armybuilder.present.play.turn import Part, Phase, TurnSheet
from armybuilder.present.wording import counted

SIDES = 2
_COLUMNS = 2
_SCORED_TURNS = 6
_SCORE_COLUMNS = ("Battle Turn", "My Victory Points", "Their Victory Points", "Notes")


class _Detail(IntEnum):
    """What is given up, step by step, until it fits. Every rule's line is also beside its unit."""

    ALL = 0
    WEAPON_RULES_NAMED = 1
    NO_UNITS_NAMED = 2
    RULES_NAMED = 3


def turn_sheet(booklet: Booklet, sheet: TurnSheet) -> Section:
    """In large print nothing will make it fit, so nothing is given up."""
    sections = _ever_shorter(booklet, sheet)
    fullest = next(sections)
    fitting = (each for each in chain([fullest], sections) if booklet.sides_for(each) <= SIDES)
    return next(fitting, fullest)


def score_sheet(booklet: Booklet) -> Section:
    look, width = booklet.look, booklet.width
    edges = [width * share for share in (0, 0.14, 0.36, 0.58, 1)]
    labels = [*map(str, range(1, _SCORED_TURNS + 1)), "Total"]
    strips: list[Strip] = []
    for texts in (_SCORE_COLUMNS, *([label] for label in labels)):
        cells = [
            Cell([look.strong(text)], edges[n], edges[n + 1] - edges[n], CENTRE)
            for n, text in enumerate(texts)
        ]
        lines = padded(row(cells), *[look.em(2 if strips else 0.4)] * 2)
        for line in ruled_off(lines, width, look.muted):
            line.marks += [Line(x, 0, x, line.height, look.hairline) for x in edges[1:-1]]
        strips += lines
    return Section(section_heading(look, "Score", width), strips, new_page=True)


def _ever_shorter(booklet: Booklet, sheet: TurnSheet) -> Iterator[Section]:
    """Reminders are cut first. Then each part's lines are run on, the last part's first."""
    look, width = booklet.look, booklet.column_width(_COLUMNS)
    listed, run_on = ([_part(look, p, width, on) for p in sheet.parts] for on in (False, True))
    notice = spaced(paragraph([look.aside(sheet.notice)], width), look.em(0.5))
    allotment = f"Reaction Allotment: {counted(sheet.reaction_points, 'point')}"
    allotment += " · A bar marks this army’s own rules"
    heading = section_heading(look, "The turn and the tables", booklet.width, allotment)
    for detail in _Detail:
        phases = [_phase(look, phase, width, detail) for phase in sheet.phases]
        fewest = 0 if detail >= _Detail.NO_UNITS_NAMED else len(listed)
        for kept in range(len(listed), fewest - 1, -1):
            body = chain(*phases, *listed[:kept], *run_on[kept:], notice)
            yield Section(heading, list(body), _COLUMNS, new_page=True)


def _phase(look: Look, phase: Phase, width: float, detail: _Detail) -> list[Strip]:
    heading = band(look, [look.strong(phase.name, 1.17, look.accent)], [], width)
    body = paragraph(look.spans(phase.summary), width) + rule_lines(look, phase.steps, width)
    told, named = list(phase.reminders), list(phase.weapon_reminders)
    if detail is _Detail.ALL:
        told, named = told + named, []
    elif detail is _Detail.RULES_NAMED:
        told, named = [], told + named
    if detail >= _Detail.NO_UNITS_NAMED:
        told = [line._replace(holders=()) for line in told]
    inset = look.em(0.5)
    own = rule_lines(look, told, width + inset, inset)
    if names := names_of(line._replace(holders=()) for line in named):
        own += facts(look, [Fact("Also" if told else "Remember", names)], width + inset, 0, inset)
    for strip in own:
        strip.marks.append(Line(0.75, -strip.gap, 0.75, strip.height, look.accent, 1.5))
    marked(heading, Anchor(f"phase-{phase.name}", phase.name, 1))
    return spaced(heading + spaced(body, look.em(0.2)) + spaced(own, look.em(0.15)), look.em(0.5))


def _part(look: Look, part: Part, width: float, run_on: bool) -> list[Strip]:
    body: list[Strip] = []
    waiting: list[RuleLine] = []
    for item in part.items:
        if not item.grids:
            waiting.append(item.line)
            continue
        body += rule_lines(look, waiting, width, run_on=run_on)
        waiting = []
        lines = with_next(rule_lines(look, [item.line], width))
        tables = [strip for table in item.grids for strip in grid(look, table, width)]
        body += together(lines + tables)
        body.append(Strip(look.em(0.25)))
    body += rule_lines(look, waiting, width, run_on=run_on)
    return topic_heading(look, part.title, width, f"part-{part.title}") + spaced(body, look.em(0.2))
