import pytest

from armybuilder.app.document import Document
from armybuilder.gui.sheet.pane import SheetPane
from tests.armies import Army


@pytest.fixture
def open_sheet(qtbot):
    """Shows a unit of an Army at the size that the pane has on a small screen."""

    def show(army, unit_id):
        pane = SheetPane(Document(army.roster, army.catalogue))
        qtbot.addWidget(pane)
        pane.resize(560, 520)
        with qtbot.waitActive(pane):
            pane.show()
            pane.activateWindow()
        pane.show_unit(unit_id)
        return pane

    return show


@pytest.fixture
def fire_support(open_sheet):
    army = Army("Warrior Elite", limit=1000)
    army.add("Command Troop")
    return open_sheet(army, army.add("Fire Support Troop", "Tactical Support"))


@pytest.fixture
def infantry(open_sheet):
    army = Army()
    return open_sheet(army, army.add("Infantry Troop"))
