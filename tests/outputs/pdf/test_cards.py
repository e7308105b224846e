from dataclasses import replace

import pytest

from armybuilder.engine import edits, evaluate
from armybuilder.files.errors import InputError
from armybuilder.outputs.pdf.options import Backs, CardSize, Layout, Paper, PrintOptions
from armybuilder.outputs.pdf.rendering import render, render_datasheets
from armybuilder.present.names import unit_labels
from armybuilder.present.play.tracks import Track, tracks_of
from armybuilder.present.units import played
from tests.formats.bridge.shapes import militia
from tests.lists import case_report
from tests.outputs.pdf.checks import card_areas, check_printout, check_typesetting
from tests.outputs.pdf.reading import Pdf, squeezed

CARDS = PrintOptions(layout=Layout.CARDS, paper=Paper.A4)


@pytest.fixture(scope="module")
def army():
    return case_report("army-3000-mining-clans")


def named(report, name):
    return next(unit for unit in report.units if unit.name == name)


def faces(page, options):
    return [page.text_within(*area) for area in card_areas(page, options)]


def test_a_card_has_the_units_own_name_profile_weapons_rules_and_boxes(army):
    unit = named(army, "Fire Support Troop")
    report = evaluate(edits.set_custom_name(army.roster, unit.id, "Deep Seam"), army.catalogue)
    options = replace(CARDS, selected_units=(unit.id,))
    card = squeezed(faces(Pdf(render(report, options)).pages[0], options)[0])
    bulky = next(rule for rule in unit.all_rules if rule.name.startswith("Bulky"))
    for wanted in ("Deep Seam", "Fire Support Troop", "4× Heavy seismic cannon", bulky.summary):
        assert squeezed(wanted) in card
    for wanted in ("Wounds", "Pinned", "Suppressed", "Stunned", "Routed", "Mining clans"):
        assert squeezed(wanted) in card


def test_selected_units_bring_only_their_own_rules(army):
    tank = named(army, "Militia Leman Russ Tank")
    pdf = Pdf(render(army, replace(CARDS, selected_units=(tank.id,))))
    titles = [title for _, title in pdf.bookmarks()]
    assert titles[:2] == [f"{tank.name} #1", "Rules"]
    assert "Third-Line" in titles
    assert "Irregulars" not in titles


def test_like_units_have_cards_that_can_be_told_apart(army):
    titles = [title for level, title in Pdf(render(army, CARDS)).bookmarks() if not level]
    assert titles[:-1] == list(unit_labels(army).values())
    assert len(set(titles)) == len(titles)


def test_an_infantry_troop_with_every_upgrade_fits_one_card():
    army = militia("Legacy of the Great Crusade", "Kinfolk Helots")
    troop = army.add("Infantry Troop")
    for name in ("Laspistol", "Power axe"):
        army.take(troop, "Infantry Sergeant", name)
    upgrades = {"Lasrifle": 12, "Bayonet": 12, "Militia pistol": 3, "Chainsword": 3}
    upgrades |= {"Grenade launcher": 1, "Militia vox": 1, "Militia Vexilla": 1}
    for name, count in upgrades.items():
        army.take(troop, "Militia Infantry", name, count=count)
    army.take(troop, "Krak grenades")
    army.take(troop, "Master Sergeant")
    first, second = faces(Pdf(render(army.report, CARDS)).pages[0], CARDS)[:2]
    for wanted in (*upgrades, "Krak grenades", "Irregulars", "Line (1)", "Casualties", "Routed"):
        assert squeezed(wanted) in squeezed(first)
    assert second.startswith("Rules")


def test_there_is_a_box_for_each_model_wound_or_hull_point(army):
    assert tracks_of(played(named(army, "Infantry Troop"))) == [Track("Casualties", 20, 1)]
    assert tracks_of(played(named(army, "Ogryn Brute Troop"))) == [Track("Wounds", 4, 4)]
    assert tracks_of(played(named(army, "Militia Leman Russ Tank"))) == [Track("Hull Points", 1, 6)]


def test_overflow_goes_on_another_card(army):
    tank = named(army, "Militia Baneblade Super-Heavy Battle Tank")
    options = replace(CARDS, card_size=CardSize.POKER, large_print=True, selected_units=(tank.id,))
    first, second = faces(Pdf(render(army, options)).pages[0], options)[:2]
    assert "1 of " in first
    assert second.startswith("Militia Baneblade")
    assert "continued" in second


@pytest.mark.parametrize("paper", Paper)
@pytest.mark.parametrize("size", CardSize)
def test_duplex_backs_lie_behind_their_fronts(size, paper):
    options = replace(CARDS, card_size=size, paper=paper, backs=Backs.DUPLEX)
    pdf = Pdf(render(case_report("army-1000-cult-rising"), options))
    assert len(pdf.pages) % 2 == 0
    front, back = pdf.pages[:2]
    width, height = front.size
    assert f"flip on the {'long' if width < height else 'short'} edge" in front.text
    for left, bottom, right, top in card_areas(front, options):
        first_word = front.text_within(left, bottom, right, top).split()[0]
        assert back.text_within(width - right, bottom, width - left, top).startswith(first_word)


@pytest.mark.parametrize("size", CardSize)
def test_a_fold_over_back_is_beside_its_front(size):
    options = replace(CARDS, card_size=size, backs=Backs.FOLD)
    shown = faces(Pdf(render(case_report("army-1000-cult-rising"), options)).pages[0], options)
    for front, back in zip(shown[::2], shown[1::2], strict=True):
        assert back.split()[0] == front.split()[0]
        assert " pts" in front
        assert " pts" not in back


def test_cut_marks_stand_at_the_corners_of_the_cards(army):
    page = Pdf(render(army, replace(CARDS, selected_units=(army.units[0].id,)))).pages[0]
    picture = page.picture(scale=3).convert("L")
    left, _, right, top = card_areas(page, CARDS)[0]
    y = round((page.size[1] - top - 8) * 3)

    def is_inked(x):
        return min(picture.getpixel((round(x * 3) + n, y)) for n in (-1, 0, 1)) < 220

    assert is_inked(left)
    assert is_inked(right)
    assert not is_inked((left + right) / 2)


def test_cards_of_an_illegal_list_say_so():
    assert "Illegal list" in Pdf(check_printout(case_report("bad-two-voxes"), CARDS))


def test_every_datasheet_prints_as_a_card_without_a_list(army):
    (faction,) = army.catalogue.factions.values()
    names = [option.entry.name for option in faction.options.values() if not option.entry.setting]
    options = replace(CARDS, card_size=CardSize.POKER)
    pdf = Pdf(render_datasheets(army.catalogue, [name.upper() for name in names], options))
    check_typesetting(pdf, options)
    assert [title for level, title in pdf.bookmarks() if not level] == [*names, "Rules"]
    assert "Illegal" not in pdf
    assert "Classic ordnance" not in pdf


def test_an_unknown_datasheet_is_refused_with_the_nearest_name(army):
    with pytest.raises(InputError, match='closest is "Infantry Troop"'):
        render_datasheets(army.catalogue, ["Infantry Trop"])
