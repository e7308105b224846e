from armybuilder.engine import edits
from armybuilder.present.names import unit_labels
from tests.formats.bridge.shapes import militia


def test_like_units_are_numbered_in_list_order_and_others_are_not():
    army = militia()
    for name in ("Levy Troop", "Command Troop", "Levy Troop"):
        army.add(name)
    assert list(unit_labels(army.report).values()) == [
        "Levy Troop #1",
        "Command Troop",
        "Levy Troop #2",
    ]


def test_a_name_of_its_own_takes_a_unit_out_of_the_count():
    army = militia()
    first, second = army.add("Levy Troop"), army.add("Levy Troop")
    army.roster = edits.set_custom_name(army.roster, first, "Dregs")
    assert unit_labels(army.report) == {first: "Dregs", second: "Levy Troop"}
