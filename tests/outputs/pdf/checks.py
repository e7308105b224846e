"""What must hold of every printout."""

import os
import re
from itertools import product

from armybuilder.catalogue.numbers import show_number
from armybuilder.outputs.pdf.options import Backs, CardSize, Layout, Paper, PrintOptions
from armybuilder.outputs.pdf.rendering import render
from armybuilder.present.play.briefing import Briefing
from armybuilder.present.play.prose import Passage
from tests.outputs.pdf.reading import Pdf

SOAK = bool(os.environ.get("ARMYBUILDER_SOAK"))
MM = 72 / 25.4
CARD_SIZES = {
    CardSize.POKER: (63.5 * MM, 88.9 * MM),
    CardSize.TAROT: (70 * MM, 120 * MM),
    CardSize.A5: (148 * MM, 210 * MM),
}
# What an ordinary printer cannot reach, and how far off a cut may be.
UNPRINTABLE = 15
CUT = 4


def every_option(layout):
    for paper, large, ink in product(Paper, (False, True), (False, True)):
        common = {"layout": layout, "paper": paper, "large_print": large, "ink_saving": ink}
        if layout is Layout.CARDS:
            for size, backs in product(CardSize, Backs):
                yield PrintOptions(**common, card_size=size, backs=backs)
        else:
            yield PrintOptions(**common)


def options_for(layout, turn):
    """All of them when soaking; otherwise lists take turns, by a stride that visits them all."""
    options = list(every_option(layout))
    return options if SOAK else [options[turn * 7 % len(options)]]


def printed(report, **options):
    return Pdf(render(report, PrintOptions(**{"paper": Paper.A4, **options})))


def card_areas(page, options):
    """The grid of cards is the largest that is centred on the sheet and clear of its edges."""
    width, height = CARD_SIZES[options.card_size]
    if options.card_size is CardSize.A5:
        width, columns, rows = min(width, page.size[0] / 2), 2, 1
    else:
        columns, rows = int((page.size[0] - 36) // width), int((page.size[1] - 80) // height)
        columns -= columns % 2 if options.backs is Backs.FOLD else 0
    left, top = (page.size[0] - columns * width) / 2, (page.size[1] + rows * height) / 2
    return [
        (left + c * width, top - (r + 1) * height, left + (c + 1) * width, top - r * height)
        for r in range(rows)
        for c in range(columns)
    ]


def is_within(piece, area, margin):
    left, bottom, right, top = area
    across = left + margin <= piece.left and piece.right <= right - margin
    return across and bottom + margin <= piece.bottom and piece.top <= top - margin


def check_typesetting(pdf, options):
    cards = options.layout is Layout.CARDS
    floor = (7, 9)[options.large_print] if cards else (9, 12)[options.large_print]
    for number, page in enumerate(pdf.pages, 1):
        pieces = sorted(page.pieces(), key=lambda piece: piece.bottom)
        areas = card_areas(page, options) if cards else []
        for place, piece in enumerate(pieces):
            where = (number, page.text_within(*piece[:4]), options)
            in_sheet_foot = cards and piece.bottom < pieces[0].top
            assert piece.size >= (7 if in_sheet_foot else floor), where
            assert is_within(piece, (0, 0, *page.size), UNPRINTABLE), where
            if cards and not in_sheet_foot:
                assert any(is_within(piece, area, CUT) for area in areas), where
            for other in pieces[place + 1 :]:
                if other.bottom >= piece.top - 0.5:
                    break
                assert min(piece.right, other.right) - max(piece.left, other.left) < 1, where
        assert f"Page {number} of {len(pdf.pages)}" in page.text


def text_of(runs):
    return "".join(run.text for run in runs).replace("➤", "►")


def check_contents(pdf, report, layout):
    assert report.catalogue.info.hash[:12] in pdf
    assert report.catalogue.info.credit in pdf
    army = Briefing(report)
    for unit in (unit for unit in report.units if unit.points or unit.model_count):
        assert unit.name in pdf
        assert f"{show_number(unit.points)} pts" in pdf, unit.name
        entry = army.units[unit.id]
        for row in (row for table in (*entry.models, *entry.weapons) for row in table.rows):
            assert text_of(row.name) in pdf
            assert all(figure.text in pdf for figure in row.figures)
        for fact in (fact for fact in entry.facts if fact.label != "Note"):
            assert text_of(fact.runs) in pdf
    titles = {title for _, title in pdf.bookmarks()}
    for entry in army.book.entries:
        assert " ".join(entry.title.replace("➤", "►").split()) in titles
        for passage in (block for block in entry.text if isinstance(block, Passage)):
            for word in re.findall(r"[^\W\d_]{4,}", text_of(passage.runs))[-3:]:
                assert word in pdf, entry.title
    if layout is Layout.ROSTER:
        for force in (force for force in report.detachments if force.points):
            assert force.name in pdf
            assert not force.unlocked_by or f"unlocked by {force.unlocked_by}" in pdf
        for unit in report.units:
            for part in unit.parts[1:]:
                times = f"{part.count} ×" if part.count > 1 else ""
                assert f"{part.name} {times} {show_number(part.each)}" in pdf
    if layout is not Layout.CARDS:
        first = pdf.pages[0].text
        assert show_number(report.points) in first
        assert report.verdict.title() in first


def check_printout(report, options):
    printout = render(report, options)
    pdf = Pdf(printout)
    check_typesetting(pdf, options)
    check_contents(pdf, report, options.layout)
    return printout
