"""What goes on a unit's card."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from armybuilder.catalogue.info import SUB_TYPE, TRAIT, TYPE
from armybuilder.engine import RuleView, UnitView
from armybuilder.outputs.pdf.layouts.cards.boxes import tick_boxes
from armybuilder.outputs.pdf.layouts.cards.faces import CardContent, CardFrame
from armybuilder.outputs.pdf.parts.headings import facts
from armybuilder.outputs.pdf.parts.rule_texts import in_one_paragraph
from armybuilder.outputs.pdf.parts.units import UnitParts
from armybuilder.outputs.pdf.typeset.marks import Anchor
from armybuilder.outputs.pdf.typeset.strips import Strip, height_of, spaced, together
from armybuilder.outputs.pdf.typeset.text import paragraph
from armybuilder.present.rules import STATUS, rules_of
from armybuilder.present.tracks import tracks_of
from armybuilder.present.units import played
from armybuilder.present.wording import counted, dotted, points

_LONGEST_SHORT_TEXT = 160
_MOST_FOOT_SHARE = 0.3


def unit_card(
    frame: CardFrame, parts: UnitParts, view: UnitView, key: str, sides: int
) -> CardContent:
    """The rules of its types and weapons are summed up too, as far as spare room allows."""
    look, width, unit = frame.look, frame.width, played(view)
    title = view.custom_name or unit.name
    summed = {held.rule: held.holders for held in (*unit.rules, *unit.wargear) if held.rule}
    summed = {rule: holders for rule, holders in summed.items() if _in_short(rule)}
    lines = [
        ("Name", [] if frame.holds_title(title) else [look.plain(title)]),
        parts.prime(unit),
        *parts.wargear(unit),
        parts.held("Rules", (held for held in unit.rules if held.rule not in summed)),
        parts.held("Traits", unit.traits),
        parts.changes(unit),
        parts.note(unit),
    ]
    body = parts.model_tables(unit, width)
    body += spaced(parts.carried_weapons(unit, width), look.em(0.4))
    body += spaced(facts(look, lines, width, 0), look.em(0.4))
    own = [s for rule, holders in summed.items() for s in _summary(parts, rule, holders, width)]
    body += spaced(own, look.em(0.5))
    statuses = [rule.name for rule in parts.book.glossary.rules if rule.kind == STATUS]
    tracks = tracks_of(unit)
    boxes = tick_boxes(look, tracks, statuses, width) if tracks else []
    pinned = height_of(boxes) <= frame.height * _MOST_FOOT_SHARE
    size = counted(unit.model_count, "model") if unit.model_count > 1 else ""
    card = CardContent(
        title,
        body if pinned else body + boxes,
        Anchor(key, title),
        dotted(unit.name if view.custom_name else "", unit.role, size),
        points(unit.points),
        boxes if pinned else (),
    )
    others = [r for r in rules_of(view) if r not in summed and r.kind != TRAIT and _in_short(r)]
    others.sort(key=lambda rule: (rule.kind == TYPE, rule.kind == SUB_TYPE))
    extras = (_summary(parts, rule, (), width) for rule in dict.fromkeys(others))
    return _topped_up(frame, card, extras, sides)


def _topped_up(
    frame: CardFrame, card: CardContent, extras: Iterable[list[Strip]], sides: int
) -> CardContent:
    faces = -(-len(frame.faces(card)) // sides) * sides
    for extra in extras:
        fuller = replace(card, body=[*card.body, *extra])
        if len(frame.faces(fuller)) <= faces:
            card = fuller
    return card


def _in_short(rule: RuleView) -> str:
    """Half a rule would mislead, so a long one with no summary is left to its rule card."""
    return rule.summary or (rule.text if len(rule.text) <= _LONGEST_SHORT_TEXT else "")


def _summary(parts: UnitParts, rule: RuleView, holders: Sequence[str], width: float) -> list[Strip]:
    look, key = parts.look, parts.book.key_of(rule)
    spans = [look.strong(rule.title, 1, look.accent, key), *parts.bracketed(holders)]
    spans += [look.plain(": "), *in_one_paragraph(look, _in_short(rule), parts.book, key)]
    return spaced(together(paragraph(spans, width)), look.em(0.22))
