from armybuilder.app.data.game_data import data_sets, load_data
from armybuilder.engine import edits
from tests.formats.bridge.shapes import militia
from tests.formats.invented import write_heresy, write_skirmish


def start_with(app, *units):
    army = militia()
    for unit in units:
        army.add(unit)
    app.start(army.roster, army.catalogue)


def test_missing_data_can_be_added_on_the_spot(app, tmp_path):
    data_sets().add(write_skirmish(tmp_path / "other"))
    start_with(app, "Infantry Troop")
    conversion = app.convert()
    assert conversion.targets == [] and not conversion.offers("Convert")
    conversion.push("Add data…")
    app.game_data.add(write_heresy(tmp_path / "heresy"))
    app.game_data.push("Close")
    assert "Infantry Troop does not have" in conversion.losses
    assert conversion.offers("Convert")


def test_losses_are_shown_before_the_copy_is_made(app, tmp_path):
    data_sets().add(write_heresy(tmp_path))
    start_with(app, "Infantry Troop", "Levy Troop")
    conversion = app.convert()
    assert "Levy Troop has no counterpart" in conversion.losses and len(app.documents) == 1
    conversion.push("Convert")
    document, copy = app.documents
    assert (copy.report.points, copy.catalogue.info.name) == (90, "Heresy in miniature")
    assert (document.report.points, document.catalogue.info.name) == (170, "Imperialis Militia")


def test_a_converted_list_moves_back(app, tmp_path):
    theirs = load_data(write_heresy(tmp_path))
    app.start(edits.new_roster(theirs, "Back home", 500, "militia"), theirs)
    app.convert().push("Convert")
    (document,) = app.documents
    assert document.roster.name == "Back home"
    assert document.catalogue.info.name == "Imperialis Militia"


def test_another_army_is_refused_in_words(app, tmp_path):
    theirs = load_data(write_heresy(tmp_path))
    app.start(edits.new_roster(theirs, "Marsh", None, "marsh"), theirs)
    conversion = app.convert()
    assert "no Militia to move" in conversion.says
    assert not conversion.offers("Convert")
