"""Whatever a player types prints as typed, or with a warning."""

import pymupdf_fonts
import pytest

from armybuilder.engine import edits, evaluate
from armybuilder.outputs.pdf.options import CardSize, Layout, PrintOptions
from armybuilder.outputs.pdf.rendering import render
from armybuilder.outputs.pdf.typeset import system_fonts
from tests.lists import case_report
from tests.outputs.pdf.checks import check_printout
from tests.outputs.pdf.reading import Pdf


def called(name):
    report = case_report("fire-support-autocannons")
    roster = edits.set_name(report.roster, name)
    for record in (report.units[-1], report.detachments[-1]):
        roster = edits.set_note(edits.set_custom_name(roster, record.id, name), record.id, name)
    return evaluate(roster, report.catalogue)


@pytest.mark.parametrize("layout", Layout)
def test_markup_polish_greek_and_russian_print_as_typed(layout):
    name = "<b>A & B</b> **Żółć** Λόχος Гвардия (\\"
    printout = check_printout(called(name), PrintOptions(layout=layout))
    assert printout.warnings == ()
    assert Pdf(printout).count(name) >= 3


@pytest.mark.parametrize("layout", Layout)
@pytest.mark.parametrize("name", ["W" * 300, "Long march " * 60, "a\n\n\x00b\tc\u200b\ud800"])
def test_an_unwieldy_name_stays_in_bounds(name, layout):
    options = PrintOptions(layout=layout, card_size=CardSize.POKER, large_print=True)
    printout = check_printout(called(name), options)
    assert printout.warnings == ()


def test_a_symbol_comes_from_a_bundled_stand_in():
    printout = render(called("✓ First"), PrintOptions(summary=True))
    assert printout.warnings == ()
    assert "✓ First" in Pdf(printout)


def test_a_system_font_supplies_what_the_bundled_ones_lack(tmp_path, monkeypatch):
    (tmp_path / "broken.ttf").write_bytes(b"not a font")
    (tmp_path / "other.ttf").write_bytes(pymupdf_fonts.myfont("ubuntu"))
    monkeypatch.setattr(system_fonts, "font_folders", lambda: [tmp_path])
    printout = render(called("\uf200 First"), PrintOptions(summary=True))
    assert printout.warnings == ()
    assert b"Ubuntu" in printout.data
    assert "\uf200 First" in Pdf(printout)


def test_characters_that_no_font_has_are_named_in_a_warning(tmp_path, monkeypatch):
    monkeypatch.setattr(system_fonts, "font_folders", lambda: [tmp_path])
    printout = render(called("民兵 First"), PrintOptions(summary=True))
    (warning,) = printout.warnings
    assert "民" in warning
    assert "?? First" in Pdf(printout)


def test_right_to_left_names_get_a_warning():
    (warning,) = render(called("גדוד"), PrintOptions(summary=True)).warnings
    assert "Right-to-left" in warning
