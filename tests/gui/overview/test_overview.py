import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from armybuilder.engine import edits
from tests.armies import Army


def cells(table):
    return [tuple(filter(None, entry.cells)) for entry in table.table.entries]


def opened(app, army):
    app.build(army)
    app.menu("overview")
    return app.overview, app.document


@pytest.fixture
def army():
    army = Army(limit=200)
    army.troop = army.add("Infantry Troop")
    army.take(army.troop, "Militia Infantry", "Flamer")
    army.support = army.add("Fire Support Troop")
    army.take(army.support, "Autocannon", count=3)
    return army


def test_points_by_role_models_and_upgrades(app, qtbot, army, qtmodeltester):
    pane, _ = opened(app, army)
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


def test_an_upgrade_leads_to_its_control_by_mouse_and_by_key(app, qtbot, army):
    pane, _ = opened(app, army)
    first = pane.upgrades.visualRect(pane.upgrades.table.index(0, 0)).center()
    with qtbot.waitSignal(pane.control_requested) as asked:
        QTest.mouseClick(pane.upgrades.viewport(), Qt.MouseButton.LeftButton, pos=first)
    assert asked.args == [army.support, army.choice(army.support, "Autocannon").path]
    app.menu("overview")
    QTest.keyClick(pane.upgrades, Qt.Key.Key_Down)
    with qtbot.waitSignal(pane.control_requested) as asked:
        QTest.keyClick(pane.upgrades, Qt.Key.Key_Return)
    assert asked.args[0] == army.troop


def test_it_follows_edits_and_catches_up_when_shown_again(app, qtbot, army):
    pane, document = opened(app, army)
    document.apply("Remove", lambda roster: edits.remove(roster, army.catalogue, army.support))
    assert pane.margin.text() == "105 left of 200"
    app.show_unit(army.troop)
    document.undo()
    app.menu("overview")
    assert pane.points.text() == "205 pts"


def test_an_empty_list_with_no_limit(app):
    pane, _ = opened(app, Army(limit=None))
    assert not pane.roles.isVisible() and not pane.margin.text()
    assert pane.advice.text() == "No unit has a paid upgrade."
