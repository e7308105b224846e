"""A small event, and entries for it."""

import os
from itertools import count

from armybuilder.app.events.desk import Desk
from tests.lists import outlined

EVENT = """\
name = "Muster"  # Our first.
points = 600

[[limits]]
of = "Militia Leman Russ Tank"
max = 1
"""

_moments = count(1_700_000_000, 60)


def army(tanks=0, header="", side="Loyalist"):
    """160 points, and 130 for each tank."""
    support = f"Armoured Support{{{'Militia Leman Russ Tank;' * tanks}}}" if tanks else ""
    primary = "Crusade Primary Detachment{Command Troop; Infantry Troop}"
    return outlined(f"{header}; Allegiance: {side}; {primary}{support}")


def send(folder, name, contents):
    """Each arrives a minute after the last."""
    file = folder / "entries" / name
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(contents.encode() if isinstance(contents, str) else contents)
    os.utime(file, (moment := next(_moments), moment))
    return file


def new_desk(folder, text=EVENT):
    (folder / "entries").mkdir(exist_ok=True)
    (folder / "muster.toml").write_text(text)
    desk = Desk(folder / "muster.toml")
    desk.watch([folder / "entries"])
    return desk


def entries(desk):
    desk.refresh()
    return {entry.player: entry for entry in desk.entries()}


def statuses(desk):
    return {player: entry.status for player, entry in entries(desk).items()}
