"""What goes on a unit's card."""

from collections.abc import Sequence
from dataclasses import replace

from armybuilder.outputs.pdf.layouts.cards.boxes import tick_boxes
from armybuilder.outputs.pdf.layouts.cards.faces import CardContent, CardFrame
from armybuilder.outputs.pdf.parts.headings import facts
from armybuilder.outputs.pdf.parts.profile_table import MODELS, WEAPONS, profile_tables
from armybuilder.outputs.pdf.parts.rule_texts import line_spans
from armybuilder.outputs.pdf.typeset.marks import Anchor
from armybuilder.outputs.pdf.typeset.strips import Strip, height_of, spaced, together
from armybuilder.outputs.pdf.typeset.text import paragraph
from armybuilder.present.play.entries import UnitEntry
from armybuilder.present.play.rules import RuleLine, names_of
from armybuilder.present.play.runs import Fact, Run, stated

_MOST_FOOT_SHARE = 0.3


def unit_card(frame: CardFrame, unit: UnitEntry, sides: int) -> CardContent:
    """Its figures and the names of its rules; then, as far as spare room allows, what they do."""
    look, width = frame.look, frame.width
    tables = profile_tables(look, unit.models, MODELS, width)
    tables += spaced(profile_tables(look, unit.weapons, WEAPONS, width), look.em(0.2))
    boxes = tick_boxes(look, unit.tracks, unit.statuses, width) if unit.tracks else []
    pinned = height_of(boxes) <= frame.height * _MOST_FOOT_SHARE
    name = [] if frame.holds_title(unit.label) else [Fact("Name", (Run(unit.label),))]
    blank = CardContent(unit.label, (), Anchor(unit.key, unit.label), unit.about, unit.points)
    summaries = {
        line: _summary(frame, line) for line in (*unit.rules, *unit.further_rules, *unit.type_rules)
    }

    def card(told: Sequence[RuleLine | Fact]) -> CardContent:
        rules = names_of(line for line in unit.rules if line not in told)
        changes = (each for each in told if isinstance(each, Fact))
        lines = stated([*name, *unit.facts, *changes, Fact("Rules", rules)])
        body = tables + spaced(facts(look, lines, width, 0), look.em(0.3))
        body += [strip for each in told if isinstance(each, RuleLine) for strip in summaries[each]]
        return replace(blank, body=body if pinned else body + boxes, foot=boxes if pinned else ())

    told: list[RuleLine | Fact] = []
    faces = -(-len(frame.faces(card(told))) // sides) * sides
    extras: list[RuleLine | Fact] = [*unit.rules, *unit.changes]
    extras += [*unit.further_rules, *unit.type_rules]
    for extra in extras:
        if len(frame.faces(card([*told, extra]))) <= faces:
            told.append(extra)
    return card(told)


def _summary(frame: CardFrame, line: RuleLine) -> list[Strip]:
    look = frame.look
    return spaced(together(paragraph(line_spans(look, line), frame.width)), look.em(0.22))
