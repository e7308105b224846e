import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from armybuilder.app.opening import open_list
from tests.gui.player import click, click_action, find_row, texts

CTRL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier
TROOPS = [f"Infantry Troop #{number}" for number in (1, 2, 3)]


@pytest.fixture
def troops(app, tmp_path):
    file = tmp_path / "troops.txt"
    file.write_text(
        "Troops [500 pts limit]\nImperialis Militia\nCrusade Primary Detachment\n"
        "Command Troop\nInfantry Troop\nInfantry Troop\nInfantry Troop\n"
    )
    opened = open_list(file)
    app.start(opened.roster, opened.catalogue)
    app.activate()
    app.editor.header.limit.setValue(int(app.report.points) + 15)
    app.select(TROOPS[0])
    return app


def click_with(app, name, key):
    where = app.army.rect_of(find_row(app.army, name).key).center()
    QTest.mouseClick(app.army.viewport(), Qt.MouseButton.LeftButton, key, where)
    app.settle()


def marked(app):
    assert {row.key for row in app.army.marked_rows if row.kind == "unit"} == set(
        app.editor.selected.ids
    )
    return [row.text for row in app.army.marked_rows if row.kind == "unit"]


def benched(app):
    return [row for row in app.army.rows if row.kind == "benched"]


def test_ctrl_and_shift_select_several_and_a_plain_click_one(troops):
    click_with(troops, TROOPS[2], CTRL)
    assert marked(troops) == [TROOPS[0], TROOPS[2]]
    click_with(troops, TROOPS[2], CTRL)
    assert marked(troops) == TROOPS[:1]
    troops.select(TROOPS[0])
    click_with(troops, TROOPS[2], SHIFT)
    assert marked(troops) == TROOPS
    assert "3 selected" in troops.words()
    troops.select(TROOPS[1])
    assert marked(troops) == TROOPS[1:2]


def test_the_keyboard_selects_several(troops):
    for keys in ("Shift+Down", "Shift+Down", "Shift+Up"):
        troops.press(keys)
    assert marked(troops) == TROOPS[:2]
    troops.press("Ctrl+Down")
    troops.press("Ctrl+Space")
    assert marked(troops) == TROOPS
    troops.press("Ctrl+A")
    troops.press("Del")
    assert troops.layout() == [("Crusade Primary Detachment", [])]


@pytest.mark.parametrize(
    ("command", "left"), [("duplicate", 6), ("remove", 2), ("bench", 2), ("cut", 2)]
)
def test_several_are_edited_as_one_step(troops, command, left):
    before = troops.report.roster
    click_with(troops, TROOPS[2], CTRL)
    troops.menu(command)
    assert len(troops.report.units) == left
    assert troops.document.undo_label.endswith(" 2 units")
    troops.menu("undo")
    assert troops.report.roster == before


def test_all_that_was_cut_is_pasted(troops):
    before = troops.report.points
    click_with(troops, TROOPS[2], SHIFT)
    troops.menu("cut")
    troops.menu("paste")
    assert (troops.report.points, marked(troops)) == (before, TROOPS)


def test_several_move_together(troops):
    troops.sheet.take("Militia vox")
    troops.show_unit(troops.report.units[2].id).take("Militia Vexilla")
    troops.select(TROOPS[0])
    ids = [unit.id for unit in troops.report.units]
    click_with(troops, TROOPS[1], CTRL)
    for _ in range(2):
        troops.menu("down")
    assert [unit.id for unit in troops.report.units] == [ids[0], ids[3], ids[1], ids[2]]
    troops.menu("move")
    troops.click_row(troops.picker.list, troops.picker.list.first_live_row())
    assert [[unit.id for unit in force.units] for force in troops.report.detachments] == [
        [ids[0], ids[3]],
        ids[1:3],
    ]
    assert troops.editor.selected.ids == set(ids[1:3])


def test_a_benched_unit_keeps_its_options_and_price_and_comes_back(troops):
    troops.sheet.take("Militia vox")
    unit, total = troops.sheet.unit, troops.report.points
    troops.press("Ctrl+B")
    (row,) = benched(troops)
    assert (row.cells[0].text, "vox" in row.detail) == (str(unit.points), True)
    assert troops.report.points == total - unit.points
    troops.menu("save")
    assert open_list(troops.document.path).roster.bench == troops.report.roster.bench
    click_action(troops.army, "Infantry Troop", "Bring back into the army")
    assert (troops.report.points, troops.sheet.unit.id) == (total, unit.id)
    assert "Bench" not in texts(troops.army)


def test_keys_on_the_bench_act_on_the_bench_alone(troops):
    click_with(troops, TROOPS[2], SHIFT)
    troops.menu("bench")
    troops.select("Infantry Troop")
    assert not troops.command("duplicate").isEnabled()
    troops.press("Del")
    assert (len(benched(troops)), len(troops.report.units)) == (2, 1)
    troops.select("Infantry Troop")
    troops.press("Shift+Down")
    troops.press("Return")
    assert (benched(troops), len(troops.report.units)) == ([], 3)
    troops.menu("undo")
    click_action(troops.army, "Infantry Troop", "Remove from the bench")
    assert len(benched(troops)) == 1


def test_a_change_is_applied_to_like_units_with_its_price_shown_first(troops):
    before = troops.report.points
    troops.sheet.take("Militia vox")
    price = troops.report.points - before
    troops.menu("alike")
    assert find_row(troops.picker.list, "Take Militia vox").cells[0].text == f"+{2 * price}"
    troops.pick("Take Militia vox")
    assert troops.report.points == before + 3 * price
    troops.menu("undo")
    assert troops.report.points == before + price


def test_only_the_selected_like_units_follow_and_every_option_can_at_once(troops):
    troops.sheet.take("Militia vox")
    troops.sheet.take("Militia Vexilla")
    troops.select(TROOPS[2])
    click_with(troops, TROOPS[0], CTRL)
    troops.menu("alike")
    troops.pick("Arm them all as this one")
    _, first, second, third = (unit.node.selection for unit in troops.report.units)
    assert troops.report.units[1].points == troops.report.units[3].points
    assert first != second != third


@pytest.mark.parametrize("gap", [15, -13])
def test_the_meter_offers_changes_that_land_on_the_limit(troops, gap):
    troops.sheet.take("Militia vox")
    troops.sheet.take("Militia Vexilla")
    troops.editor.header.limit.setValue(limit := int(troops.report.points) + gap)
    click(troops.editor.header.meter)
    assert f"{abs(gap)} pts {'under' if gap > 0 else 'over'}" in troops.words()
    row = troops.listed.rows[0]
    troops.click_row(troops.listed, row)
    assert limit - 5 <= troops.report.points == int(row.cells[0].text) <= limit
    assert (troops.front, troops.document.undo_label) == (troops.window, "Hit the limit")


def test_a_limit_out_of_reach_is_said_to_be(troops):
    troops.editor.header.limit.setValue(9000)
    troops.menu("tune")
    assert [row.detail[:16] for row in troops.listed.rows] == ["No three changes"]


def test_the_problem_of_being_over_the_limit_leads_to_its_cures(troops):
    troops.editor.header.limit.setValue(int(troops.report.points) - 90)
    click(troops.editor.problems.rows[0])
    assert troops.listed.rows[0].text.startswith("Remove Infantry Troop")
