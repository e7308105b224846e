import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from armybuilder.app.document import Document
from armybuilder.engine import edits
from armybuilder.gui.overview.pane import OverviewPane
from tests.armies import Army


def cells(table):
    return [tuple(filter(None, entry.cells)) for entry in table.table.entries]


def opened(qtbot, army):
    document = Document(army.roster, army.catalogue)
    pane = OverviewPane(document)
    qtbot.addWidget(pane)
    pane.resize(560, 520)
    with qtbot.waitActive(pane):
        pane.show()
    return pane, document


@pytest.fixture
def army():
    army = Army(limit=200)
    army.troop = army.add("Infantry Troop")
    army.take(army.troop, "Militia Infantry", "Flamer")
    army.support = army.add("Fire Support Troop")
    army.take(army.support, "Autocannon", count=3)
    return army


def test_points_by_role_models_and_upgrades(qtbot, army, qtmodeltester):
    pane, _ = opened(qtbot, army)
    for table in (pane.roles, pane.upgrades, pane.models):
        qtmodeltester.check(table.table)
    pane.grab()
    assert cells(pane.roles) == [("Support", "110", "54%", "3"), ("Troops", "95", "46%", "20")]
    assert [entry.bar for entry in pane.roles.table.entries] == [1, 95 / 110]
    assert cells(pane.upgrades) == [
        ("3 × Autocannon", "Fire Support Troop", "60"),
        ("Flamer", "Infantry Troop", "5"),
    ]
    assert cells(pane.models)[0] == ("Militia Infantry", "19")
    assert pane.counts.text() == "2 units · 23 models"
    assert pane.margin.text() == "5 over the limit of 200"


def test_an_upgrade_leads_to_its_control_by_mouse_and_by_key(qtbot, army):
    pane, _ = opened(qtbot, army)
    first = pane.upgrades.visualRect(pane.upgrades.table.index(0, 0)).center()
    with qtbot.waitSignal(pane.control_requested) as asked:
        QTest.mouseClick(pane.upgrades.viewport(), Qt.MouseButton.LeftButton, pos=first)
    assert asked.args == [army.support, army.choice(army.support, "Autocannon").path]
    QTest.keyClick(pane.upgrades, Qt.Key.Key_Down)
    with qtbot.waitSignal(pane.control_requested) as asked:
        QTest.keyClick(pane.upgrades, Qt.Key.Key_Return)
    assert asked.args[0] == army.troop


def test_it_follows_edits_and_catches_up_when_shown_again(qtbot, army):
    pane, document = opened(qtbot, army)
    document.apply("Remove", lambda roster: edits.remove(roster, army.catalogue, army.support))
    assert pane.margin.text() == "105 left of 200"
    pane.hide()
    document.undo()
    pane.show()
    assert pane.points.text() == "205 pts"


def test_an_empty_list_with_no_limit(qtbot):
    pane, _ = opened(qtbot, Army(limit=None))
    assert not pane.roles.isVisible() and not pane.margin.text()
    assert pane.advice.text() == "No unit has a paid upgrade."
