from dataclasses import replace
from itertools import pairwise

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from armybuilder.gui import theme
from armybuilder.present.sheet.lines import Part
from armybuilder.roster.model import Selection
from armybuilder.roster.tree import change_selection
from tests.armies import Army


def test_the_sheet_has_the_whole_datasheet(fire_support):
    text = fire_support.text
    for words in (
        "Infantry (Heavy)",
        "M 6, WS 3, BS 3",
        "Wargear Militia pistol, Frag grenades",
        "Bulky (3), Irregulars",
        "Traits Imperialis Militia, Loyalist",
        fire_support.unit.open_points[0],
        "Source: The Imperialis Militia, p. 26",
    ):
        assert words in text
    assert fire_support.header.about.text() == "Support · 3 models"


def test_a_weapon_has_its_profile_and_price_in_its_row(fire_support):
    row = fire_support.option("Autocannon")
    assert row.spoken == "Autocannon, +20 each"
    assert "R 48 FP 2 RS 7 AP 4 D 2 Breaching (6+), Heavy (FP)" in row.description
    assert "Krak: Heavy (D)" in fire_support.option("Missile launcher").description


def test_a_changed_stat_has_a_mark_and_its_steps(fire_support):
    (stats,) = fire_support.rows_of(Part.STATS)
    steps = "LD 7: 6, +1 Warrior Elite"
    assert (
        "7*" in stats.laid_out.page.text and "* Warrior Elite: LD 6 → 7" in stats.laid_out.page.text
    )
    assert steps in stats.tip(steps)


def test_headings_and_rules_explain_themselves_on_hover(fire_support):
    (stats,) = fire_support.rows_of(Part.STATS)
    assert "Ballistic Skill" in stats.tip("BS")
    facts = fire_support.rows_of(Part.FACTS)[0]
    tip = facts.tip("Bulky (3)")
    assert "Bulky (3)" in tip and "{X}" not in tip


def test_a_link_in_an_option_opens_the_rule_and_takes_nothing(fire_support, qtbot):
    row = fire_support.option("Autocannon")
    with qtbot.waitSignal(fire_support.pane.rule_requested) as asked:
        row.click(row.link("Breaching (6+)"))
    assert asked.args == ["Breaching (6+)"]
    assert not fire_support.document.undo_label


def test_special_rules_are_in_full_and_the_rest_unfold(fire_support):
    assert fire_support.fold("Irregulars").line.open
    texts = len(fire_support.rows_of(Part.RULE_TEXT))
    fire_support.fold("Infantry type").click()
    assert len(fire_support.rows_of(Part.RULE_TEXT)) == texts + 1
    fire_support.take("Militia vox")
    assert fire_support.fold("Militia vox").line.open


def test_a_long_list_is_folded_to_what_is_held(infantry):
    assert "Flamer" not in infantry.text
    assert "Militia rifle, 19 of 19" in infantry.text
    assert "needs a model with" in infantry.fold("Melee weapon").spoken


def test_a_click_on_what_is_held_unfolds_the_other_choices(infantry):
    rifle = next(r for r in infantry.rows_of(Part.CONTROL) if "standard" in r.spoken)
    rifle.click()
    assert infantry.fold("Replace Militia rifle").line.open
    assert not infantry.document.undo_label


def test_pointing_previews_points_and_what_is_mended(fire_support, qtbot):
    roster = fire_support.document.roster
    total = fire_support.document.report.points + 60
    headline, detail = fire_support.option("Autocannon").point()
    assert headline == f"Take Autocannon: +60 pts, unit 110, army {total} / 1,000"
    assert detail.startswith("Mends: ") and "heavy weapon" in detail
    assert fire_support.document.roster is roster


def test_pointing_previews_a_new_problem(infantry):
    infantry.take("Flamer", under="Militia Infantry")
    headline, detail = infantry.option("Meltagun", under="Militia Infantry").point()
    assert headline.startswith("Take Meltagun: +15 pts")
    assert detail.startswith("New problem: Infantry Troop")


