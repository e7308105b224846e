import shutil
from pathlib import Path

import pytest
from PySide6.QtWidgets import QFileDialog

from armybuilder.app.game_data import data_sets
from armybuilder.gui.community.data import DataDialog
from armybuilder.gui.widgets.messages import MessageDialog
from armybuilder.storage.datasets.download import SUGGESTED_SOURCE
from tests.formats.invented import write_skirmish
from tests.gui.community.driving import click, press, rows, settled, shown


@pytest.fixture
def dialog(qtbot):
    return shown(qtbot, DataDialog())


def archive(tmp_path, **changes):
    write_skirmish(tmp_path / "game-main", **changes)
    return Path(shutil.make_archive(tmp_path / "game", "zip", tmp_path, "game-main"))


def test_opening_offers_the_heresy_data_but_fetches_nothing(qtbot, github):
    dialog = shown(qtbot, DataDialog(wanted="<b>Border</b> Skirmish"))
    assert (dialog.repository.text(), rows(dialog.table)) == (SUGGESTED_SOURCE, [])
    assert dialog.activity.label.text() == "The list needs the data of <b>Border</b> Skirmish."
    assert not (dialog.update_button.isEnabled() or dialog.remove_button.isEnabled())
    assert github.requests == []


def test_a_folder_or_a_zip_is_installed_once(qtbot, dialog, tmp_path, monkeypatch):
    zipped = archive(tmp_path)
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / "game-main"))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(zipped), ""))
    with qtbot.waitSignal(dialog.changed):
        assert press(qtbot, dialog, dialog.folder_button).startswith("Installed Border Skirmish")
    assert press(qtbot, dialog, dialog.zip_button).startswith("You already have")
    assert [row[0] for row in rows(dialog.table)] == ["Border Skirmish"]


def test_a_download_can_be_updated_and_data_in_use_stays(qtbot, dialog, github, tmp_path):
    github.publish(SUGGESTED_SOURCE, archive(tmp_path).read_bytes())
    press(qtbot, dialog, dialog.download_button)
    (first,) = rows(dialog.table)
    assert first[3] == SUGGESTED_SOURCE
    github.publish(SUGGESTED_SOURCE, archive(tmp_path, pikeman_points=11).read_bytes())
    press(qtbot, dialog, dialog.update_button)
    (second,) = rows(dialog.table)
    assert second[2] != first[2]
    dialog = shown(qtbot, DataDialog(in_use=[data_sets().installed()[0].hash]))
    github.publish(SUGGESTED_SOURCE, archive(tmp_path, pikeman_points=12).read_bytes())
    assert "older data stays" in press(qtbot, dialog, dialog.update_button)
    assert rows(dialog.table)[1] == second


def test_a_failed_download_says_why_and_changes_nothing(qtbot, dialog, github, tmp_path):
    github.publish(SUGGESTED_SOURCE, archive(tmp_path).read_bytes(), "cut")
    assert press(qtbot, dialog, dialog.download_button).startswith(f"{SUGGESTED_SOURCE}: ")
    assert data_sets().installed() == []
    assert dialog.download_button.isEnabled()


@pytest.mark.parametrize("closing", [False, True])
def test_a_stalled_download_can_be_given_up(qtbot, dialog, github, tmp_path, closing):
    github.publish(SUGGESTED_SOURCE, archive(tmp_path).read_bytes(), "stall")
    click(qtbot, dialog.download_button)
    qtbot.waitUntil(lambda: len(github.requests) == 2)
    assert dialog.activity.bar.isVisible() and not dialog.folder_button.isEnabled()
    if closing:
        dialog.reject()
    else:
        click(qtbot, dialog.activity.cancel_button)
    assert settled(qtbot, dialog).activity.label.text() == "Cancelled."
    assert data_sets().installed() == []


def test_removing_asks_first_and_names_the_lists_that_use_it(qtbot, tmp_path):
    data_set = data_sets().add(archive(tmp_path)).data_set
    (saved := tmp_path / "Ford watch.army").touch()
    data_sets().note_use(saved, data_set.hash)
    dialog = shown(qtbot, DataDialog())
    click(qtbot, dialog.remove_button)
    question = dialog.findChild(MessageDialog)
    assert "Ford watch" in question.text and data_sets().installed()
    with qtbot.waitSignal(dialog.changed):
        click(qtbot, question.buttons["Remove"])
    assert rows(dialog.table) == data_sets().installed() == []
