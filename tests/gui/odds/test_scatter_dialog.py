import pytest

from armybuilder.gui.odds.scatter_dialog import ScatterDialog


@pytest.fixture
def dialog(qtbot):
    dialog = ScatterDialog(None)
    qtbot.addWidget(dialog)
    dialog.show()
    return dialog


def figures(view):
    return view.covered.text(), view.hit.text(), view.pinned.text()


def test_direct_fire_under_both_rule_sets(dialog):
    assert figures(dialog.heresy) == ("67%", "75%", "58%")
    assert figures(dialog.classic) == ("56%", "56%", "–")
    assert dialog.width() <= 1280 and dialog.height() <= 680


def test_moving_costs_only_the_classic_gun_its_accuracy(dialog):
    dialog.moved.click()
    assert figures(dialog.heresy)[0] == "67%"
    assert figures(dialog.classic)[0] == "28%"
    assert dialog.classic.chart.columns[-1][:2] == ("lost", 0.5)


def test_an_unseen_barrage(dialog):
    dialog.fire.setCurrentText("Barrage, target unseen")
    dialog.leadership.setValue(8)
    assert figures(dialog.classic) == ("35%", "36%", "42%")
    dialog.barrage_dice.setValue(1)
    dialog.pinning.setValue(dialog.pinning.minimum())
    assert figures(dialog.heresy) == ("56%", "67%", "–")


def test_a_classic_barrage_cannot_fire_on_the_move(dialog):
    dialog.fire.setCurrentText("Barrage, target seen")
    before = dialog.classic.plot.grab().toImage()
    dialog.moved.click()
    assert "cannot be fired" in dialog.classic.how.text()
    assert figures(dialog.classic) == ("–", "–", "–")
    assert dialog.classic.plot.grab().toImage() != before


def test_a_vehicle_is_hit_by_any_touch_and_never_pinned(dialog):
    dialog.vehicle.click()
    assert figures(dialog.classic) == ("56%", "67%", "–")
    assert figures(dialog.heresy)[2] == "–"
