import pytest

from armybuilder.app.data.game_data import data_sets
from armybuilder.app.exporting import export_list
from armybuilder.app.opening import open_list
from armybuilder.present.comparing.difference import difference
from armybuilder.present.comparing.snapshot import snapshot_of
from tests.lists import case_report, outlined, report_of
from tests.outside import shared_path

FLAMER = "Infantry Troop{18x Militia Infantry; 1x Militia Infantry{Flamer}}"


def shot(units, more="", header="Allegiance: Loyalist"):
    text = f"{header}; Crusade Primary Detachment{{Command Troop; {units}}}{more}"
    return snapshot_of(report_of(outlined(text)))


def told(before, after):
    return [(each.fate, each.name, each.details) for each in difference(before, after).units]


def test_of_two_alike_units_only_the_changed_one_is_told():
    before = shot(f"{FLAMER}; Infantry Troop")
    after = shot(f"Infantry Troop{{Krak grenades}}; {FLAMER}")
    assert told(before, after) == [("changed", "Infantry Troop", ("+ Krak grenades",))]
    assert told(after, before) == [("changed", "Infantry Troop", ("- Krak grenades",))]


def test_a_units_size_and_its_move_are_told():
    before = shot("Levy Troop{20x Levy}")
    after = shot("Infantry Troop", "Tactical Support{Levy Troop{25x Levy}}")
    assert told(before, after) == [
        ("added", "Infantry Troop", ()),
        ("changed", "Levy Troop", ("Moved to Tactical Support", "Levy: 20 to 25")),
    ]


def test_a_fingerprint_follows_the_choices_and_nothing_else():
    plain = shot(f"{FLAMER}; Levy Troop")
    same = shot(f'Levy Troop "Mob"; {FLAMER}', header="Name: x; Limit: 900; Allegiance: Loyalist")
    others = [
        shot("Infantry Troop; Levy Troop"),
        shot(f"{FLAMER}; Levy Troop", header="Allegiance: Traitor"),
        shot(FLAMER, "Tactical Support{Levy Troop}"),
    ]
    assert plain.fingerprint == same.fingerprint
    assert len({each.fingerprint for each in (plain, *others)}) == 4


@pytest.mark.parametrize("ending", [".army", ".txt", ".rosz"])
def test_a_list_is_the_same_in_any_format(tmp_path, ending):
    if ending == ".rosz":
        data_sets().add(shared_path("catalogues/hh3-2025-11.zip"))
    report = case_report("army-2000-old-regiment")
    export_list(report, file := tmp_path / f"list{ending}")
    before, after = snapshot_of(report), snapshot_of(open_list(file).report)
    assert before.fingerprint == after.fingerprint and not difference(before, after)
