import pytest

from armybuilder.engine import edits
from armybuilder.roster.model import JOINS, RIDES_IN
from tests.formats.bridge.shapes import militia


@pytest.fixture
def convoy():
    """Twenty men and two officers fill a Cargo Hauler's 22 places. A medic and a Rhino wait."""
    army = militia("Survivors of the Dark Age")
    army.commander, army.command = army.add("Force Commander"), army.add("Command Troop")
    army.troop, army.hauler = army.add("Infantry Troop"), army.add("Militia Utility Hauler")
    army.rhino, army.medic = army.add("Rhino"), army.add("Militia Medicae", "Tactical Support")
    army.edit(edits.set_partner, army.troop, RIDES_IN, army.hauler)
    army.edit(edits.set_partner, army.commander, JOINS, army.troop)
    army.edit(edits.set_partner, army.command, JOINS, army.troop)
    return army
