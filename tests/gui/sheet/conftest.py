import pytest

from tests.armies import Army


@pytest.fixture
def fire_support(app):
    army = Army("Warrior Elite", limit=1000)
    army.add("Command Troop")
    return app.build(army, army.add("Fire Support Troop", "Tactical Support"))


@pytest.fixture
def infantry(app):
    army = Army()
    return app.build(army, army.add("Infantry Troop"))
