from PySide6.QtCore import QPoint, QUrl

from armybuilder.engine import edits
from armybuilder.gui.reading.view import ReadingView
from armybuilder.gui.widgets.tasks import wait_for_tasks


def reading(app, case="army-3000-mining-clans"):
    app.open(case)
    app.press("F5")
    return app.editor.window().findChild(ReadingView)


def top_of(view):
    return view.page.cursorForPosition(QPoint(32, 30)).position()


def test_one_key_shows_units_the_turn_and_rules_and_the_same_key_edits_again(app):
    view = reading(app)
    assert view.isVisible()
    assert not app.editor.isVisible()
    text = view.page.toPlainText()
    for wanted in ("Infantry Troop #2", "4× Heavy bolter (Sponson)", "Snap Shot", "Rules in full"):
        assert wanted in text
    assert "Plasma gun" not in text
    assert not app.command("remove").isEnabled()
    app.press("F5")
    assert app.editor.isVisible()


def test_search_finds_a_unit_by_its_weapon_and_a_rule_by_its_name(app):
    view = reading(app)
    view.search.setText("melta")
    found = [row.text for row in view.contents.rows if not row.inert]
    assert found == ["Sentinel Patrol", "Melta (8)"]
    view.contents.chosen.emit(view.contents.rows[1])
    assert "Sentinel Patrol" in view.page.toPlainText()[top_of(view) :][:80]
    view.search.setText("xyzzy")
    assert [row.detail for row in view.contents.rows] == ["Nothing matches."]


def test_a_rule_is_a_click_away_and_back_returns(app):
    view = reading(app)
    before = view.page.verticalScrollBar().value()
    view.page.anchorClicked.emit(QUrl("#rule-third-line"))
    assert "Each Glancing Hit on this model" in view.page.toPlainText()[top_of(view) :][:300]
    view.back_button.click()
    assert view.page.verticalScrollBar().value() == before
    assert not view.back_button.isEnabled()


def test_it_follows_the_list_and_shows_a_name_as_typed(app):
    view = reading(app, "fire-support-autocannons")
    typed = "<img src=x> & <b>Co"
    app.document.apply("Rename", lambda roster: edits.set_name(roster, typed))
    assert view.page.toPlainText().startswith(typed)


def test_an_editing_command_brings_the_editor_back(app):
    reading(app, "fire-support-autocannons")
    app.menu("overview")
    assert app.editor.isVisible()


def test_the_phone_page_is_saved_from_the_file_menu(app, tmp_path):
    app.open("fire-support-autocannons")
    app.menu("phone")
    app.choose_file(tmp_path / "army")
    wait_for_tasks()
    assert "Fire Support Troop" in (tmp_path / "army.html").read_text("utf-8")
