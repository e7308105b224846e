import gc
import os
import re
import subprocess
import sys
import weakref

import pytest
from PySide6.QtCore import QObject

from armybuilder.app.opening import open_list
from armybuilder.files.folders import user_folder
from armybuilder.formats.army.writing import write_army
from armybuilder.gui.startup import requirements, running
from armybuilder.gui.startup.collector import collect_between_events
from armybuilder.gui.startup.crashes import CrashHook
from tests.gui.player import CASES, settle

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="the checks are for Linux")

WATCH_A_START = """
import sys
from pathlib import Path
from armybuilder import gui
from armybuilder.gui.startup import running
assert "PySide6" not in sys.modules
from PySide6.QtCore import QTimer
from armybuilder.gui.shell.frame import MainWindow

def has_list(window):
    return window.isVisible() and window.windowTitle() != gui.APP_NAME
def finish(window):
    print(window.windowTitle()[:18])
    window.close()
def painted(window):
    print("engine before paint:", "armybuilder.engine" in sys.modules)
    timer = QTimer(window, interval=20)
    timer.timeout.connect(lambda: has_list(window) and finish(window))
    timer.start()
paint = MainWindow.paintEvent
def watched(window, event):
    if not window.findChildren(QTimer):
        painted(window)
    paint(window, event)
MainWindow.paintEvent = watched
sys.exit(running.run([Path(sys.argv[1])]))
"""

LIST_THE_MODULES = """
import os, sys
from armybuilder.__main__ import main
from armybuilder.gui.sheet.view import SheetView

def shown(sheet, event):
    print(*sys.modules, flush=True)
    os._exit(0)
SheetView.paintEvent = shown
main()
"""

FOR_LATER = r"""(?x)(
    pydantic | reportlab | markdown_it | filelock | lxml | jinja2 | tomlkit | pypdf | ssl
    | PySide6\.Qt(Network|Pdf|PrintSupport)
    | armybuilder\.(
        sources\.(community|events|datasheets\.(compiler|schema))
        | formats\.(text|battlescribe) | outputs\.(pdf|html|text\.writing) | odds\.calculator
        | present\.(play|odds|reference|comparing|collection)
        | app\.(events|checking|converting|exporting|pasting)
        | gui\.(odds|events|reference|community|sharing|print_preview|overview|reading)
        | gui\.(allies|collection)\.dialog | cli\.commands
    )
)\b"""


def start(code, file):
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    command = [sys.executable, "-c", code, str(file)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, env=environment)
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
    return done.stdout


def test_the_window_is_painted_first_then_opens_its_list_and_exits_cleanly():
    said = start(WATCH_A_START, CASES / "fire-support-autocannons.txt")
    assert said.splitlines() == ["engine before paint: False", "Autocannon section"]


def test_garbage_is_collected_between_events(qtbot):
    class Loop:
        def __init__(self):
            self.itself = self

    owner, threshold = QObject(), gc.get_threshold()
    collect_between_events(owner)
    try:
        last = [weakref.ref(Loop()) for _ in range(5000)][-1]
        assert last() is not None
        qtbot.waitUntil(lambda: last() is None)
    finally:
        gc.set_threshold(*threshold)
        gc.unfreeze()


@on_linux
def test_with_no_display_it_points_to_the_command_line(monkeypatch, capsys):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    assert running.run([]) == 2
    said = capsys.readouterr().err
    assert "no display" in said and "armybuilder --help" in said


@on_linux
def test_a_missing_library_is_named_with_its_package(monkeypatch, capsys):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setenv("DISPLAY", "unused")
    monkeypatch.setattr(requirements, "_loads", lambda name: "cursor" not in name)
    assert running.run([]) == 2
    assert "apt install libxcb-cursor0\n" in capsys.readouterr().err


def test_an_unexpected_error_rescues_lists_then_logs_and_tells_once(app):
    app.open("fire-support-autocannons")
    app.menu("duplicate")
    for kept in user_folder("recovery").rglob("*.kept"):
        kept.unlink()
    hook = CrashHook(app.window, lambda: app.documents)
    for _ in range(3):
        hook(RuntimeError, RuntimeError("odd"), None)
    settle()
    assert len(list(user_folder("recovery").rglob("*.kept"))) == 1
    (log,) = user_folder("logs").iterdir()
    assert "RuntimeError: odd" in log.read_text()
    assert "lists are safe" in app.message.text and log.name in app.message.text
    app.answer("OK")
    assert app.message is None


def test_the_way_to_the_first_list_loads_nothing_that_only_other_screens_need(tmp_path):
    army = tmp_path / "clans.army"
    army.write_bytes(write_army(open_list(CASES / "army-3000-mining-clans.txt").report))
    start(LIST_THE_MODULES, army)  # The very first has to compile the datasheets.
    loaded = start(LIST_THE_MODULES, army).split()
    assert "armybuilder.gui.sheet.pane" in loaded
    assert [name for name in loaded if re.match(FOR_LATER, name)] == []
