from datetime import date

import pytest
from msgspec.structs import replace

from armybuilder.catalogue.catalogue import DataInfo, HouseRule
from armybuilder.present.basis import Basis, basis_of, data_stamp, dated_name
from tests.formats.bridge.shapes import militia

DAY = date(2025, 11, 6)
DATA = DataInfo("game", "Skirmish", "0123456789abcdef")


@pytest.mark.parametrize(
    ("version", "day", "name", "stamp"),
    [
        ("1.1", DAY, "Skirmish 1.1 of 6 Nov 2025", "version 1.1, 6 Nov 2025, "),
        ("41", DAY, "Skirmish of 6 Nov 2025", "version 41, 6 Nov 2025, "),
        ("", None, "Skirmish", ""),
    ],
)
def test_data_is_named_by_what_is_known_of_it(version, day, name, stamp):
    info = replace(DATA, version=version, date=day)
    assert (dated_name(info), data_stamp(info)) == (name, f"Skirmish, {stamp}hash 0123456789ab")


@pytest.mark.parametrize(
    ("changed", "note"), [("AB", "A and B"), ("ABCDEFGHIJ", "A, B, C, D, E, F, G, H and 2 more")]
)
def test_house_rules_stand_beside_the_event_and_the_data(changed, note):
    basis = Basis((DATA,), tuple(changed), "Muster")
    assert basis.line == f"For Muster. Skirmish. House rules: {note}"
    assert basis.in_full == f"Skirmish, hash 0123456789ab. House rules: {note}."


def test_without_them_only_the_data_is_named():
    basis = Basis((DATA,), ())
    assert (basis.line, basis.in_full) == ("Skirmish", "Skirmish, hash 0123456789ab.")


def test_a_changed_unit_counts_only_while_the_list_holds_it():
    army = militia()
    army.add("Levy Troop")
    changed = (
        HouseRule("Rhino", "rhino"),
        HouseRule("Levy Troop", "levy-troop"),
        HouseRule("rifles.toml"),
    )
    info = replace(army.catalogue.info, house_rules=changed)
    army.catalogue = replace(army.catalogue, info=info)
    assert basis_of(army.report).house_rules == ("Levy Troop", "rifles.toml")
