from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from armybuilder.gui.sheet.rows.stepper import Zone
from armybuilder.present.sheet.lines import Part
from tests.armies import Army
from tests.gui.sheet.driving import click, click_zone, fold, option, rows_of, shown_unit, take

Key = Qt.Key


def press(*keys):
    for key in keys:
        QTest.keyClick(QApplication.focusWidget(), key)


def place(pane, row):
    return row.mapTo(pane.column.viewport(), QPoint()).y()


def in_sight(pane, row):
    return 0 <= place(pane, row) <= pane.column.viewport().height() - row.height()


def test_an_edit_keeps_the_row_its_focus_and_its_place(infantry):
    row = option(infantry, "Militia pistol", under="Militia Infantry")
    row.setFocus()
    before = place(infantry, row)
    for zone in (Zone.MORE, Zone.ALL, Zone.FEWER):
        click_zone(row, zone)
        assert row.hasFocus() and place(infantry, row) == before
    assert row.line.count == 18


def test_a_row_stays_put_when_lines_above_it_grow(open_sheet):
    army = Army()
    pane = open_sheet(army, army.add("Force Commander"))
    row = option(pane, "Mounted")
    before, top = place(pane, row), row.y()
    take(pane, "Mounted")
    assert row.y() > top and place(pane, row) == before


def test_mending_a_problem_moves_nothing_above_it(fire_support):
    row = option(fire_support, "Multi-laser")
    before = place(fire_support, row)
    take(fire_support, "Multi-laser")
    assert not rows_of(fire_support, Part.PROBLEM) and place(fire_support, row) == before


def test_an_option_given_up_stays_in_its_folded_list(open_sheet):
    army = Army()
    unit = army.add("Infantry Troop")
    army.take(unit, "Militia Infantry", "Flamer")
    pane = open_sheet(army, unit)
    pane.focus_options()
    flamer = next(r for r in rows_of(pane, Part.CONTROL) if r.accessibleName().startswith("Flamer"))
    flamer.setFocus()
    press(Key.Key_Minus)
    assert shown_unit(pane).points == 90 and flamer.hasFocus()


def test_each_unit_is_found_as_it_was_left(open_sheet):
    army = Army()
    troop, commander = army.add("Infantry Troop"), army.add("Force Commander")
    pane = open_sheet(army, troop)
    before = place(pane, option(pane, "Flamer", under="Militia Infantry"))
    pane.show_unit(commander)
    assert pane.column.verticalScrollBar().value() == 0
    pane.show_unit(troop)
    assert place(pane, option(pane, "Flamer", under="Militia Infantry")) == before


def test_a_unit_is_built_by_keyboard_alone(fire_support):
    fire_support.rename()
    press(Key.Key_Return, Key.Key_Plus, Key.Key_Plus, Key.Key_Minus)
    while not QApplication.focusWidget().accessibleName().startswith("Lascannon"):
        press(Key.Key_Down)
    press(Key.Key_Space)
    assert in_sight(fire_support, QApplication.focusWidget())
    assert shown_unit(fire_support).points == 50 + 15 + 4 * 25


def test_tab_visits_every_row_in_order_and_keeps_it_in_sight(infantry):
    click(fold(infantry, "Replace Militia rifle"))
    stops = [stop for row in infantry.column.rows.values() for stop in row.stops()]
    infantry.header.print_card.setFocus()
    infantry.column.verticalScrollBar().setValue(600)
    for stop in stops:
        press(Key.Key_Tab)
        assert stop.hasFocus() and stop.accessibleName()
        assert 0 <= place(infantry, stop) < infantry.column.viewport().height()
    press(Key.Key_Tab)
    assert infantry.header.name.hasFocus()


def test_the_arrows_explain_each_heading_and_enter_opens_it(fire_support, qtbot):
    fire_support.focus_options()
    press(Key.Key_Down)
    assert "Movement" in QToolTip.text()
    press(Key.Key_Right)
    assert "Weapon Skill" in QToolTip.text()
    with qtbot.waitSignal(fire_support.rule_requested) as asked:
        press(Key.Key_Return)
    assert asked.args == ["Weapon Skill"]


def test_the_arrows_fold_and_unfold(infantry):
    heading = fold(infantry, "Replace Militia rifle")
    heading.setFocus()
    press(Key.Key_Right)
    assert heading.accessibleName().endswith(", unfolded")
    press(Key.Key_Left)
    assert heading.accessibleName().endswith(", folded")


def test_the_problem_button_goes_to_the_group_at_fault(fire_support):
    fire_support.column.verticalScrollBar().setValue(10_000)
    click(fire_support.header.problems)
    heading = fold(fire_support, "Heavy weapon")
    assert heading.hasFocus() and in_sight(fire_support, heading)
    assert "Choose one" in heading.accessibleName()


def test_going_to_an_option_unfolds_its_list(open_sheet):
    army = Army()
    unit = army.add("Infantry Troop")
    pane = open_sheet(army, unit)
    pane.focus_control(army.choice(unit, "Militia Infantry", "Grenade launcher").path)
    assert pane.focusWidget().line.name == "Grenade launcher"
    assert in_sight(pane, pane.focusWidget())


def test_a_problem_of_the_whole_unit_is_its_own_control(open_sheet):
    army = Army()
    pane = open_sheet(army, army.add("Rogue Psyker"))
    pane.focus_control(())
    assert "Traitor" in pane.focusWidget().accessibleName()


def test_a_pane_that_is_gone_stops_listening(open_sheet):
    army = Army()
    pane = open_sheet(army, army.add("Infantry Troop"))
    take(pane, "Krak grenades")
    second = type(pane)(pane.document)
    second.show_unit(pane.unit_id)
    second.deleteLater()
    QApplication.sendPostedEvents(second, QEvent.Type.DeferredDelete)
    pane.document.undo()
    assert pane.header.points.text() == "90 pts"


def test_the_rest_of_a_new_sheet_follows_what_is_in_sight(qtbot, fire_support):
    column = fire_support.column

    def shown():
        return [row for row in column.widget().children() if row.isVisible()]

    at_first = len(shown())
    assert max(row.geometry().bottom() for row in shown()) >= column.viewport().height()
    qtbot.waitUntil(lambda: len(shown()) > at_first)
    assert len(shown()) == len(column.rows)
