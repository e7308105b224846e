import os
import subprocess
import sys

import pytest

from armybuilder.files.folders import user_folder
from armybuilder.formats.army.reading import read_army
from armybuilder.storage.journal import Journal
from tests.gui.player import CASES, Player, settle, type_into


def journalled():
    return len(list(user_folder("recovery").rglob("*.kept")))


def tabs(player):
    return {document.title: document.modified for document in player.documents}


@pytest.mark.parametrize(
    ("answer", "kept"), [("Recover", 1), ("Ask me next time", 1), ("Discard the edits", 0)]
)
def test_unsaved_lists_are_offered_at_the_next_start(qtbot, answer, kept):
    crashed = Player(qtbot)
    type_into(crashed.open("fire-support-autocannons").header.name, "Lost?")
    crashed.quit()
    again = Player(qtbot)
    assert "Lost?: unsaved edits" in again.message.text
    again.answer(answer)
    reopened = tabs(again)
    again.quit()
    assert reopened == ({"Lost?": True} if answer == "Recover" else {})
    assert journalled() == kept


def test_edited_saved_and_untouched_lists_all_come_back_as_they_were(qtbot):
    crashed = Player(qtbot)
    crashed.open("cavalry-wing")
    type_into(crashed.open("motor-column").header.name, "Saved")
    crashed.menu("save")
    type_into(crashed.open("void-raiders").header.name, "Edited")
    before = tabs(crashed)
    crashed.quit()
    again = Player(qtbot)
    assert again.message.title == "Recover 3 lists?"
    again.answer("Recover")
    for _ in before:
        settle()
    after = tabs(again)
    again.quit()
    assert after == before and list(before.values()) == [False, False, True]
    assert journalled() == 3


def test_nothing_is_offered_after_an_ordinary_exit(qtbot):
    first = Player(qtbot, [CASES / "cavalry-wing.txt"])
    assert journalled() == 1
    assert first.window.close()
    first.quit()
    assert journalled() == 0


def test_an_unedited_list_that_is_being_opened_anyway_is_not_offered(qtbot):
    paths = [CASES / "cavalry-wing.txt"]
    Player(qtbot, paths).quit()
    again = Player(qtbot, paths)
    message, reopened = again.message, tabs(again)
    again.quit()
    assert message is None and len(reopened) == 1 and journalled() == 1


def test_an_unedited_list_whose_file_has_gone_is_recovered(qtbot, tmp_path):
    path = tmp_path / "gone.txt"
    path.write_bytes((CASES / "cavalry-wing.txt").read_bytes())
    Player(qtbot, [path]).quit()
    path.unlink()
    again = Player(qtbot)
    again.answer("Recover")
    document = again.editor.document
    again.quit()
    assert document.modified and document.path is None and document.report.units


def test_recovering_a_list_that_is_open_gives_one_tab(qtbot):
    crashed = Player(qtbot)
    editor = crashed.open("cavalry-wing")
    path = editor.document.save()
    type_into(editor.header.name, "Edited")
    crashed.quit()
    again = Player(qtbot, [path])
    again.answer("Recover")
    reopened = [(document.title, document.path) for document in again.documents]
    again.quit()
    assert reopened == [("Edited", path)] and journalled() == 1


def test_a_damaged_entry_is_told_of(qtbot):
    Player(qtbot, [CASES / "cavalry-wing.txt"]).quit()
    next(user_folder("recovery").rglob("*.kept")).write_bytes(b"torn")
    again = Player(qtbot)
    text = again.message.text
    again.quit()
    assert "could not be read: it is damaged" in text


def test_closing_a_list_whose_file_has_gone_asks_first(qtbot):
    player = Player(qtbot)
    path = player.open("cavalry-wing").document.save()
    path.unlink()
    player.menu("close")
    player.answer("Save")
    player.quit()
    assert path.exists()


EDIT_UNTIL_KILLED = """
import sys
from pathlib import Path
from PySide6.QtCore import QTimer
from armybuilder.engine import edits
from armybuilder.gui.shell.opening import Opener
from armybuilder.gui.startup import running

def edit(document):
    name = str(int(document.title) + 1 if document.title.isdigit() else 1)
    document.apply("Rename", lambda roster: edits.set_name(roster, name))
    print(name, flush=True)
def add(opener, document, add=Opener.add):
    tab = add(opener, document)
    timer = QTimer(tab, interval=1)
    timer.timeout.connect(lambda: edit(document))
    timer.start()
    return tab
Opener.add = add
running.run([Path(sys.argv[1])])
"""


def test_a_killed_window_loses_at_most_one_edit():
    command = [sys.executable, "-c", EDIT_UNTIL_KILLED, str(CASES / "cavalry-wing.txt")]
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as window:
        made = [window.stdout.readline() for _ in range(12)]
        window.kill()
        made += window.stdout.readlines()
    journal = Journal()
    (kept,) = journal.claim_orphans()
    journal.close()
    assert int(read_army(kept.data).roster.name) >= int(made[-1]) - 1 >= 11
