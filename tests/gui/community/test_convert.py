import pytest
from PySide6.QtWidgets import QWidget

from armybuilder.app.document import Document
from armybuilder.app.game_data import data_sets, load_data
from armybuilder.engine import edits
from armybuilder.gui.community.convert import ConvertDialog, convert_list
from armybuilder.gui.community.data import DataDialog
from tests.formats.bridge.shapes import militia
from tests.formats.invented import write_heresy, write_skirmish
from tests.gui.community.driving import click, settled, shown


@pytest.fixture
def parent(qtbot):
    qtbot.addWidget(widget := QWidget())
    return widget


def document_with(*units):
    army = militia()
    for unit in units:
        army.add(unit)
    return Document(army.roster, army.catalogue)


def test_missing_data_can_be_added_on_the_spot(qtbot, tmp_path):
    data_sets().add(write_skirmish(tmp_path / "other"))
    dialog = shown(qtbot, ConvertDialog(document_with("Infantry Troop")))
    assert dialog.target.count() == 0 and not dialog.convert_button.isEnabled()
    click(qtbot, dialog.data_button)
    adding = dialog.findChild(DataDialog)
    adding.add(write_heresy(tmp_path / "heresy"))
    settled(qtbot, adding).reject()
    assert "Infantry Troop does not have" in settled(qtbot, dialog).details.toPlainText()
    assert dialog.convert_button.isEnabled()


def test_losses_are_shown_before_the_copy_is_made(qtbot, parent, tmp_path):
    data_sets().add(write_heresy(tmp_path))
    document, copies = document_with("Infantry Troop", "Levy Troop"), []
    convert_list(document, parent, copies.append)
    dialog = settled(qtbot, parent.findChild(ConvertDialog))
    assert "Levy Troop has no counterpart" in dialog.details.toPlainText() and not copies
    click(qtbot, dialog.convert_button)
    (copy,) = copies
    assert (copy.report.points, copy.catalogue.info.name) == (90, "Heresy in miniature")
    assert (document.report.points, document.catalogue.info.name) == (170, "Imperialis Militia")


def test_a_converted_list_moves_back(qtbot, parent, tmp_path):
    theirs = load_data(write_heresy(tmp_path))
    document = Document(edits.new_roster(theirs, "Back home", 500, "militia"), theirs)
    convert_list(document, parent)
    settled(qtbot, parent.findChild(ConvertDialog)).accept()
    assert (document.roster.name, document.catalogue.info.name) == (
        "Back home",
        "Imperialis Militia",
    )


def test_another_army_is_refused_in_words(qtbot, tmp_path):
    theirs = load_data(write_heresy(tmp_path))
    marsh = Document(edits.new_roster(theirs, "Marsh", None, "marsh"), theirs)
    dialog = shown(qtbot, ConvertDialog(marsh))
    assert "no Militia to move" in dialog.activity.label.text()
    assert not dialog.convert_button.isEnabled()
