import pytest

from tests.armies import Army


@pytest.fixture
def army():
    army = Army("Warrior Elite", limit=1000)
    army.add("Command Troop")
    army.troop = army.add("Infantry Troop")
    army.guns = army.add("Fire Support Troop", "Tactical Support")
    return army
