"""A deck: a card for each unit, then the rules that those units use."""

from collections.abc import Iterator, Sequence

from armybuilder.outputs.pdf.layouts.booklet import running_foot
from armybuilder.outputs.pdf.layouts.cards.faces import CardContent, CardFrame, Face
from armybuilder.outputs.pdf.layouts.cards.sheets import Sheet, sheet_for
from armybuilder.outputs.pdf.layouts.cards.unit_card import unit_card
from armybuilder.outputs.pdf.options import Backs, CardSize, PrintOptions, Printout
from armybuilder.outputs.pdf.parts.look import Look
from armybuilder.outputs.pdf.parts.rule_texts import full_texts
from armybuilder.outputs.pdf.typeset.marks import Anchor, Group, Mark
from armybuilder.outputs.pdf.typeset.pdf import write_pdf
from armybuilder.outputs.pdf.typeset.strips import Strip, spaced, together
from armybuilder.outputs.pdf.typeset.text import LEADING, paragraph
from armybuilder.present.play.deck import Deck
from armybuilder.present.wording import dotted

# Ordinary and large print.
_BODY_SIZES = {CardSize.POKER: (7, 9), CardSize.TAROT: (7, 9), CardSize.A5: (10, 13)}
_MARGIN = 8
# A card that reaches the paper's edge keeps clear of what a printer cannot reach.
_EDGE_MARGIN = 22
_UNBROKEN_SHARE = 0.6  # Of a card: a rule no longer than this is not split between two.
_FOOT_SIZE = 7
_FOOT_FROM_EDGE = 26
_FOOT_INSET = 28.0


def cards(deck: Deck, options: PrintOptions) -> Printout:
    sheet = sheet_for(options)
    look = Look.of(_BODY_SIZES[options.card_size][options.large_print], options.ink_saving)
    margins = (_MARGIN, _MARGIN - 2) if sheet.has_margins else (_EDGE_MARGIN, _FOOT_FROM_EDGE + 3)
    frame = CardFrame(look, sheet.card, *margins, deck.name)
    sides = 1 if options.backs is Backs.NONE else 2
    units = [unit_card(frame, unit, sides) for unit in deck.units]
    faces: list[Face] = []
    for card in (*units, _rule_cards(frame, deck)):
        faces += frame.faces(card)
        if len(faces) % sides:
            faces.append(frame.back(card))
    pages = list(_imposed(faces, sheet, options.backs))
    small = Look.of(_FOOT_SIZE, options.ink_saving)
    edge = "long" if sheet.size[0] < sheet.size[1] else "short"
    advice = f"Two-sided, flip on the {edge} edge" if options.backs is Backs.DUPLEX else ""
    for number, page in enumerate(pages, 1):
        last = dotted(deck.caution, advice, f"Page {number} of {len(pages)}")
        page.append(_sheet_foot(small, deck.name, deck.stamp, last, sheet))
    return write_pdf(pages, sheet.size, deck.name)


def _rule_cards(frame: CardFrame, deck: Deck) -> CardContent:
    """Rules share cards: one apiece would make a deck of mostly blank paper."""
    look, width = frame.look, frame.width
    lines = int(frame.height * _UNBROKEN_SHARE / look.em(LEADING))
    body: list[Strip] = []
    topics = {}
    for topic, texts in full_texts(look, deck.book, width, lines).items():
        topics[len(body)] = topic
        body += texts
    credit = paragraph([look.label("Data: "), look.quiet(deck.data)], width)
    topics[len(body)] = "Data"
    body += spaced(together(credit), look.em(1))
    return CardContent("Rules", body, Anchor("rules", "Rules"), topics=topics)


def _imposed(faces: Sequence[Face], sheet: Sheet, backs: Backs) -> Iterator[list[Mark]]:
    """With backs, faces alternate: a front, then its back."""
    sides = 2 if backs is Backs.DUPLEX else 1
    per_sheet = sheet.columns * sheet.rows * sides
    for first in range(0, len(faces), per_sheet):
        for side in range(sides):
            shown = faces[first + side : first + per_sheet : sides]
            placed = [Group(*sheet.place(n, bool(side)), face) for n, face in enumerate(shown)]
            yield [*placed, *([] if side else sheet.guides(len(shown)))]


def _sheet_foot(look: Look, name: str, data: str, page: str, sheet: Sheet) -> Mark:
    """With no margin to stand in, it keeps to the last card, which already names the list."""
    left, width = _FOOT_INSET, sheet.size[0] - 2 * _FOOT_INSET
    top = sheet.size[1] - _FOOT_FROM_EDGE
    if not sheet.has_margins:
        left, width = sheet.place(1)[0] + _EDGE_MARGIN, sheet.card[0] - 2 * _EDGE_MARGIN
        top, name = top - sheet.corner[1], ""
    return Group(left, top, [running_foot(look, name, data, page, width)])
