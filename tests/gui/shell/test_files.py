import json
import shutil

import pytest
from PySide6.QtCore import QMimeData, QPoint, QUrl

from armybuilder.app.opening import open_list
from armybuilder.files.folders import user_folder
from armybuilder.files.writing import make_folder
from tests.gui.player import CASES, click_row, drop


@pytest.fixture
def saved(app, tmp_path):
    app.open("fire-support-autocannons")
    app.menu("save as")
    app.choose_file(tmp_path / "Mine é")
    assert app.document.path == tmp_path / "Mine é.army"
    return app.document.path


def rename_outside(path):
    path.write_text(path.read_text("utf-8").replace("Autocannon section", "Theirs"), "utf-8")


def test_a_file_opens_once_and_is_among_the_recent(app, saved):
    app.menu("open")
    app.choose_file(saved)
    assert len(app.documents) == 1
    app.menu("close")
    app.open_recent(saved.name)
    assert app.document.path == saved


def test_dropped_files_open_in_order_and_a_bad_one_is_explained(app, tmp_path):
    (tmp_path / "bad.txt").write_text("Name: Waaagh\nFaction: Orks\n")
    paths = [CASES / "cavalry-wing.txt", tmp_path / "bad.txt", CASES / "motor-column.txt"]
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    assert drop(app.window, data, QPoint(5, 5))
    opened = [document.roster for document in app.documents]
    assert opened == [open_list(path).roster for path in paths[::2]]
    assert "Line 2" in (said := app.front.army.rows[0].text) and "Orks" in said


def test_text_is_copied_and_pasted_as_a_new_list(app):
    roster = app.open("army-1000-cult-rising").document.roster
    app.press("Ctrl+Shift+C")
    app.press("Ctrl+V")
    app.push("Open list")
    assert len(app.documents) == 2 and app.report.roster == roster


@pytest.mark.parametrize(("answer", "points"), [("Save", 350), ("Don’t save", 280)])
def test_closing_asks_about_unsaved_edits(app, saved, answer, points):
    app.menu("duplicate")
    assert not app.window.close()
    app.answer("Cancel")
    assert app.document.modified
    app.window.close()
    app.answer(answer)
    assert not app.window.isVisible() and open_list(saved).report.points == points
    assert not list(user_folder("recovery").rglob("*.kept"))


def test_a_failed_save_is_shown_and_the_list_stays_open(app, tmp_path):
    user_folder("lists").write_text("a file in the folder's place")
    app.open("fire-support-autocannons")
    app.menu("duplicate")
    app.menu("close")
    app.answer("Save")
    assert app.message.title == "The list was not saved" and app.document.modified
    app.answer("Save as…")
    app.choose_file(tmp_path / "safe.army")
    assert app.documents == [] and open_list(tmp_path / "safe.army").report.points == 350


def test_failed_journalling_is_shown_until_it_works_again(app):
    shutil.rmtree(user_folder("recovery"), ignore_errors=True)
    user_folder("recovery").write_text("a file in the folder's place")
    app.open("fire-support-autocannons")
    app.menu("duplicate")
    assert "Could not write" in app.banners["storage"]
    user_folder("recovery").unlink()
    app.menu("duplicate")
    assert "storage" not in app.banners


def test_a_change_by_another_program_is_noticed_before_it_is_overwritten(app, saved):
    app.menu("duplicate")
    rename_outside(saved)
    app.menu("save")
    assert "Another program" in app.message.title and "Theirs" in saved.read_text("utf-8")
    app.answer("Replace it")
    assert open_list(saved).report.points == 350
    app.menu("versions")
    click_row(app.listed, next(row for row in app.listed.rows if "Theirs" in row.detail))
    app.push("Restore")
    assert app.editor.header.name.text() == "Theirs" and app.document.modified


@pytest.mark.parametrize(("edited", "tabs"), [(False, 1), (True, 2)])
def test_the_other_programs_version_opens_without_losing_edits(app, saved, edited, tabs):
    if edited:
        app.menu("duplicate")
    rename_outside(saved)
    app.come_back()
    app.push("Open that version")
    assert (app.document.title, len(app.documents)) == ("Theirs", tabs)


def test_changed_prices_are_shown_before_the_file_is_rewritten(app, saved):
    from armybuilder.files.folders import bundled_folder

    app.menu("close")
    contents = saved.read_bytes()
    (sheet,) = bundled_folder("datasheets").rglob("fire-support-troop.toml")
    dearer = sheet.read_text("utf-8").replace("points = 50", "points = 62", 1)
    folder = make_folder(user_folder("datasheets"))
    (folder / sheet.name).write_text(dearer, "utf-8")
    (folder / "torn.toml").write_text("name = ")
    app.open(saved)
    assert "280 to 292" in app.banners["notes"] and saved.read_bytes() == contents
    app.push("Show…")
    assert "torn.toml" in app.message.text


def test_missing_data_offers_to_add_it(app, saved):

    app.menu("close")
    stored = json.loads(saved.read_bytes())
    stored["data"].update(id="other-game", name="Another Game")
    saved.write_text(json.dumps(stored))
    app.open(saved)
    assert "Another Game" in app.message.text
    app.answer("Add the data…")
    assert app.game_data


def test_an_export_that_fails_says_why(app, tmp_path):
    app.open("fire-support-autocannons")
    app.menu("export")
    app.choose_file(tmp_path / "list.docx")
    assert app.message.title == "The list was not exported" and ".pdf" in app.message.text
