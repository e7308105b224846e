import pytest
from PySide6.QtGui import QGuiApplication

from armybuilder.files.folders import collection_file
from armybuilder.gui.collection.dialog import CollectionDialog
from armybuilder.roster.collection import Batch, Kind
from armybuilder.storage.collection import change_collection, load_collection
from tests.armies import Army
from tests.gui.player import click


@pytest.fixture
def sheet(app):
    army = Army()
    return app.build(army, army.add("Infantry Troop"))


def offers(app):
    app.editor.adding.fill()
    return {row.text: row.detail for row in app.offers.rows if row.kind == "item"}


def test_without_a_collection_the_editor_shows_nothing_of_it(app, sheet):
    assert not app.editor.adding.owned_toggle.isVisible()
    assert "Your models" not in sheet.text


def test_a_list_starts_the_collection_which_can_then_be_edited_and_restored(app, sheet):
    problems = app.problems
    app.menu("collection")
    dialog = app.shown(CollectionDialog)
    app.push("I own all these")
    assert "20 models · 20 to paint" in app.words()
    app.push("Copy")
    assert "To paint\n  [ ] 1 × Infantry Sergeant" in QGuiApplication.clipboard().text()
    dialog.tabs.setCurrentIndex(2)
    dialog.models.table.setCurrentItem(dialog.models.table.topLevelItem(1))
    dialog.models.counts["owned"].setValue(25)
    assert load_collection()[1] == Batch(Kind("Militia Infantry"), 25, 25, 0, "Infantry Troop")
    assert offers(app)["Infantry Troop"] == "6 models left"
    assert "Your models: 6 left · 20 to paint" in sheet.text
    app.push("Remove")
    assert len(load_collection()) == 1
    app.push("Earlier versions…")
    app.front.list.set_current(2)
    app.push("Restore")
    assert [batch.owned for batch in load_collection()] == [1, 25]
    assert app.problems == problems


def test_what_is_not_owned_can_be_hidden(app, sheet):
    gunners = Batch(Kind("Militia Infantry", ("plasma gun",)), 2, 2)
    change_collection(lambda _: (gunners,))
    sheet.take("Plasma gun", under=["Militia Infantry"])
    assert "1 left" in sheet.option("Plasma gun", under=["Militia Infantry"]).line.html
    assert "Meltagun" in sheet.text
    click(app.editor.adding.owned_toggle)
    assert list(offers(app)) == ["Infantry Troop"]
    assert "Meltagun" not in sheet.text
    assert "options that you do not own" in sheet.text
    assert sheet.fold("Prime Advantage").line.aside == "Show 5 options"


def test_a_damaged_file_is_explained_and_cannot_be_edited(app, sheet):
    collection_file().write_text("version = 2\n", encoding="utf-8")
    app.menu("collection")
    assert "a newer Army Builder wrote it" in app.words()
    assert not app.button("I own all these").isEnabled()


def test_only_the_selected_models_are_taken_into_the_collection(app, sheet):
    app.menu("collection")
    needs = app.shown(CollectionDialog).needs
    needs.setCurrentItem(needs.topLevelItem(1))
    app.push("I own the selected, painted")
    assert load_collection() == (Batch(Kind("Militia Infantry"), 19, 19, 19, "Infantry Troop"),)
