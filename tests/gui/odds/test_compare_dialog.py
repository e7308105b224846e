import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QComboBox, QDialog

from armybuilder.engine import ChoiceGroup, evaluate, walk_controls
from armybuilder.gui import theme
from armybuilder.gui.odds import CompareDialog, can_compare
from armybuilder.gui.odds.ranking import Column
from armybuilder.gui.odds.unit_picker import UnitPicker
from tests.odds.units import group_named, unit_named

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def opened(qtbot):
    def open_dialog(name="Fire Support Troop", heading="Heavy weapon"):
        report, unit = unit_named(name)
        dialog = CompareDialog(report, unit.id, group_named(report, unit.id, heading), None)
        qtbot.addWidget(dialog)
        dialog.show()
        return dialog

    return open_dialog


@pytest.fixture
def dialog(opened):
    return opened()


def item(dialog, weapon):
    (found,) = dialog.ranking.findItems(weapon, Qt.MatchFlag.MatchEndsWith, Column.WEAPON)
    return found


def cell(dialog, weapon, column=Column.TOTAL):
    return item(dialog, weapon).text(column).strip()


def click(qtbot, dialog, weapon, column):
    ranking = dialog.ranking
    middle = ranking.visualRect(ranking.indexFromItem(item(dialog, weapon), column)).center()
    qtbot.mouseClick(ranking.viewport(), LEFT, pos=middle)


def aim_at(dialog, name):
    targets = dialog.panel.target.targets
    targets.setCurrentIndex(targets.findText(name, Qt.MatchFlag.MatchContains))


def test_only_weapon_choices_can_be_compared():
    report, unit = unit_named("Fire Support Troop")
    groups = [each for each in walk_controls(report.sheet(unit.id)) if type(each) is ChoiceGroup]
    assert len(groups) > 1
    assert [group.name for group in groups if can_compare(report, group)] == ["Heavy weapon"]


def test_options_show_their_points_and_figures(dialog, qtmodeltester):
    shown = [cell(dialog, "Autocannon", column) for column in Column][1:5]
    assert shown == ["110", "1.75", "1.59", "10%"]
    assert "Gene-crafted" in cell(dialog, "Needle cannon", Column.NOTES)
    qtmodeltester.check(dialog.ranking.model())


def test_a_click_on_a_row_shows_its_distribution(qtbot, dialog):
    click(qtbot, dialog, "Lascannon", Column.WEAPON)
    assert dialog.detail.chart.columns[0].chance == pytest.approx(343 / 1728)
    assert dialog.detail.figures["Hits"] == "1.50"
    assert dialog.detail.figures["Routed"] == "3%"
    assert dialog.isVisible()


def test_a_click_on_take_takes_the_weapon_for_every_team(qtbot, dialog):
    with qtbot.waitSignal(dialog.chosen) as chosen:
        click(qtbot, dialog, "Lascannon", Column.TAKE)
    assert dialog.result() == QDialog.DialogCode.Accepted
    report, unit = unit_named("Fire Support Troop")
    armed = evaluate(dialog.edit(report.roster, report.catalogue), report.catalogue)
    assert armed.unit(unit.id).points == 125
    choices = group_named(armed, unit.id, "Heavy weapon").choices
    assert [(c.name, c.count) for c in choices if c.path == chosen.args[0]] == [("Lascannon", 3)]


def test_a_locked_weapon_cannot_be_taken(qtbot, dialog):
    with qtbot.assertNotEmitted(dialog.chosen):
        click(qtbot, dialog, "Needle cannon", Column.TAKE)
    assert not dialog.take.isEnabled()


def test_the_keyboard_picks_and_takes(qtbot, dialog):
    first = dialog.ranking.selected
    qtbot.keyClick(dialog.ranking, Qt.Key.Key_Down)
    assert dialog.ranking.selected is not first
    with qtbot.waitSignal(dialog.chosen):
        qtbot.keyClick(dialog.ranking, Qt.Key.Key_Return)


def test_enter_after_typing_a_value_takes_nothing(qtbot, dialog):
    dialog.panel.range.setFocus()
    with qtbot.assertNotEmitted(dialog.chosen):
        qtbot.keyClick(dialog.panel.range, Qt.Key.Key_Return)
    assert dialog.isVisible()


