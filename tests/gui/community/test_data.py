import shutil
from pathlib import Path

import pytest
from PySide6.QtWidgets import QFileDialog

from armybuilder.app.data.game_data import data_sets, load_data
from armybuilder.app.starting import new_list
from armybuilder.engine import evaluate
from armybuilder.formats.army.writing import write_army
from armybuilder.storage.datasets.download import SUGGESTED_SOURCE
from tests.formats.invented import write_skirmish


def archive(tmp_path, **changes):
    write_skirmish(tmp_path / "game-main", **changes)
    return Path(shutil.make_archive(tmp_path / "game", "zip", tmp_path, "game-main"))


def list_on(path):
    catalogue = load_data(path)
    return new_list(catalogue, "Ford watch"), catalogue


def ask_for_missing_data(app, tmp_path):
    """Opens a list whose data, with markup in its name, is not installed."""
    saved = write_army(evaluate(*list_on(archive(tmp_path))))
    (file := tmp_path / "Ford watch.army").write_bytes(saved.replace(b"Border", b"<b>Border</b>"))
    app.open(file)
    app.answer("Add the data…")
    return app.game_data


def test_opening_offers_the_heresy_data_but_fetches_nothing(app, github, tmp_path):
    window = ask_for_missing_data(app, tmp_path)
    assert (window.repository, window.sets) == (SUGGESTED_SOURCE, [])
    assert window.says == "The list needs the data of <b>Border</b> Skirmish."
    assert not (window.offers("Update") or window.offers("Remove"))
    assert github.requests == []


def test_the_list_that_asked_for_data_opens_once_it_is_added(app, tmp_path):
    ask_for_missing_data(app, tmp_path).add(archive(tmp_path))
    assert app.game_data is None and app.report.roster.name == "Ford watch"


def test_a_folder_or_a_zip_is_installed_once(app, tmp_path, monkeypatch):
    zipped = archive(tmp_path)
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / "game-main"))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(zipped), ""))
    window = app.open_game_data()
    window.push("Add a folder…")
    assert window.says.startswith("Installed Border Skirmish")
    window.push("Add a zip…")
    assert window.says.startswith("You already have")
    assert [row[0] for row in window.sets] == ["Border Skirmish"]


def test_a_download_can_be_updated_and_data_in_use_stays(app, github, tmp_path):
    github.publish(SUGGESTED_SOURCE, archive(tmp_path).read_bytes())
    window = app.open_game_data()
    window.push("Download")
    (first,) = window.sets
    assert first[3] == SUGGESTED_SOURCE
    github.publish(SUGGESTED_SOURCE, archive(tmp_path, pikeman_points=11).read_bytes())
    window.push("Update")
    (second,) = window.sets
    assert second[2] != first[2]
    window.push("Close")
    app.start(*list_on(data_sets().installed()[0].path))
    window = app.open_game_data()
    github.publish(SUGGESTED_SOURCE, archive(tmp_path, pikeman_points=12).read_bytes())
    window.push("Update")
    assert "older data stays" in window.says
    assert window.sets[1] == second


def test_a_failed_download_says_why_and_changes_nothing(app, github, tmp_path):
    github.publish(SUGGESTED_SOURCE, archive(tmp_path).read_bytes(), "cut")
    window = app.open_game_data()
    window.push("Download")
    assert window.says.startswith(f"{SUGGESTED_SOURCE}: ")
    assert data_sets().installed() == []
    assert window.offers("Download")


@pytest.mark.parametrize("button", ["Cancel", "Close"])
def test_a_stalled_download_can_be_given_up(app, qtbot, github, tmp_path, button):
    github.publish(SUGGESTED_SOURCE, archive(tmp_path).read_bytes(), "stall")
    window = app.open_game_data()
    window.push("Download", wait=False)
    qtbot.waitUntil(lambda: len(github.requests) == 2)
    assert window.shows_progress and not window.offers("Add a folder…")
    window.push(button)
    assert app.game_data is None if button == "Close" else window.says == "Cancelled."
    assert data_sets().installed() == []


def test_removing_asks_first_and_names_the_lists_that_use_it(app, tmp_path):
    data_set = data_sets().add(archive(tmp_path)).data_set
    (saved := tmp_path / "Ford watch.army").touch()
    data_sets().note_use(saved, data_set.hash)
    window = app.open_game_data()
    window.push("Remove")
    assert "Ford watch" in app.message.text and data_sets().installed()
    app.answer("Remove")
    assert window.sets == data_sets().installed() == []
