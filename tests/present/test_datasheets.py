import pytest

from armybuilder.files.errors import InputError
from armybuilder.present.datasheets import units_as_they_come
from tests.lists import bundled


def test_units_come_at_their_starting_size_and_price():
    units = units_as_they_come(bundled(), [" levy troop", "Rogue Psyker"], None)
    assert [(unit.name, unit.model_count, unit.points) for unit in units] == [
        ("Levy Troop", 20, 80),
        ("Rogue Psyker", 1, 60),
    ]


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ([], "at least one unit"),
        (["Levy Trop"], 'no unit "Levy Trop".*Levy Troop'),
        (["Provenance"], 'no unit "Provenance"'),
    ],
)
def test_what_is_no_unit_is_refused(names, message):
    with pytest.raises(InputError, match=message):
        units_as_they_come(bundled(), names, next(iter(bundled().factions)))
