import pytest

from tests.armies import Army


@pytest.fixture
def army():
    """Legal, at 70 + 95 + 90 + 110 points."""
    army = Army("Warrior Elite", limit=1000)
    army.command = army.add("Command Troop")
    army.first, army.second = army.add("Infantry Troop"), army.add("Infantry Troop")
    army.take(army.first, "Militia Infantry", "Flamer")
    army.guns = army.add("Fire Support Troop", "Tactical Support")
    army.take(army.guns, "Autocannon", count=3)
    return army
