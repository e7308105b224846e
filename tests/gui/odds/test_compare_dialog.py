import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QComboBox, QDialog

from armybuilder.engine import ChoiceGroup, evaluate, walk_controls
from armybuilder.gui.odds.compare_dialog import CompareDialog
from armybuilder.gui.odds.round_dialog import RoundDialog
from armybuilder.gui.odds.unit_picker import UnitPicker
from armybuilder.gui.widgets.tasks import wait_for_tasks
from armybuilder.odds.army.choices import is_weapon_choice
from tests.gui.odds.grids import cell, columns, rows, select
from tests.odds.units import group_named, unit_named


@pytest.fixture
def opened(qtbot):
    def open_dialog(name="Fire Support Troop", heading="Heavy weapon"):
        report, unit = unit_named(name)
        group = group_named(report, unit.id, heading)
        dialog = CompareDialog(report, unit.id, group, None)
        qtbot.addWidget(dialog)
        dialog.show()
        wait_for_tasks()
        return dialog

    yield open_dialog
    wait_for_tasks()


@pytest.fixture
def dialog(opened):
    return opened()


def test_only_weapon_choices_can_be_compared():
    report, unit = unit_named("Fire Support Troop")
    groups = [each for each in walk_controls(report.sheet(unit.id)) if type(each) is ChoiceGroup]
    assert len(groups) > 1
    assert [group.name for group in groups if is_weapon_choice(group)] == ["Heavy weapon"]


def test_every_option_meets_every_target_and_what_can_be_taken_comes_first(dialog):
    assert (len(rows(dialog)), len(columns(dialog))) == (14, 7)
    assert ["locked" in name for name in rows(dialog)] == [False] * 10 + [True] * 4
    assert cell(dialog, "Autocannon", "Legionaries") == "1.75"
    assert cell(dialog, "Lascannon", "Rhino") == "1.96"
    dialog.measure.setCurrentIndex(1)
    assert cell(dialog, "Autocannon", "Legionaries") == "1.59"


def test_a_gun_team_starts_well_back_and_a_short_weapon_closes_in_or_is_silent(qtbot, dialog):
    assert dialog.panel.range.value() == 30
    assert cell(dialog, 'Heavy flamer · at 8"', "Legionaries") == "2.00"
    dialog.panel.closing.click()
    assert cell(dialog, "Heavy flamer", "Legionaries") == "–"
    select(qtbot, dialog, "Heavy flamer", "Legionaries")
    assert 'Out of range (8")' in dialog.detail.notes.text()


def test_a_cell_opens_its_distribution_and_its_rolls(qtbot, dialog):
    select(qtbot, dialog, "Lascannon", "Legionaries")
    assert dialog.detail.chart.columns[0].chance == pytest.approx(343 / 1728)
    assert "hits on 4+, wounds on 2+, no save" in dialog.detail.rolls.text()


def test_a_heading_ranks_by_its_target_with_locked_options_still_last(dialog):
    dialog.grid.horizontalHeader().sectionClicked.emit(5)
    assert "Lascannon" in rows(dialog)[0]
    assert "locked" in rows(dialog)[-1]


def test_melee_and_ranged_options_are_each_judged_their_own_way(qtbot, opened):
    dialog = opened("Force Commander", "Charnabal sabre")
    select(qtbot, dialog, "Power fist", "Legionaries")
    assert "3 attacks at Initiative 0: hits on 4+, wounds on 2+" in dialog.detail.rolls.text()
    assert cell(dialog, "Power fist", "Legionaries") == "1.25"
    select(qtbot, dialog, "Plasma pistol", "Legionaries")
    assert "only melee weapon" in dialog.detail.notes.text()


def test_a_cell_opens_the_whole_round(qtbot, opened):
    dialog = opened("Force Commander", "Charnabal sabre")
    select(qtbot, dialog, "Power fist", "Legionaries")
    dialog.detail.fight.click()
    fight = dialog.findChild(RoundDialog)
    wait_for_tasks()
    assert fight.steps.text().splitlines()[1].startswith("Force Commander: 1× Power fist")
    assert '6": 75%' in fight.charge.text()
    before = fight.verdict.text()
    fight.sides[1].engaged.setValue(2)
    fight.sides[1].status.setCurrentText("Stunned")
    fight.charger.setCurrentIndex(1)
    wait_for_tasks()
    assert fight.verdict.text() != before
    assert "2× Basic close combat weapon, 1 attack each at Initiative 1" in fight.steps.text()
    assert "Disordered" in fight.notes.text() and "no Set-up Move" in fight.charge.text()


