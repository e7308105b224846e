from dataclasses import replace
from itertools import pairwise

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from armybuilder.engine import edits
from armybuilder.gui import theme
from armybuilder.gui.sheet.rows.stepper import Zone
from armybuilder.present.sheet.lines import Part
from armybuilder.roster.model import Selection
from armybuilder.roster.tree import change_selection
from tests.armies import Army
from tests.gui.sheet.driving import (
    ON_THE_MARK,
    click,
    fold,
    link_point,
    option,
    rows_of,
    sheet_text,
    shown_unit,
    take,
)


def tip_at(row, point):
    QApplication.sendEvent(row, QHelpEvent(QEvent.Type.ToolTip, point, row.mapToGlobal(point)))
    return QToolTip.text()


def point_at(qtbot, pane, row, point=ON_THE_MARK):
    before = pane.footer.headline.text()
    QTest.mouseMove(pane.header.points)
    QTest.mouseMove(row, point)
    qtbot.waitUntil(lambda: pane.footer.headline.text() != before)
    return pane.footer.headline.text(), pane.footer.detail.text()


def test_the_sheet_has_the_whole_datasheet(fire_support):
    text = sheet_text(fire_support)
    for words in (
        "Infantry (Heavy)",
        "M 6, WS 3, BS 3",
        "Wargear Militia pistol, Frag grenades",
        "Bulky (3), Irregulars",
        "Traits Imperialis Militia, Loyalist",
        shown_unit(fire_support).open_points[0],
        "Source: The Imperialis Militia, p. 26",
    ):
        assert words in text
    assert fire_support.header.about.text() == "Support · 3 models"


def test_a_weapon_has_its_profile_and_price_in_its_row(fire_support):
    row = option(fire_support, "Autocannon")
    assert row.accessibleName() == "Autocannon, +20 each"
    assert "R 48 FP 2 RS 7 AP 4 D 2 Breaching (6+), Heavy (FP)" in row.accessibleDescription()
    assert "Krak: Heavy (D)" in option(fire_support, "Missile launcher").accessibleDescription()


def test_a_changed_stat_has_a_mark_and_its_steps(fire_support):
    (stats,) = rows_of(fire_support, Part.STATS)
    steps = "LD 7: 6, +1 Warrior Elite"
    assert "7*" in stats.layer.page.text and "* Warrior Elite: LD 6 → 7" in stats.layer.page.text
    assert steps in tip_at(stats, link_point(stats, steps))


def test_headings_and_rules_explain_themselves_on_hover(fire_support):
    (stats,) = rows_of(fire_support, Part.STATS)
    assert "Ballistic Skill" in tip_at(stats, link_point(stats, "BS"))
    facts = rows_of(fire_support, Part.FACTS)[0]
    tip = tip_at(facts, link_point(facts, "Bulky (3)"))
    assert "Bulky (3)" in tip and "{X}" not in tip


def test_a_link_in_an_option_opens_the_rule_and_takes_nothing(fire_support, qtbot):
    row = option(fire_support, "Autocannon")
    with qtbot.waitSignal(fire_support.rule_requested) as asked:
        click(row, link_point(row, "Breaching (6+)"))
    assert asked.args == ["Breaching (6+)"]
    assert not fire_support.document.undo_label


def test_special_rules_are_in_full_and_the_rest_unfold(fire_support):
    assert fold(fire_support, "Irregulars").line.open
    texts = len(rows_of(fire_support, Part.RULE_TEXT))
    click(fold(fire_support, "Infantry type"))
    assert len(rows_of(fire_support, Part.RULE_TEXT)) == texts + 1
    take(fire_support, "Militia vox")
    assert fold(fire_support, "Militia vox").line.open


def test_a_long_list_is_folded_to_what_is_held(infantry):
    assert "Flamer" not in sheet_text(infantry)
    assert "Militia rifle, 19 of 19" in sheet_text(infantry)
    assert "needs a model with" in fold(infantry, "Melee weapon").accessibleName()


