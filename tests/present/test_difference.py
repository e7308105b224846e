import re
from dataclasses import replace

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


def test_the_total_the_verdict_and_the_army_s_choices_are_told():
    before = shot("Infantry Troop; Levy Troop", header="Limit: 1000; Allegiance: Loyalist")
    header = "Allegiance: Traitor; Provenance: Tainted Flesh, Feral Warriors"
    change = difference(before, shot(f"{FLAMER}; Rogue Psyker", header=header))
    assert change.headline == "240 to 225 points; was legal, now illegal"
    assert str(change) == (
        "240 to 225 points: Infantry Troop 90 to 95, Rogue Psyker added, Levy Troop removed"
    )
    assert [each.points for each in change.units] == ["90 to 95", "60", "80"]
    assert sorted(map(str, change.army)) == [
        "Allegiance: Loyalist to Traitor",
        "Limit: 1,000 to none",
        "Provenance: none to Feral Warriors, Tainted Flesh",
    ]


def test_a_free_change_is_a_difference_and_a_new_name_is_none():
    before = shot("Levy Troop")
    change = difference(before, shot('Levy Troop "Mob"{18x Levy; 2x Levy{Militia shotgun}}'))
    assert change.headline == "Still 150 points; still legal"
    assert str(change) == 'still 150 points: Levy Troop "Mob" changed'
    assert change.units[0].details == ("+ 2 × Militia shotgun",)
    assert difference(before, shot('Levy Troop "Mob"')).headline == "No difference"


def test_an_option_says_which_kind_of_model_took_it():
    assert told(shot("Infantry Troop"), shot(FLAMER))[0][2] == ("+ Flamer on Militia Infantry",)


def test_a_new_price_alone_is_a_difference():
    before = shot("Levy Troop")
    command, levy = before.units
    after = replace(before, points=155, units=(command, replace(levy, points=85)))
    assert str(difference(before, after)) == "150 to 155 points: Levy Troop 80 to 85"
    assert difference(before, replace(before, verdict="illegal"))


def test_a_changed_unit_is_paired_with_the_one_most_like_it():
    before = shot("Levy Troop{Frag grenades}; Levy Troop{Bayonet}")
    after = shot("Levy Troop{Bayonet; 21x Levy}; Levy Troop{Frag grenades; 22x Levy}")
    assert [each[2] for each in told(before, after)] == [("Levy: 20 to 21",), ("Levy: 20 to 22",)]


def test_only_the_first_eight_units_are_named():
    said = str(difference(shot(""), shot("Levy Troop;" * 10)))
    assert said == "70 to 870 points: " + "Levy Troop added, " * 8 + "and 2 more"


def test_a_fingerprint_tells_which_units_stand_in_which_detachment():
    support = "Tactical Support{Levy Troop}", "Tactical Support{Levy Troop; Levy Troop}"
    prints = [
        shot("", more).fingerprint
        for more in (
            support[0] * 2,
            support[1],
            support[1].replace("Tactical Support", "Infantry Cohort"),
        )
    ]
    assert len(set(prints)) == 3
    assert all(re.fullmatch("[0-9A-F]{4}-[0-9A-F]{4}", each) for each in prints)


def test_units_that_only_changed_places_are_told_as_moved():
    before = shot(FLAMER, "Tactical Support{Infantry Troop}")
    after = shot("Infantry Troop", f"Tactical Support{{{FLAMER}}}")
    assert [each[2] for each in told(before, after)] == [
        ("Moved to Crusade Primary Detachment",),
        ("Moved to Tactical Support",),
    ]
