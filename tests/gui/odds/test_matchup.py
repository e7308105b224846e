import pytest
from PySide6.QtGui import QGuiApplication

from armybuilder.gui import theme
from armybuilder.gui.odds.matchup_dialog import MatchupDialog
from armybuilder.gui.odds.threats import Threats
from armybuilder.gui.widgets.tasks import wait_for_tasks
from tests.gui.odds.grids import cell, columns, rows, select
from tests.lists import case_path


@pytest.fixture
def dialog(app):
    app.open("army-1000-cult-rising")
    app.open("fire-support-autocannons")
    app.menu("matchup")
    wait_for_tasks()
    yield app.shown(MatchupDialog)
    wait_for_tasks()


def choose(dialog, text):
    box = dialog.opponent
    box.choose(next(n for n in range(box.count()) if text in box.itemText(n)))
    for _ in ("the list", "the odds"):
        wait_for_tasks()


def test_without_an_opponent_it_says_what_nothing_hurts(dialog):
    assert len(columns(dialog)) == 7
    assert "No good answer to" in dialog.summary.text()
    assert "Heavy armour" in dialog.summary.text()
    assert not dialog.direction.isEnabled()


def test_the_list_in_another_tab_is_met_both_ways(qtbot, dialog):
    choose(dialog, "Open: ")
    mine, theirs = rows(dialog), columns(dialog)
    assert dialog.answers.count() == len(theirs) > 3
    dialog.direction.setCurrentIndex(1)
    assert (len(rows(dialog)), len(columns(dialog))) == (len(theirs), len(mine))
    dialog.attack.setCurrentText("Melee")
    select(qtbot, dialog, "Levy", "Fire Support")
    assert "at Initiative" in dialog.detail.rolls.text()
    assert float(cell(dialog, "Levy", "Fire Support")) > 0


def test_pasted_text_and_files_can_be_the_opponent(dialog):
    QGuiApplication.clipboard().setText(case_path("army-2000-old-regiment").read_text("utf-8"))
    choose(dialog, "clipboard")
    pasted = columns(dialog)
    assert dialog.opponent.currentText().startswith("Read: ") and len(pasted) > 7
    dialog.opponent.open_file(case_path("army-1000-cult-rising"))
    wait_for_tasks()
    assert len(columns(dialog)) < len(pasted)


def test_an_opponent_that_cannot_be_read_leaves_the_last_one(app, dialog):
    QGuiApplication.clipboard().setText("")
    choose(dialog, "clipboard")
    assert "cannot be the opponent" in app.words()
    assert dialog.opponent.currentText() == "Preset targets"


def test_the_overview_says_what_the_army_cannot_hurt(app):
    app.open("fire-support-autocannons")
    app.menu("overview")
    wait_for_tasks()
    lines = [line.text() for line in app.editor.findChild(Threats).lines]
    assert lines[5] == "Nothing here hurts it"
    warning = app.editor.findChild(Threats).lines[5]
    assert warning.palette().text().color() == theme.colours().danger
    assert lines[4] == "Command Troop, in melee, takes 53% of its Hull Points"


def test_the_librarys_lists_are_offered_once_the_box_is_opened(dialog):
    dialog.opponent.showPopup()
    wait_for_tasks()
    dialog.opponent.hidePopup()
    choose(dialog, "Example: ")
    assert dialog.direction.isEnabled() and dialog.answers.count() == len(columns(dialog))