def test_take_arms_every_team(qtbot, dialog):
    select(qtbot, dialog, "Lascannon", "Legionaries")
    with qtbot.waitSignal(dialog.chosen):
        qtbot.keyClick(dialog.grid, Qt.Key.Key_Return)
    assert dialog.result() == QDialog.DialogCode.Accepted
    report, unit = unit_named("Fire Support Troop")
    armed = evaluate(dialog.edit(report.roster, report.catalogue), report.catalogue)
    assert armed.unit(unit.id).points == 125


def test_a_locked_weapon_cannot_be_taken(qtbot, dialog):
    select(qtbot, dialog, "Needle cannon", "Legionaries")
    assert not dialog.take.isEnabled()
    assert "Gene-crafted" in dialog.detail.notes.text()


def test_enter_after_typing_a_value_takes_nothing(qtbot, dialog):
    select(qtbot, dialog, "Lascannon", "Legionaries")
    dialog.panel.range.setFocus()
    with qtbot.assertNotEmitted(dialog.chosen):
        qtbot.keyClick(dialog.panel.range, Qt.Key.Key_Return)
    assert dialog.isVisible()


def test_each_circumstance_changes_the_figures(dialog):
    panel = dialog.panel
    panel.range.setValue(8)
    panel.under["Template"].setValue(1)
    assert cell(dialog, "Heavy flamer", "Legionaries") == "0.67"
    panel.moved.click()
    assert cell(dialog, "Heavy bolter", "Legionaries") == "1.00"
    assert cell(dialog, "Heavy bolter", "Rhino") == "0.00"
    panel.facing.setCurrentText("Rear")
    assert float(cell(dialog, "Heavy bolter", "Rhino")) > 0
    panel.cover.setCurrentText("Medium (5+)")
    assert cell(dialog, "Lascannon", "Legionaries") == "0.83"
    panel.unseen.click()
    assert cell(dialog, "Lascannon", "Legionaries") == "–"


def test_typed_values_get_a_column_and_leave_the_preset_as_it_was(dialog):
    dialog.target.boxes["Invulnerable Save"].setValue(4)
    assert cell(dialog, "Lascannon", "Typed values") in ("0.62", "0.63")
    assert cell(dialog, "Lascannon", "Legionaries") == "1.25"


def test_any_unit_in_the_data_can_be_the_target(qtbot, dialog):
    dialog.target.pick.click()
    picker = dialog.findChild(UnitPicker)
    qtbot.keyClicks(picker.search, "no such unit")
    qtbot.keyClick(picker.search, Qt.Key.Key_Return)
    assert picker.fault.isVisible()
    picker.search.setText("triaros")
    qtbot.keyClick(picker.search, Qt.Key.Key_Return)
    wait_for_tasks()
    assert "Triaros Armoured Conveyor" in columns(dialog)[-1]
    assert "not modelled: Searchlight" in dialog.detail.notes.text()


def test_the_rest_of_the_unit_can_join_in(opened):
    dialog = opened("Militia Leman Russ Tank", "Pintle")
    alone = float(cell(dialog, "heavy stubber", "Legionaries"))
    dialog.panel.whole_unit.click()
    assert float(cell(dialog, "heavy stubber", "Legionaries")) > alone + 1


def test_a_broken_settings_file_is_reported_and_set_aside(home, opened):
    (home / "datasheets").mkdir(exist_ok=True)
    (home / "datasheets" / "firepower.toml").write_text("[dice]\nto_hti = [1]")
    dialog = opened()
    assert "dice.to_hti: unknown key" in dialog.key.text()
    assert cell(dialog, "Lascannon", "Legionaries") == "1.25"


def test_it_fits_a_small_screen_and_every_control_is_named_and_reachable(dialog):
    least = dialog.minimumSizeHint()
    assert least.width() <= 1280 and least.height() <= 680
    for kind in (QAbstractButton, QAbstractSpinBox, QComboBox):
        for control in dialog.findChildren(kind):
            if control.isVisible() and not dialog.grid.isAncestorOf(control):
                assert control.accessibleName() or control.text()
                assert control.focusPolicy() & Qt.FocusPolicy.TabFocus
