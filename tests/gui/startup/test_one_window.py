import subprocess
import sys
from pathlib import Path

from PySide6.QtCore import QObject

from armybuilder.gui.startup import one_window
from armybuilder.gui.startup.one_window import OneWindow
from tests.lists import FOLDER


def test_a_second_start_hands_its_list_over_and_ends(qtbot):
    first, parent, received = OneWindow(), QObject(), []
    assert not first.handed_over([])
    file = FOLDER / "cavalry-wing.txt"
    with subprocess.Popen([sys.executable, "-m", "armybuilder", file.name], cwd=FOLDER) as second:
        first.listen(parent, received.extend)
        qtbot.waitUntil(lambda: second.poll() is not None, timeout=60_000)
    first.release()
    assert (second.returncode, received) == (0, [file.absolute()])


def test_a_window_that_does_not_answer_keeps_nobody_out(monkeypatch):
    monkeypatch.setattr(one_window, "_PATIENCE_SECONDS", 0.2)
    first = OneWindow()
    assert not first.handed_over([])
    assert not OneWindow().handed_over([Path("a.army")])
    first.release()
