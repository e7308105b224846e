"""An event's page checks a folder of entries while a timer keeps watch: COUNT ARMY..."""

import shutil
import sys
from itertools import cycle, pairwise
from pathlib import Path
from time import perf_counter

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from armybuilder import api
from armybuilder.app.events.desk import Desk
from armybuilder.files.folders import user_folder
from armybuilder.gui import theme
from armybuilder.gui.events.page import EventPage
from armybuilder.storage.settings import Settings
from probes import finish

_EVENT = Path(__file__).parents[3] / "tests" / "cases" / "events" / "event.toml"

count, armies = int(sys.argv[1]), sys.argv[2:]
(entries := user_folder("cache") / "entries").mkdir(parents=True)
kinds = []
for number, army in enumerate(armies):
    for ending in (".army", ".txt", ".rosz"):
        kinds.append(entries.with_name(f"{number}{ending}"))
        api.read_list(army).export(kinds[-1])
for number, kind in zip(range(count), cycle(kinds)):
    shutil.copy(kind, entries / f"Player {number}{kind.suffix}")
(event := entries.with_name("event.toml")).write_text(_EVENT.read_text().replace("1500", "3000"))

app = QApplication(theme.ARGUMENTS)
theme.install("light")
page = EventPage(Desk(event), Settings())
page.resize(1280, 660)
page.show()
ticks: list[float] = []
timer = QTimer(interval=5)
timer.timeout.connect(lambda: ticks.append(perf_counter()))
timer.timeout.connect(lambda: page.activity.busy or app.exit())
timer.start()


def seconds_to_check() -> float:
    began = perf_counter()
    page.add([entries])
    app.exec()
    return perf_counter() - began


time = seconds_to_check()
pauses = [later - earlier for earlier, later in pairwise(ticks)]
assert len(page.table.entries) == count
shutil.copy(kinds[3], entries / "Player 0.army")
finish(time=time, pauses=pauses, again=seconds_to_check())
