"""Adding allies in the window, from getting their data to opening the list without it."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from armybuilder.app.converting import to_community
from armybuilder.app.data.game_data import data_sets
from armybuilder.app.exporting import export_list
from armybuilder.gui.allies.dialog import AddAlliesDialog
from armybuilder.gui.allies.getting import GetDataDialog
from tests.gui.player import click, click_row, find_row, settle, texts, type_into
from tests.sources.linking.legions import MILITIA, ally, militia_army, write_legions

OTTERS, HERONS = "IV - Grey Otters", "IX - Red Herons"


@pytest.fixture
def legions(tmp_path):
    return write_legions(tmp_path / "legions")


def opened(app, report, tmp_path):
    export_list(report, tmp_path / "list.army")
    return app.open(tmp_path / "list.army")


def add_allies(app, faction):
    app.menu("allies")
    dialog = app.shown(AddAlliesDialog)
    click_row(dialog.picker.list, faction)
    click(dialog.add_button)


def test_the_data_is_got_and_the_allies_added_in_one_step(app, legions, tmp_path):
    editor = opened(app, militia_army().evaluate(), tmp_path)
    click_row(app.army, "Add allies")
    dialog = app.shown(AddAlliesDialog)
    assert dialog.data_offer.isVisible() and not dialog.picker.isVisible()
    dialog.data_offer.add(legions)
    settle()
    assert texts(dialog.picker.list) == [
        *("Imperial Army", MILITIA, "Legiones Astartes", OTTERS, HERONS, "Other armies", "Daemons")
    ]
    type_into(dialog.picker.search, "eron")
    QTest.keyClick(dialog.picker.search, Qt.Key.Key_Return)
    settle()
    assert find_row(app.army, "Allied Detachment").detail == HERONS
    app.add("Chaplain")
    assert (app.report.points, app.report.verdict) == (170, "legal")
    assert editor.header.allies.figures.text() == "80 of 500"
    assert "Horus Heresy 3rd Edition of " in app.grounds
    app.menu("undo")
    app.menu("undo")
    assert not editor.document.modified and not editor.header.allies.isVisible()


def test_the_last_choice_is_remembered_and_the_armys_own_faction_is_barred(app, legions, tmp_path):
    data_sets().add(legions)
    opened(app, militia_army().evaluate(), tmp_path)
    add_allies(app, HERONS)
    app.menu("allies")
    dialog = app.shown(AddAlliesDialog)
    assert dialog.picker.list.current.text == HERONS
    click_row(dialog.picker.list, MILITIA)
    assert "another faction" in find_row(dialog.ways, "Allied Detachment").detail
    assert dialog.ways.current.text == "Lord of War Detachment"


def test_a_legion_takes_militia_allies_with_a_provenance(app, legions):
    data_sets().add(legions)
    form = app.new_list()
    form.use_installed_data()
    form.pick_faction(OTTERS)
    form.create()
    add_allies(app, MILITIA)
    app.add("Command Troop")
    click(app.editor.adding.tabs["Detachments"])
    assert app.offers.rows[0].spoken == "Auxiliary, 0 of 3 used"
    assert app.setting_button("Provenance").isVisible()
    assert app.new_list().faction == OTTERS


def test_missing_data_is_offered_and_the_list_is_then_checked(app, legions, tmp_path):
    installed = data_sets().add(legions).data_set
    ally(army := militia_army(), "Grey Otters", "Chaplain")
    data_sets().remove(installed)
    editor = opened(app, army.evaluate(), tmp_path)
    assert app.report.verdict == "unchecked"
    click(editor.banners.shown["ally data"].buttons["Get the data…"])
    app.shown(GetDataDialog).offer.add(legions)
    settle()
    assert (app.report.verdict, app.report.points, app.banners) == ("legal", 170, {})


def test_a_converted_lists_militia_move_back_and_its_allies_stay(app, legions, tmp_path):
    data_sets().add(legions)
    ally(army := militia_army(), "Grey Otters", "Chaplain")
    editor = opened(app, to_community(army.evaluate()).report, tmp_path)
    app.push("Move them…")
    app.conversion.push("Convert")
    assert (editor.document.roster, app.banners) == (army.evaluate().roster, {})
