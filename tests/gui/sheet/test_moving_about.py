from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from armybuilder.present.sheet.counting import Zone
from armybuilder.present.sheet.lines import Part
from tests.armies import Army

Key = Qt.Key


def press(*keys):
    for key in keys:
        QTest.keyClick(QApplication.focusWidget(), key)


def test_an_edit_keeps_the_row_its_focus_and_its_place(infantry):
    row = infantry.option("Militia pistol", under="Militia Infantry")
    row.focus()
    before = row.rect.y()
    for zone in (Zone.MORE, Zone.ALL, Zone.FEWER):
        row.click(zone)
        assert row.has_focus and row.rect.y() == before
    assert row.line.count == 18


def test_a_row_stays_put_when_lines_above_it_grow(app):
    army = Army()
    sheet = app.build(army, army.add("Force Commander"))
    row = sheet.option("Mounted")
    before, top = row.rect.y(), row.top
    sheet.take("Mounted")
    assert row.top > top and row.rect.y() == before


def test_mending_a_problem_moves_nothing_above_it(fire_support):
    row = fire_support.option("Multi-laser")
    before = row.rect.y()
    fire_support.take("Multi-laser")
    assert not fire_support.rows_of(Part.PROBLEM) and row.rect.y() == before


def test_an_option_given_up_stays_in_its_folded_list(app):
    army = Army()
    unit = army.add("Infantry Troop")
    army.take(unit, "Militia Infantry", "Flamer")
    sheet = app.build(army, unit)
    flamer = next(r for r in sheet.rows_of(Part.CONTROL) if r.spoken.startswith("Flamer"))
    flamer.focus()
    press(Key.Key_Minus)
    assert sheet.unit.points == 90 and flamer.has_focus


def test_each_unit_is_found_as_it_was_left(app):
    army = Army()
    troop, commander = army.add("Infantry Troop"), army.add("Force Commander")
    sheet = app.build(army, troop)
    before = sheet.option("Flamer", under="Militia Infantry").rect.y()
    app.show_unit(commander)
    assert sheet.scroll_bar.value() == 0
    app.show_unit(troop)
    assert sheet.option("Flamer", under="Militia Infantry").rect.y() == before


def test_a_unit_is_built_by_keyboard_alone(app, fire_support):
    app.press("F2")
    press(Key.Key_Return, Key.Key_Plus, Key.Key_Plus, Key.Key_Minus)
    for _ in fire_support.rows:
        if not fire_support.focused.spoken.startswith("Lascannon"):
            press(Key.Key_Down)
    press(Key.Key_Space)
    assert fire_support.focused.in_sight
    assert fire_support.unit.points == 50 + 15 + 4 * 25


def test_tab_visits_every_row_in_order_and_keeps_it_in_sight(infantry):
    infantry.fold("Replace Militia rifle").click()
    infantry.header.tools["remove"].setFocus()
    infantry.scroll_bar.setValue(600)
    for stop in (row for row in infantry.rows if row.laid_out.takes_focus):
        press(Key.Key_Tab)
        assert stop.has_focus and stop.spoken
        assert infantry.view.currentIndex().data(Qt.ItemDataRole.AccessibleTextRole) == stop.spoken
        assert 0 <= stop.rect.y() < infantry.view.viewport().height()
    press(Key.Key_Tab)
    assert not infantry.view.hasFocus()


def test_the_arrows_pass_through_the_note(infantry):
    infantry.rows_of(Part.NOTE)[0].focus()
    press(Key.Key_Down)
    assert infantry.focused.key.part is Part.WEAPON
    press(Key.Key_Up, Key.Key_Up)
    assert infantry.focused.key.part is Part.RIDING


def test_the_arrows_explain_each_heading_and_enter_opens_it(app, fire_support, qtbot):
    app.press("Return")
    press(Key.Key_Down)
    assert "Movement" in QToolTip.text()
    press(Key.Key_Right)
    assert "Weapon Skill" in QToolTip.text()
    with qtbot.waitSignal(app.editor.entry_requested) as asked:
        press(Key.Key_Return)
    assert asked.args == ["Weapon Skill"]


def test_the_arrows_fold_and_unfold(infantry):
    heading = infantry.fold("Replace Militia rifle")
    heading.focus()
    press(Key.Key_Right)
    assert heading.spoken.endswith(", unfolded")
    press(Key.Key_Left)
    assert heading.spoken.endswith(", folded")


def test_the_problem_button_goes_to_the_group_at_fault(fire_support):
    fire_support.scroll_bar.setValue(10_000)
    fire_support.header.problems.click()
    heading = fire_support.fold("Heavy weapon")
    assert heading.has_focus and heading.in_sight
    assert "Choose one" in heading.spoken


def test_going_to_an_option_unfolds_its_list(app):
    army = Army()
    unit = army.add("Infantry Troop")
    sheet = app.build(army, unit)
    app.editor.show_control(unit, army.choice(unit, "Militia Infantry", "Grenade launcher").path)
    assert sheet.focused.line.name == "Grenade launcher"
    assert sheet.focused.in_sight


def test_a_problem_of_the_whole_unit_is_its_own_control(app):
    army = Army()
    sheet = app.build(army, army.add("Rogue Psyker"))
    app.push("1 problem")
    assert "Traitor" in sheet.focused.spoken


def test_the_rest_of_a_new_sheet_follows_what_is_in_sight(app, qtbot):
    army = Army()
    troop, commander = army.add("Infantry Troop"), army.add("Force Commander")
    sheet = app.build(army, commander)
    keys = [row.key for row in sheet.rows]
    app.show_unit(troop)
    sheet.pane.show_unit(commander)
    at_first = [key for key in keys if sheet.view.row(key)]
    assert sheet.view.rect_of(at_first[-1]).bottom() >= sheet.view.viewport().height()
    assert at_first != keys
    qtbot.waitUntil(lambda: all(map(sheet.view.row, keys)))
