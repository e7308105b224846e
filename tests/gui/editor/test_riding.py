import pytest
from PySide6.QtCore import QPoint

from armybuilder.present.sheet.lines import Part
from tests.armies import Army

HAULER = "Militia Utility Hauler"


@pytest.fixture
def army():
    army = Army()
    army.troop, army.hauler = army.add("Infantry Troop"), army.add(HAULER)
    army.commander, army.rhino = army.add("Force Commander"), army.add("Rhino")
    return army


def row_of(app, unit_id):
    return next(row for row in app.army.rows if row.key == unit_id)


def tick(sheet, name):
    next(row for row in sheet.rows_of(Part.RIDING) if row.line.name == name).click()


def test_a_sheet_has_one_folded_line_which_opens_to_choose_a_transport_and_leaders(app, army):
    sheet = app.build(army, army.troop)
    assert len(sheet.rows_of(Part.RIDING)) == 1
    tick(sheet, "Transport and leaders")
    tick(sheet, HAULER)
    tick(sheet, "Force Commander")
    offered = {row.line.name: row.line.price for row in sheet.rows_of(Part.RIDING)[1:]}
    assert offered == {HAULER: "21 of 22", "Rhino": "21 of 12", "Force Commander": ""}
    assert row_of(app, army.hauler).detail.startswith("21 of 22 places")
    assert row_of(app, army.commander).detail.startswith("With Infantry Troop")
    assert app.show_unit(army.hauler).rows_of(Part.RIDING)[0].line.aside == "21 of 22"
    app.menu("undo")
    assert row_of(app, army.hauler).detail.startswith("20 of 22 places")


def test_dropping_on_a_unit_joins_it_and_on_a_transport_boards_it(app, army):
    app.build(army)
    app.drag("Force Commander", row_of(app, army.troop))
    assert app.document.undo_label == "Join Infantry Troop"
    app.drag("Infantry Troop", row_of(app, army.rhino))
    assert row_of(app, army.troop).detail.startswith("In Rhino")
    warning = "Rhino: has 12 places, but Infantry Troop and Force Commander would take 21."
    assert warning in [problem.message for problem in app.report.problems]


def test_dropping_on_the_edge_of_a_transport_only_moves(app, army):
    app.build(army)
    app.select("Infantry Troop")
    edge = app.army.rect_of(army.rhino).topLeft() + QPoint(200, 1)
    app.drop(app.army.viewport(), app.army.dragged_data(), edge)
    assert not app.report.seating.tied