def test_the_preview_follows_the_row_that_the_wheel_brings_under_the_pointer(fire_support):
    row = fire_support.option("Autocannon")
    before, at = row.point(), row.spot()
    fire_support.turn_wheel(at, 1)
    (beneath,) = [each for each in fire_support.rows if each.rect.contains(at)]
    assert beneath.key != row.key
    assert fire_support.wait_for_footer(before)[0].startswith(f"Take {beneath.line.name}: ")


def test_a_preview_does_not_outlast_the_list_that_it_was_of(app, fire_support):
    fire_support.take("Fire Team")
    row = fire_support.option("Autocannon")
    assert "+80 pts" in row.point()[0]
    app.document.undo()
    assert "+80 pts" not in fire_support.footer[0]
    row.click()
    assert fire_support.weapons["Autocannon"] == 3


def test_the_preview_ends_when_the_pointer_leaves(app, fire_support):
    plain, previewed = fire_support.footer, fire_support.option("Autocannon").point()
    QTest.mouseMove(app.window.windowHandle(), QPoint(1, 1))
    assert fire_support.wait_for_footer(previewed) == plain


def test_focus_previews_too_with_what_an_upgrade_changes(app, qtbot):
    army = Army(limit=10)
    sheet = app.build(army, army.add("Force Commander"))
    sheet.option("Mounted").focus()
    qtbot.waitUntil(lambda: sheet.footer[0].startswith("Take Mounted: +15 pts"))
    detail = sheet.footer[1]
    assert "M 6 → 12, W 3 → 4" in detail and "Outflank" in detail
    assert "New problem" not in detail, "the list was over its limit already"


def test_an_option_missing_from_the_data_is_shown_as_text_and_can_be_removed(app):
    army = Army()
    unit = army.add("Infantry Troop")
    lost = Selection(900, "gone", name="<i>Sonic</i> lance", price=7)
    army.roster = change_selection(
        army.roster, unit, lambda old: [replace(old, children=(*old.children, lost))]
    )
    sheet = app.build(army, unit)
    row = sheet.option("<i>Sonic</i> lance")
    assert "<i>Sonic</i> lance is missing from the data" in row.description
    row.click()
    assert "Sonic" not in sheet.text


def test_a_unit_missing_from_the_data_says_so(app):
    army = Army()
    unit = army.add("Infantry Troop")
    army.roster = change_selection(army.roster, unit, lambda old: [replace(old, key="gone")])
    sheet = app.build(army, unit)
    assert sheet.header.problems.isVisible()
    assert "Infantry Troop" in sheet.rows_of(Part.PROBLEM)[0].spoken


def test_a_removed_unit_has_no_sheet_until_undo(app, infantry):
    unit_id = infantry.unit.id
    app.menu("remove")
    assert not infantry.header.isVisible()
    app.menu("undo")
    assert "Infantry Sergeant" in app.show_unit(unit_id).text


@pytest.mark.parametrize("mode", ["light", "dark"])
def test_links_follow_the_theme(fire_support, mode):
    theme.set_mode(mode)
    image = fire_support.view.viewport().grab(fire_support.rows_of(Part.FACTS)[0].rect).toImage()
    accent = theme.colours().accent
    pixels = (image.pixelColor(x, y) for x in range(70, 300) for y in range(image.height()))
    assert any(abs(p.blue() - accent.blue()) + abs(p.red() - accent.red()) < 12 for p in pixels)


def test_every_unit_draws_with_every_row_named_and_none_overlapping(app):
    army = Army("Industrial Levy")
    units = [army.add(offer.name) for offer in army.report.unit_offers(army.primary)]
    sheet = app.build(army)
    assert len(units) > 40
    for unit in (*units, *(setting.id for setting in army.report.settings)):
        sheet.pane.show_unit(unit)
        rows = sheet.rows
        assert all(row.spoken for row in rows)
        assert all(a.rect.bottom() < b.rect.y() for a, b in pairwise(rows))
        assert bool(sheet.rows_of(Part.STATS)) == (unit in units)
        sheet.view.grab()
