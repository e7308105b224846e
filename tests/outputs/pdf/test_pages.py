"""The roster and the play pack."""

import os
import re
import subprocess
import sys
from dataclasses import replace
from hashlib import sha256
from itertools import repeat
from pathlib import Path

import pytest

from armybuilder.engine import edits, evaluate
from armybuilder.outputs.pdf.options import Layout, Paper, PrintOptions
from armybuilder.outputs.pdf.rendering import render
from armybuilder.outputs.pdf.typeset.flow import packed
from armybuilder.outputs.pdf.typeset.strips import Strip
from tests.formats.bridge.shapes import militia
from tests.lists import case_report
from tests.outputs.pdf.checks import check_printout, printed
from tests.outputs.pdf.reading import Pdf, squeezed


@pytest.fixture(scope="module")
def army():
    return case_report("army-3000-mining-clans")


@pytest.fixture(scope="module")
def pack(army):
    return printed(army, layout=Layout.PACK)


@pytest.fixture(scope="module")
def summary(army):
    return printed(army, summary=True)


def test_the_hand_in_part_takes_two_pages_and_stops_before_the_rules(army, summary):
    assert len(summary.pages) <= 2
    for wanted in ("Loyalist", "Kinfolk Helots, Industrial Levy", "Prime: Logistical Benefit"):
        assert wanted in summary
    assert f"{army.model_count} models" in summary
    assert "18× Militia Infantry:" in summary
    assert "version 1.1" in summary
    assert "Special rules" not in summary


def test_the_full_roster_opens_with_the_same_hand_in_part(army, summary):
    full = printed(army)
    for short, long in zip(summary.pages, full.pages, strict=False):
        assert short.text.splitlines()[:-1] == long.text.splitlines()[:-1]
    assert full.pages[len(summary.pages)].text.startswith("Units")


@pytest.mark.parametrize("layout", [Layout.ROSTER, Layout.PACK])
def test_an_illegal_list_says_why_on_page_one(layout):
    report = case_report("bad-two-voxes")
    first = squeezed(printed(report, layout=layout).pages[0].text)
    assert squeezed("This list is illegal") in first
    assert squeezed(report.problems[0].where) in first
    assert squeezed(report.problems[0].message.partition(": ")[2]) in first


def test_a_unit_that_the_data_lacks_is_printed_and_the_list_called_unchecked():
    report = case_report("fire-support-autocannons")
    stray = replace(report.units[-1].node.selection, key="gone", name="Pike Guard", children=())
    roster = edits.paste_unit(report.roster, report.catalogue, report.units[-1].force_id, stray)
    first = printed(evaluate(roster, report.catalogue)).pages[0].text
    assert "This list is unchecked" in first
    assert "Pike Guard" in first


@pytest.mark.parametrize("layout", Layout)
def test_an_empty_list_prints(army, layout):
    report = evaluate(edits.empty_roster(army.catalogue, ""), army.catalogue)
    pdf = printed(report, layout=layout)
    assert len(pdf.pages) == 1
    assert "Untitled list" in pdf


@pytest.mark.parametrize("paper", Paper)
def test_3000_points_fit_ten_sides_with_the_turn_on_the_last_sheet(army, paper):
    pdf = printed(army, layout=Layout.PACK, paper=paper)
    assert len(pdf.pages) == 10
    assert pdf.pages[-2].text.startswith("The turn and the tables")
    sheet = squeezed(pdf.pages[-2].text + pdf.pages[-1].text)
    for wanted in ("Reaction Allotment: 2 points", "To hit 6+ 5+ 4+ 3+", "Pass", "were not seen"):
        assert squeezed(wanted) in sheet
    assert squeezed("Third-Line: Each Glancing Hit") in sheet


@pytest.mark.parametrize(
    "name", ["army-1000-cult-rising", "fire-support-autocannons", "motor-column"]
)
def test_the_turn_sheet_is_a_leaf_of_its_own(name):
    pages = printed(case_report(name), layout=Layout.PACK).pages
    assert len(pages) % 2 == 0
    assert pages[-2].text.startswith("The turn and the tables")


def test_3000_points_with_no_two_units_alike_fit_ten_sides():
    army = militia("Kinfolk Helots", "Industrial Levy")
    offers = [offer for offer in army.report.unit_offers(army.primary) if not offer.locked]
    for offer in sorted(offers, key=lambda offer: -offer.price):
        if army.report.points + offer.price <= 3000:
            army.add(offer.name)
    assert len(army.report.units) > 20
    assert len(printed(army.report, layout=Layout.PACK).pages) == 10


def test_a_later_unit_fills_a_gap_but_never_passes_its_like():
    def order(*blocks):
        named = [(name[0], [Strip(height, [name])]) for name, height in blocks]
        return [strip.marks[0] for strip in packed(named, repeat(100))]

    assert order(("a", 60), ("b", 60), ("c", 40)) == ["a", "c", "b"]
    assert order(("a", 60), ("b1", 60), ("b2", 40), ("c", 150)) == ["a", "b1", "b2", "c"]


def test_a_unit_has_its_weapons_and_their_rules_beside_it(pack):
    page = next(squeezed(page.text) for page in pack.pages if "Infantry Troop #2" in page.text)
    unit = page.partition("InfantryTroop#2")[2].partition("pts")[2].partition("pts")[0]
    for wanted in ("20× Militia rifle · Heavy (FP) 24 1 3 – 1", "Heavy (FP): Improves FP by 1"):
        assert squeezed(wanted) in unit


