import pytest

from armybuilder.odds.modifiers import worked_in

SERGEANT = {"I": "3", "A": "2", "S": "3"}


@pytest.mark.parametrize(
    ("printed", "final"),
    [
        (("I", "A", "S"), ("3", "2", "3")),
        (("-3", "+1", "+4"), ("0", "3", "7")),
        (("-4", "0", "6"), ("0", "0", "6")),
        (("x2", "6+D3", "*"), ("6", "6+D3", "*")),
    ],
)
def test_columns_are_worked_into_the_wielders_values(printed, final):
    weapon = dict(zip(("IM", "AM", "SM"), printed, strict=True)) | {"AP": "2"}
    assert tuple(worked_in(weapon, SERGEANT).values()) == (*final, "2")


def test_a_wielder_without_the_characteristic_leaves_the_column_as_printed():
    assert worked_in({"IM": "-1", "SM": "+2"}, {"I": "-"}) == {"IM": "-1", "SM": "+2"}
