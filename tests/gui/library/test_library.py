from PySide6.QtWidgets import QApplication

from armybuilder.files.folders import user_folder
from armybuilder.files.writing import make_folder
from tests.gui.player import (
    CASES,
    Player,
    click_action,
    click_row,
    find_row,
    texts,
)


def save_a_list(app):
    app.open("fire-support-autocannons")
    app.menu("save")
    app.menu("close")


def test_a_saved_list_is_listed_found_and_opened(app, qtmodeltester):
    save_a_list(app)
    row = find_row(app.library, "Autocannon section")
    assert [cell.text for cell in row.cells][:2] == ["280 / 1,000 pts", "Legal"]
    assert row.cells[2].text.startswith("Today")
    qtmodeltester.check(app.library.model())
    app.search_library("no such list")
    assert app.saved_lists == []
    app.search_library("warrior section")
    click_row(app.library, "Autocannon section")
    assert app.report.points == 280 and app.document.path


def test_an_example_opens_as_a_list_that_saves_to_the_library(app):
    examples = app.library
    assert "Examples" in texts(examples)
    click_row(examples, examples.first_live_row())
    assert app.report.units and app.document.path is None


def test_a_list_pasted_into_the_search_field_opens(app):
    QApplication.clipboard().setText((CASES / "fire-support-autocannons.txt").read_text("utf-8"))
    app.activate()
    assert QApplication.focusWidget().accessibleName() == "Search your lists"
    app.press("Ctrl+V")
    app.push("Open list")
    assert app.report.points == 280


def test_the_library_fills_the_window_when_it_is_first_seen_after_a_list(qtbot):
    app = Player(qtbot, [CASES / "fire-support-autocannons.txt"])
    app.activate()
    app.menu("library")
    assert app.shell.library.pane.size() == app.shell.tabs.size()
    assert "First patrol" in texts(app.library) and app.shell.library.pane.search.hasFocus()
    app.quit()


def test_a_lists_context_menu_duplicates_opens_and_bins_it(app):
    save_a_list(app)
    app.context_menu(app.library, "Autocannon section", "Duplicate")
    app.context_menu(app.library, "Autocannon section", "Move to the bin")
    assert app.saved_lists == ["Autocannon section (copy)"]
    app.context_menu(app.library, "Autocannon section (copy)", "Open")
    assert app.tabs == ["Library", "Autocannon section (copy)"]


def test_duplicating_deleting_and_putting_back(app):
    save_a_list(app)
    click_action(app.library, "Autocannon section", "Duplicate")
    assert sorted(app.saved_lists) == ["Autocannon section", "Autocannon section (copy)"]
    click_action(app.library, "Autocannon section (copy)", "Move to the bin")
    app.push("Undo")
    assert len(app.saved_lists) == 2
    for name in app.saved_lists:
        click_action(app.library, name, "Move to the bin")
    assert app.saved_lists == []
    app.push("Bin")
    app.push("Put back")
    app.push("Delete for good…")
    app.answer("Delete")
    assert app.listed.first_live_row() is None
    app.dismiss()
    assert len(app.saved_lists) == 1


def test_an_open_list_is_not_deleted(app):
    app.open("fire-support-autocannons")
    app.menu("save")
    app.menu("library")
    click_action(app.library, "Autocannon section", "Move to the bin")
    assert "is open" in app.message.title and app.documents[0].path.exists()


def test_a_broken_file_is_listed_with_its_fault(app):
    (make_folder(user_folder("lists")) / "torn.army").write_text('{"format": ')
    app.come_back()
    assert find_row(app.library, "torn").cells[1].text == "Unreadable"
    click_row(app.library, "torn")
    assert "torn.army" in app.message.text


def test_a_new_list_with_two_provenances_comes_with_its_commander(app):
    app.push("New list")
    form = app.form
    form.fill("Helots", 2000)
    assert form.is_locked("Tainted Flesh")
    form.choose("Allegiance", "Traitor")
    assert not form.is_locked("Tainted Flesh")
    form.tick("Kinfolk Helots")
    assert form.fix is None
    form.tick("Tainted Flesh")
    assert "Force Commander" in form.fix
    form.create()
    assert (app.report.roster.name, app.report.limit) == ("Helots", 2000)
    assert app.layout() == [("Crusade Primary Detachment", ["Force Commander"])]
    assert app.setting_button("Second Provenance").text() == "Tainted Flesh"
    assert app.report.verdict == "legal"


def test_the_mode_decides_the_first_detachment(app):
    form = app.new_list()
    form.choose("Mode", "Cohorts Vagus")
    form.create()
    assert "Cohorts Vagus" in app.report.detachments[0].name