def test_identical_units_are_in_the_pack_once():
    report = case_report("fire-support-autocannons")
    unit = next(unit for unit in report.units if unit.name == "Fire Support Troop")
    roster = edits.duplicate(report.roster, report.catalogue, unit.id)
    pdf = printed(evaluate(roster, report.catalogue), layout=Layout.PACK)
    assert "Fire Support Troop #1, #2" in pdf
    assert f"{unit.points} pts each" in pdf
    assert pdf.count("3× Fire Team") == 1


def test_stats_are_final_and_their_changes_explained(army, pack):
    unit = next(unit for unit in army.units if unit.name == "Infantry Troop")
    model = unit.models[0]
    assert (
        f"{model.name} · {model.type_line} {' '.join(model.stats.values())}".replace("-", "–")
        in pack
    )
    assert re.search(r"Changed: [^\n]*T \+1[^\n]*\(Kinfolk Helots\)", pack.text)


def test_each_rule_is_in_the_pack_once_with_its_values(army, pack):
    titles = [title for level, title in pack.bookmarks() if level]
    bulky = {rule.value for u in army.units for rule in u.all_rules if "Bulky" in rule.name}
    assert len(bulky) > 1
    (title,) = (title for title in titles if "Bulky" in title)
    assert re.findall(r"\d+", title) == sorted(bulky)
    assert f"fills {title.removeprefix('Bulky (')[:-1]} points" in pack
    assert "{X}" not in pack.text
    irregulars = army.catalogue.glossary.find_rules("Irregulars")[0].rule
    assert pack.count(irregulars.text[-60:]) == 1


def test_the_pack_has_nothing_that_the_army_cannot_use(pack):
    titles = {title for _, title in pack.bookmarks()}
    assert {"Reactions", "Smokescreen Reaction", "Kinfolk Helots"} <= titles
    assert not titles & {"Biomancy", "Gene-crafted", "Medic!", "Classic ordnance"}
    for unwanted in ("Weapon family", "Open point", "unlocks", "points a model", "wargear lists"):
        assert unwanted not in pack


def test_rule_names_link_to_their_text(pack):
    links = [(squeezed(a), squeezed(b)) for a, b in pack.links(0)]
    for name in ("Irregulars", "KinfolkHelots", "Detonation"):
        goals = [goal for text, goal in links if text == name]
        assert goals
        assert all(goal.startswith(name) for goal in goals), goals


def test_no_unit_is_split_between_pages(army, pack):
    for unit in army.units:
        assert not re.search(rf"{unit.name}( #\d)? continued", pack.text)


@pytest.mark.parametrize("layout", [Layout.ROSTER, Layout.PACK])
def test_a_unit_longer_than_a_page_goes_on_under_its_name(layout):
    report = case_report("fire-support-autocannons")
    unit = report.units[-1]
    note = "\n".join(f"Entry {n} of the log." for n in range(90))
    report = evaluate(edits.set_note(report.roster, unit.id, note), report.catalogue)
    pdf = Pdf(check_printout(report, PrintOptions(layout=layout)))
    assert f"{unit.name} continued" in pdf
    assert all(line in pdf for line in note.splitlines())


def test_every_page_names_the_list_and_embeds_its_fonts(pack):
    for page in pack.pages:
        assert "Mining clans" in page.text
        assert page.fonts_are_embedded()


@pytest.mark.parametrize(("paper", "size"), [(Paper.A4, (595, 842)), (Paper.LETTER, (612, 792))])
def test_paper_sizes(army, paper, size):
    assert tuple(map(round, printed(army, summary=True, paper=paper).pages[0].size)) == size


@pytest.mark.parametrize("layout", Layout)
def test_ink_saving_has_no_colour_and_leaves_more_paper_bare(layout):
    report = case_report("fire-support-autocannons")
    usual, saving = (
        printed(report, layout=layout, ink_saving=on).pages[0].picture(2) for on in (False, True)
    )
    red, green, blue = (channel.tobytes() for channel in saving.split())
    assert red == green == blue
    assert saving.convert("L").histogram()[255] > usual.convert("L").histogram()[255]
    assert usual.getpixel((2, 2)) == (255, 255, 255)


def test_the_same_list_gives_the_same_bytes_in_another_process():
    code = (
        "from hashlib import sha256; from armybuilder.outputs.pdf.options import *\n"
        "from armybuilder.outputs.pdf.rendering import render\n"
        "from tests.lists import case_report\n"
        "for layout in Layout:\n"
        "    options = PrintOptions(layout=layout, paper=Paper.A4)\n"
        "    print(sha256(render(case_report('void-raiders'), options).data).hexdigest())"
    )
    elsewhere = subprocess.run(
        [sys.executable, "-c", code],
        cwd=Path(__file__).parents[3],
        env={**os.environ, "PYTHONHASHSEED": "7"},
        capture_output=True,
        text=True,
        check=True,
    )
    report = case_report("void-raiders")
    here = [render(report, PrintOptions(layout=layout, paper=Paper.A4)) for layout in Layout]
    assert elsewhere.stdout.split() == [sha256(each.data).hexdigest() for each in here]