def test_each_circumstance_changes_the_figures(dialog):
    panel = dialog.panel
    panel.moved.click()
    assert cell(dialog, "Heavy bolter") == "1.00"
    panel.cover.setCurrentText("Medium (5+)")
    assert cell(dialog, "Lascannon") == "0.83"
    panel.range.setValue(30)
    assert cell(dialog, "Heavy flamer", Column.NOTES) == 'out of range (8")'
    panel.unseen.click()
    assert dialog.ranking.rows[0].loadout.name == "Mortar"
    assert cell(dialog, "Lascannon", Column.NOTES) == "needs line of sight"


def test_the_assumption_changes_the_ranking_and_the_selection_stays(dialog):
    assert dialog.ranking.selected.loadout.name == "Heavy flamer"
    before = dialog.ranking.currentIndex().row()
    dialog.panel.under["Template"].setValue(1)
    assert cell(dialog, "Heavy flamer") == "0.67"
    assert dialog.ranking.selected.loadout.name == "Heavy flamer"
    assert dialog.ranking.currentIndex().row() > before


def test_ranking_per_100_points(dialog):
    dialog.order.setCurrentIndex(1)
    figures = [row.per_100_points for row in dialog.ranking.rows]
    assert figures == pytest.approx(sorted(figures, reverse=True))


def test_a_vehicle_has_facings_and_hull_points(dialog):
    assert not dialog.panel.facing.isVisible()
    aim_at(dialog, "Rhino")
    assert "Hull Points" in dialog.ranking.headerItem().text(Column.TOTAL)
    assert cell(dialog, "Lascannon") == "1.96"
    assert cell(dialog, "Heavy bolter") == "0.00"
    dialog.panel.facing.setCurrentText("Rear")
    assert float(cell(dialog, "Heavy bolter")) > 0


def test_typed_values_leave_the_preset_as_it_was(dialog):
    editor = dialog.panel.target
    editor.boxes["Invulnerable Save"].setValue(4)
    assert editor.targets.currentText() == "Typed values"
    assert cell(dialog, "Lascannon") in ("0.62", "0.63")
    aim_at(dialog, "Legionaries")
    assert cell(dialog, "Lascannon") == "1.25"
    aim_at(dialog, "Rhino")
    editor.boxes["Hull Points"].setValue(1)
    assert editor.target.is_vehicle
    assert float(cell(dialog, "Lascannon")) < 1


def test_any_unit_in_the_data_can_be_the_target(qtbot, dialog):
    dialog.panel.target.pick.click()
    picker = dialog.findChild(UnitPicker)
    qtbot.keyClicks(picker.search, "no such unit")
    qtbot.keyClick(picker.search, Qt.Key.Key_Return)
    assert picker.fault.isVisible()
    picker.search.setText("triaros")
    qtbot.keyClick(picker.search, Qt.Key.Key_Return)
    assert dialog.panel.target.targets.currentText() == "Triaros Armoured Conveyor"
    assert "not modelled: Flare Shield" in dialog.detail.notes.text()


def test_the_rest_of_the_unit_can_join_in(opened):
    dialog = opened("Militia Leman Russ Tank", "Pintle")
    alone = float(cell(dialog, "heavy stubber"))
    dialog.panel.whole_unit.click()
    assert float(cell(dialog, "heavy stubber")) > alone + 1


def test_a_broken_settings_file_is_reported_and_set_aside(home, opened):
    (home / "datasheets").mkdir(exist_ok=True)
    (home / "datasheets" / "firepower.toml").write_text("[dice]\nto_hti = [1]")
    dialog = opened()
    assert "dice.to_hti: unknown key" in dialog.detail.notes.text()
    assert cell(dialog, "Lascannon") == "1.25"


def test_it_fits_a_small_screen_and_every_control_is_named_and_reachable(dialog):
    aim_at(dialog, "Rhino")
    assert dialog.width() <= 1280 and dialog.height() <= 680
    for kind in (QAbstractButton, QAbstractSpinBox, QComboBox):
        for control in dialog.findChildren(kind):
            assert control.accessibleName() or control.text()
            assert control.focusPolicy() & Qt.FocusPolicy.TabFocus


@pytest.mark.parametrize("mode", ["light", "dark"])
def test_the_charts_are_drawn_in_the_themes_accent(dialog, mode):
    theme.set_mode(mode)
    for chart in (dialog.ranking, dialog.detail.chart):
        image = chart.grab().toImage()
        spots = [(x, y) for x in range(0, image.width(), 7) for y in range(0, image.height(), 5)]
        assert sum(image.pixelColor(*spot) == theme.colours().accent for spot in spots) > 20
