from pathlib import Path

from PySide6.QtCore import QMimeData, QPoint, QUrl
from PySide6.QtWidgets import QApplication

from armybuilder.gui.sharing.paste import PasteDialog
from armybuilder.gui.sharing.share import ShareDialog
from tests.gui.player import click_row, drop, settle, texts

PASTED = Path(__file__).parents[2] / "cases" / "pasted"
DOUBTFUL = (PASTED / "typed-doubtful.txt").read_text("utf-8")


def paste(app, text):
    QApplication.clipboard().setText(text)
    app.menu("paste text")
    return app.shown(PasteDialog)


def test_a_doubt_is_marked_and_settled_with_one_click(app):
    dialog = paste(app, DOUBTFUL)
    assert (dialog.verdict.text(), set(dialog.text.doubtful)) == ("Unchecked", {6})
    assert "Militia Leman Russ Tank" in texts(dialog.army)
    click_row(dialog.doubts, "Turret Mounted demolisher cannon")
    assert "Leman Russ with Turret Mounted demolisher cannon" in dialog.text.toPlainText()
    assert (dialog.verdict.text(), dialog.points.text()) == ("Legal", "320 / 500 pts")
    app.push("Open list")
    assert (app.report.points, app.document.modified) == (320, True)


def test_doubtful_words_can_be_left_out_and_the_answer_undone(app):
    dialog = paste(app, DOUBTFUL)
    click_row(dialog.doubts, "Leave it out")
    assert dialog.text.toPlainText().strip().endswith("\nLeman Russ")
    dialog.text.undo()
    assert dialog.text.toPlainText() == DOUBTFUL


def test_a_doubt_left_open_keeps_the_list_unchecked(app):
    paste(app, DOUBTFUL)
    app.push("Open list unchecked")
    assert app.report.verdict == "unchecked"
    assert "the big gun was not understood" in app.report.problems[0].message


def test_what_is_no_list_is_explained_and_can_be_edited_into_one(app):
    dialog = paste(app, "See you on Saturday")
    assert "not an army list" in texts(dialog.army)[0] and not dialog.open_button.isEnabled()
    dialog.text.retype("Loyalist\nCommand Troop")
    app.qtbot.waitUntil(dialog.open_button.isEnabled)
    # What is typed just before the button is pressed counts too.
    dialog.text.retype("Loyalist\nCommand Troop\nInfantry Troop")
    app.push("Open list")
    assert app.report.points == 160


def test_a_faction_without_data_is_offered_it(app):
    dialog = paste(app, "Faction: I - Dark Angels\nTactical Squad")
    assert dialog.data_button.isVisible() and set(dialog.text.doubtful) == {1}


def test_dropped_text_and_a_dropped_file_are_shown_first(app):
    text, file = QMimeData(), QMimeData()
    text.setText((PASTED / "typed.txt").read_text("utf-8"))
    file.setUrls([QUrl.fromLocalFile(PASTED / "email-reply.txt")])
    for data, points in ((text, 410), (file, 1000)):
        assert drop(app.window, data, QPoint(5, 5))
        app.push("Open list")
        assert app.report.points == points
    assert [document.modified for document in app.documents] == [True, False]


def test_share_previews_each_style_and_copies_it(app):
    app.open("army-1000-cult-rising")
    app.menu("share")
    dialog = app.shown(ShareDialog)
    assert "Levy Troop (50): frag grenades" in dialog.preview.toPlainText().replace(
        "Levy Warden, ", ""
    )
    assert "fits one Discord message" in app.words()
    app.button("Without points").click()
    settle()
    shown = dialog.preview.toPlainText()
    app.push("Copy")
    assert QApplication.clipboard().text() == shown and "pts" not in shown
    app.menu("share")
    assert app.shown(ShareDialog).preview.toPlainText() == shown


def test_share_saves_the_style_on_show(app, tmp_path):
    app.open("army-1000-cult-rising")
    app.menu("share")
    shown = app.shown(ShareDialog).preview.toPlainText()
    app.push("Save as…")
    app.choose_file(tmp_path / "list.txt")
    assert (tmp_path / "list.txt").read_text("utf-8") == shown
