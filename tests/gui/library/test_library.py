from PySide6.QtWidgets import QApplication

from armybuilder.files.folders import user_folder
from armybuilder.files.writing import make_folder
from armybuilder.gui.library.bin_dialog import BinDialog
from armybuilder.gui.library.new_list import NewListDialog
from tests.gui.player import (
    CASES,
    click,
    click_action,
    click_row,
    find_row,
    settle,
    texts,
    type_into,
)


def saved_library(app):
    app.open("fire-support-autocannons")
    app.menu("save")
    app.menu("close")
    return app.space.library


def own_lists(library):
    return [row.text for row in library.list.rows if row.value and not row.value.is_example]


def test_a_saved_list_is_listed_found_and_opened(app, qtmodeltester):
    library = saved_library(app)
    row = find_row(library.list, "Autocannon section")
    assert [cell.text for cell in row.cells][:2] == ["280 / 1,000 pts", "Legal"]
    assert row.cells[2].text.startswith("Today")
    qtmodeltester.check(library.list.model())
    type_into(library.search, "no such list")
    assert own_lists(library) == []
    type_into(library.search, "warrior section")
    click_row(library.list, "Autocannon section")
    assert app.report.points == 280 and app.editor.document.path


def test_an_example_opens_as_a_list_that_saves_to_the_library(app):
    examples = app.space.library.list
    assert "Examples" in texts(examples)
    click_row(examples, examples.first_live_row())
    assert app.report.units and app.editor.document.path is None


def test_a_list_pasted_into_the_search_field_opens(app):
    QApplication.clipboard().setText((CASES / "fire-support-autocannons.txt").read_text("utf-8"))
    app.activate()
    assert app.space.library.search.hasFocus()
    app.press("Ctrl+V")
    assert app.report.points == 280


def test_duplicating_deleting_and_putting_back(app):
    library = saved_library(app)
    click_action(library.list, "Autocannon section", "Duplicate")
    assert sorted(own_lists(library)) == ["Autocannon section", "Autocannon section (copy)"]
    click_action(library.list, "Autocannon section (copy)", "Move to the bin")
    click(library.banners.shown["bin"].buttons["Undo"])
    assert len(own_lists(library)) == 2
    for name in own_lists(library):
        click_action(library.list, name, "Move to the bin")
    assert own_lists(library) == []
    click(library.bin_button)
    dialog = app.shown(BinDialog)
    click(dialog.buttons["Put back"])
    click(dialog.buttons["Delete for good…"])
    app.answer("Delete")
    assert dialog.list.first_live_row() is None
    dialog.reject()
    settle()
    assert len(own_lists(library)) == 1


def test_an_open_list_is_not_deleted(app):
    app.open("fire-support-autocannons")
    app.menu("save")
    app.menu("library")
    click_action(app.space.library.list, "Autocannon section", "Move to the bin")
    assert "is open" in app.message.title and app.space.editors[0].document.path.exists()


def test_a_broken_file_is_listed_with_its_fault(app):
    (make_folder(user_folder("lists")) / "torn.army").write_text('{"format": ')
    app.space.library.reload()
    settle()
    assert find_row(app.space.library.list, "torn").cells[1].text == "Unreadable"
    click_row(app.space.library.list, "torn")
    assert "torn.army" in app.message.text


def test_a_new_list_with_two_provenances_comes_with_its_commander(app):
    click(app.space.library.new_button)
    dialog = app.shown(NewListDialog)
    type_into(dialog.name, "Helots")
    type_into(dialog.limit, "2000")
    assert find_row(dialog.choices, "Tainted Flesh").dimmed
    dialog.combos["Allegiance"].setCurrentText("Traitor")
    assert not find_row(dialog.choices, "Tainted Flesh").dimmed
    click_row(dialog.choices, "Kinfolk Helots")
    assert not dialog.fix.isVisible()
    click_row(dialog.choices, "Tainted Flesh")
    assert dialog.fix.isVisible() and "Force Commander" in dialog.fix.text()
    click(dialog.create_button)
    assert (app.report.roster.name, app.report.limit) == ("Helots", 2000)
    assert app.layout() == [("Crusade Primary Detachment", ["Force Commander"])]
    assert app.setting_button("Second Provenance").text() == "Tainted Flesh"
    assert app.report.verdict == "legal"


def test_the_mode_decides_the_first_detachment(app):
    app.menu("new")
    dialog = app.shown(NewListDialog)
    dialog.combos["Mode"].setCurrentText("Cohorts Vagus")
    click(dialog.create_button)
    assert "Cohorts Vagus" in app.report.detachments[0].name
