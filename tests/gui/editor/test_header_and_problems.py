from armybuilder.gui.editor.choices.dialog import ChoiceDialog
from tests.gui.player import click, click_row, find_row, type_into


def preview(app, picker, name):
    click(app.setting_button(picker))
    dialog = app.shown(ChoiceDialog)
    click_row(dialog.list, name)
    app.qtbot.waitUntil(lambda: dialog.preview.toPlainText().startswith(name))
    return dialog


def test_the_limit_drives_the_meter_and_the_verdict(app):
    editor = app.open("fire-support-autocannons")
    header = editor.header
    assert (app.meter.total, app.meter.remainder) == ("280", "720 left")
    type_into(header.limit, "250")
    assert (app.meter.remainder, app.verdict) == ("30 over", "Illegal")
    click(editor.problems.rows[0])
    assert app.overview.margin.text() == "30 over the limit of 250"


def test_a_provenance_is_previewed_before_it_is_taken(app):
    editor = app.open("army-3000-mining-clans")
    dialog = preview(app, "Second Provenance", "Legacy of the Great Crusade")
    said = dialog.preview.toPlainText()
    for words in ("+1 BS", "Lose Move Through Cover", "Rotor cannon", "Would be illegal"):
        assert words in said
    assert not editor.document.modified
    click(dialog.take)
    assert app.setting_button("Provenance").text() == "Kinfolk Helots"
    assert app.setting_button("Second Provenance").text() == "Legacy of the Great Crusade"


def test_the_second_provenance_says_what_it_needs_and_adds_it(app):
    app.open("fire-support-autocannons")
    assert "Force Commander" in app.setting_button("Second Provenance").text()
    click(preview(app, "Second Provenance", "Gene-crafted").take_with_fix)
    assert "Force Commander" in app.layout()[0][1] and app.report.verdict == "legal"


def test_a_provenance_can_be_dropped(app):
    app.open("fire-support-autocannons")
    click(preview(app, "Provenance", "None").take)
    assert app.setting_button("Provenance").text() == "None"


def test_allegiance_warns_of_what_it_would_break(app):
    app.open("army-1000-cult-rising")
    click(app.setting_button("Allegiance"))
    assert "Would cause" in find_row(app.picker.list, "Loyalist").detail
    app.pick("Loyalist")
    assert app.setting_button("Allegiance").text() == "Loyalist"
    assert app.report.verdict == "illegal"


def test_a_problem_leads_to_its_control_and_is_mended_in_one_click(app):
    editor = app.open("bad-mixed-heavy-weapons")
    app.activate()
    (line,) = editor.problems.rows
    assert "same" in line.message.text()
    click(line)
    assert app.sheet.unit.name == "Fire Support Troop"
    assert app.sheet.focused.line.name == "Lascannon"
    app.qtbot.waitUntil(line.fix.isVisible)
    click(line.fix)
    assert app.report.verdict == "legal" and editor.problems.title.text() == "No problems"


def test_a_problem_with_a_provenance_opens_its_picker(app):
    editor = app.open("bad-two-provenances")
    app.press("F8")
    app.press("Return")
    assert app.shown(ChoiceDialog).windowTitle() == "Second Provenance"
    assert not editor.document.modified
