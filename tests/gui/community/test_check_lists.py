import csv
import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from armybuilder.app import checking
from armybuilder.app.game_data import data_sets
from armybuilder.gui.community.check_lists import CheckListsDialog
from tests.formats.battlescribe.rosters import WATCH, as_xml, points
from tests.formats.invented import write_skirmish
from tests.gui.community.driving import click, press, rows, settled, shown
from tests.lists import case_text


@pytest.fixture
def entries(tmp_path, monkeypatch):
    data_sets().add(write_skirmish(tmp_path / "game"))
    (folder := tmp_path / "entries").mkdir()
    (folder / "a.ros").write_bytes(as_xml({**WATCH, "name": "=1+1", "costs": points(120)}))
    (folder / "b.rosz").write_bytes(b"PK\x03\x04 cut short")
    (folder / "c.txt").write_text(case_text("bad-two-voxes"), encoding="utf-8")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(folder))
    return folder


@pytest.fixture
def dialog(qtbot, entries):
    return shown(qtbot, CheckListsDialog())


def test_a_folder_gives_one_table_and_a_broken_file_stops_nothing(qtbot, dialog):
    summary = press(qtbot, dialog, dialog.folder_button)
    assert summary == "3 lists: 1 legal, 1 illegal, 1 unreadable."
    honest, broken, illegal = rows(dialog.table)
    assert honest[:5] == ["a.ros", "Hill Wardens", "120", "131", "Legal"] and "120" in honest[5]
    assert broken[4:] == ["Unreadable", "The zip is damaged or has been cut short"]
    assert illegal[4] == "Illegal" and "vox" in illegal[5]


def test_a_shared_limit_overrides_each_lists_own(qtbot, dialog, entries, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(entries / "a.ros")], ""))
    assert press(qtbot, dialog, dialog.files_button) == "1 list: 1 legal."
    dialog.limit.selectAll()
    qtbot.keyClicks(dialog.limit, "130")
    qtbot.keyClick(dialog.limit, Qt.Key.Key_Return)
    assert rows(settled(qtbot, dialog).table)[0][4] == "Illegal"


def test_a_row_shows_its_problems_and_can_be_opened(qtbot, dialog, entries):
    press(qtbot, dialog, dialog.folder_button)
    dialog.table.setCurrentItem(dialog.table.topLevelItem(2))
    assert "vox" in dialog.details.toPlainText()
    with qtbot.waitSignal(dialog.open_requested) as asked:
        dialog.table.itemActivated.emit(dialog.table.currentItem(), 0)
    assert asked.args == [entries / "c.txt"]


def test_the_table_is_saved_as_csv_without_formulas(qtbot, dialog, tmp_path, monkeypatch):
    assert not dialog.csv_button.isEnabled()
    press(qtbot, dialog, dialog.folder_button)
    for path, words in ((tmp_path / "no" / "x.csv", "Could not"), (tmp_path / "x.csv", "Saved")):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_, to=path: (str(to), ""))
        assert press(qtbot, dialog, dialog.csv_button).startswith(words)
    table = list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))
    assert [row["verdict"] for row in table] == ["legal", "unreadable", "illegal"]
    assert table[0]["name"] == "'=1+1"


def test_cancelling_keeps_the_rows_so_far(qtbot, dialog, monkeypatch):
    check_list, waiting, go_on = checking.check_list, threading.Event(), threading.Event()

    def held_at_the_second(file, *arguments):
        if file.name == "b.rosz":
            waiting.set()
            go_on.wait(30)
        return check_list(file, *arguments)

    monkeypatch.setattr(checking, "check_list", held_at_the_second)
    click(qtbot, dialog.folder_button)
    qtbot.waitUntil(waiting.is_set, timeout=30_000)
    click(qtbot, dialog.activity.cancel_button)
    go_on.set()
    assert "incomplete" in settled(qtbot, dialog).activity.label.text()
    assert [row[0] for row in rows(dialog.table)] == ["a.ros", "b.rosz"]