def test_a_click_on_what_is_held_unfolds_the_other_choices(infantry):
    rifle = next(r for r in rows_of(infantry, Part.CONTROL) if "standard" in r.accessibleName())
    click(rifle)
    assert fold(infantry, "Replace Militia rifle").line.open
    assert not infantry.document.undo_label


def test_pointing_previews_points_and_what_is_mended(fire_support, qtbot):
    roster = fire_support.document.roster
    total = fire_support.document.report.points + 60
    headline, detail = point_at(qtbot, fire_support, option(fire_support, "Autocannon"))
    assert headline == f"Take Autocannon: +60 pts, unit 110, army {total} / 1,000"
    assert detail.startswith("Mends: ") and "heavy weapon" in detail
    assert fire_support.document.roster is roster


def test_pointing_previews_a_new_problem(infantry, qtbot):
    flamer = take(infantry, "Flamer", under="Militia Infantry")
    headline, detail = point_at(qtbot, infantry, flamer, flamer.stepper.zones[Zone.MORE].center())
    assert headline.startswith("2 × Flamer: +5 pts")
    assert detail.startswith("New problem: Infantry Troop")


def test_focus_previews_too_with_what_an_upgrade_changes(open_sheet, qtbot):
    army = Army(limit=10)
    pane = open_sheet(army, army.add("Force Commander"))
    option(pane, "Mounted").setFocus(Qt.FocusReason.TabFocusReason)
    qtbot.waitUntil(lambda: pane.footer.headline.text().startswith("Take Mounted: +15 pts"))
    detail = pane.footer.detail.text()
    assert "M 6 → 12, W 3 → 4" in detail and "Outflank" in detail
    assert "New problem" not in detail, "the list was over its limit already"


def test_an_option_missing_from_the_data_is_shown_as_text_and_can_be_removed(open_sheet):
    army = Army()
    unit = army.add("Infantry Troop")
    lost = Selection(900, "gone", name="<i>Sonic</i> lance", price=7)
    army.roster = change_selection(
        army.roster, unit, lambda old: [replace(old, children=(*old.children, lost))]
    )
    pane = open_sheet(army, unit)
    row = option(pane, "<i>Sonic</i> lance")
    assert "<i>Sonic</i> lance is missing from the data" in row.accessibleDescription()
    click(row)
    assert "Sonic" not in sheet_text(pane)


def test_a_unit_missing_from_the_data_says_so(open_sheet):
    army = Army()
    unit = army.add("Infantry Troop")
    army.roster = change_selection(army.roster, unit, lambda old: [replace(old, key="gone")])
    pane = open_sheet(army, unit)
    assert pane.header.problems.isVisible()
    assert "Infantry Troop" in rows_of(pane, Part.PROBLEM)[0].accessibleName()


def test_a_removed_unit_leaves_the_pane_empty_until_undo(infantry):
    document = infantry.document
    document.apply("Remove", lambda r: edits.remove(r, document.catalogue, infantry.unit_id))
    assert not infantry.header.isVisible() and not infantry.column.rows
    document.undo()
    assert "Infantry Sergeant" in sheet_text(infantry)


@pytest.mark.parametrize("mode", ["light", "dark"])
def test_links_follow_the_theme(fire_support, mode):
    theme.set_mode(mode)
    image = rows_of(fire_support, Part.FACTS)[0].grab().toImage()
    accent = theme.colours().accent
    pixels = (image.pixelColor(x, y) for x in range(70, 300) for y in range(image.height()))
    assert any(abs(p.blue() - accent.blue()) + abs(p.red() - accent.red()) < 12 for p in pixels)


def test_every_unit_draws_with_every_row_named_and_none_overlapping(open_sheet):
    army = Army("Industrial Levy")
    units = [army.add(offer.name) for offer in army.report.unit_offers(army.primary)]
    pane = open_sheet(army, None)
    assert len(units) > 40
    for unit in (*units, *(setting.id for setting in army.report.settings)):
        pane.show_unit(unit)
        rows = list(pane.column.rows.values())
        assert all(row.accessibleName() for row in rows)
        assert all(a.geometry().bottom() < b.y() for a, b in pairwise(rows))
        assert bool(rows_of(pane, Part.STATS)) == (unit in units)
        pane.grab()
