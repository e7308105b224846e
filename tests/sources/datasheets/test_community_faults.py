"""Each place where the community's Militia data is wrong, and ours must not be."""

import pytest

from armybuilder.engine import edits
from tests.armies import Army


def with_officer(*provenances, **settings):
    army = Army(*provenances, **settings)
    army.add("Command Troop")
    return army


def test_fire_teams_must_all_take_the_same_heavy_weapon():
    army = with_officer()
    troop = army.add("Fire Support Troop", "Tactical Support")
    army.take(troop, "Autocannon", count=3)
    assert army.errors == []
    army.take(troop, "Lascannon")
    (error,) = army.errors
    assert error.startswith(
        "Fire Support Troop: every Fire Team must take the same heavy weapon, "
        "but 2 have an autocannon and 1 a lascannon"
    )


def test_fire_teams_are_irregulars_and_gain_implacable_advance():
    army = with_officer("Arms of the Omnissiah")
    troop = army.add("Fire Support Troop", "Tactical Support")
    assert {"Irregulars", "Implacable Advance"} <= army.rules(troop)


def test_an_empty_detachment_is_illegal():
    army = with_officer()
    army.detachment("Armoured Support")
    (error,) = army.errors
    assert error.startswith("Armoured Support: a detachment must hold at least one unit")


@pytest.mark.parametrize(("limit", "legal"), [(1996, False), (1997, True), (2000, True)])
def test_the_lord_of_war_cap_rounds_up(limit, legal):
    army = with_officer(limit=limit)
    army.add("Militia Baneblade Super-Heavy Battle Tank", "Lord of War Detachment")
    assert (army.errors == []) is legal


def test_master_sergeant_lifts_one_model():
    army = Army()
    army.add("Force Commander")
    battery = army.add("Heavy Ordnance Battery", "Artillery Division")
    army.take(battery, "Master Sergeant")
    gunners = army.models(battery, "Militia Gunner")
    assert [(m.count, m.stats["WS"], m.type_line) for m in gunners] == [
        (1, "4", "Infantry (Sergeant, Champion)"),
        (2, "3", "Infantry (Sergeant)"),
    ]


def test_a_rogue_psyker_unlocks_one_manifestation_in_place_of_his_auxiliary():
    def errors(*detachments, other_officer=False):
        army = Army(side="Traitor")
        army.add("Rogue Psyker")
        if other_officer:
            army.add("Command Troop")
        for name in detachments:
            if name == "Daemonic Manifestation":
                army.take(army.add("Ruinstorm Daemon Brutes", name), "Encroaching Ruin", count=3)
            else:
                army.add("Infantry Troop", name)
        return len(army.errors)

    assert errors("Daemonic Manifestation") == 0
    assert errors("Daemonic Manifestation", "Tactical Support") == 1
    assert errors("Tactical Support", "Daemonic Manifestation", other_officer=True) == 0
    assert errors("Daemonic Manifestation", "Daemonic Manifestation", other_officer=True) == 1


def test_each_sentinel_must_take_a_weapon():
    army = with_officer()
    patrol = army.add("Sentinel Patrol", "Heavy Support")
    assert len(army.errors) == 1
    army.take(patrol, "Multi-laser")
    assert army.errors == []


def test_outriders_take_one_melta_bomb_in_five_and_the_sergeant_one_extra_item():
    army = with_officer()
    troop = army.add("Cavalry Troop", "Combat Pioneer")
    army.take(troop, "Militia Outrider", "Melta bombs", count=2)
    assert "Melta bombs" in army.errors[0]
    army.take(troop, "Militia Outrider", count=9)
    assert army.errors == []
    army.take(troop, "Militia Outrider Sergeant", "Extra weapon", "Chainsword")
    army.take(troop, "Militia Outrider Sergeant", "Extra weapon", "Militia lance")
    assert army.loadouts(troop, "Militia Outrider Sergeant") == {("Militia lance",): 1}


@pytest.mark.parametrize(
    ("unit", "model", "rifles"),
    [("Infantry Troop", "Militia Infantry", 19), ("Command Troop", "Bodyguard", 4)],
)
def test_a_special_weapon_replaces_the_rifle(unit, model, rifles):
    army = Army()
    troop = army.add(unit)
    army.take(troop, model, "Flamer")
    counts = {weapon.name: weapon.count for weapon in army.unit(troop).weapons}
    assert (counts["Flamer"], counts["Militia rifle"]) == (1, rifles)


def test_industrial_weapons_and_the_sergeants_intelligence_belong_to_exo_riggers():
    army = with_officer("Kinfolk Helots")
    troop = army.add("Grenadier Troop", "Storm Cadre")
    army.take(troop, "Grenadier", "Pair of industrial weapons")
    assert "Exo-riggers" in army.errors[0]
    army.take(troop, "Exo-riggers")
    assert army.errors == []
    assert army.stat(troop, "IN", "Grenadier Sergeant") == "7"
    assert army.stat(troop, "IN", "Grenadier") == "5"


def test_unending_horde_gives_each_troop_only_what_it_names():
    army = Army("Unending Horde")
    command, levy = army.add("Command Troop"), army.add("Levy Troop")
    assert "Endless Horde (4+)" in army.rules(levy) - army.rules(command)
    assert army.choice(levy, "Expendable").locked
    assert not army.choice(command, "Expendable").locked


@pytest.mark.parametrize(
    ("unit", "detachment", "extra"),
    [
        ("Militia Utility Hauler", None, "Dozer blade"),
        ("Militia Baneblade Super-Heavy Battle Tank", "Lord of War Detachment", "Searchlight"),
    ],
)
def test_any_of_two_extras_means_both(unit, detachment, extra):
    army = with_officer()
    vehicle = army.add(unit, detachment)
    missile = "Hull (Front) Mounted hunter-killer missile"
    army.take(vehicle, extra)
    army.take(vehicle, missile)
    assert army.errors == []
    assert army.choice(vehicle, extra).count == army.choice(vehicle, missile).count == 1


def test_warrior_elite_reaches_riders_and_wardens_and_provosts_add_no_cool():
    army = Army("Warrior Elite", "Imperialis Provosts", side="Traitor")
    cadre, psyker = army.add("Discipline Master Cadre"), army.add("Rogue Psyker")
    army.take(cadre, "Mounted Discipline Master")
    army.take(psyker, "Militia Warden")
    assert [army.stat(cadre, s, "Mounted Discipline Master") for s in ("LD", "CL")] == ["9", "8"]
    assert [army.stat(psyker, s, "Militia Warden") for s in ("LD", "CL")] == ["7", "6"]


def test_a_mounted_commander_is_not_infantry():
    army = Army("Cyber-augmetics")
    commander = army.add("Force Commander")
    assert army.stat(commander, "IN") == "8"
    army.take(commander, "Mounted")
    assert army.stat(commander, "IN") == "7"
    assert army.models(commander)[0].type_line == "Cavalry (Command)"


def test_provenances_leave_the_rapier_carrier_alone():
    army = with_officer("Kinfolk Helots")
    troop = army.add("Rapier Troop", "Tactical Support")
    assert army.stat(troop, "T", "Rapier Carrier") == "6"
    assert army.stat(troop, "T", "Militia Gunner") == "4"


def test_handlers_stay_irregular_beside_beasts_but_lose_frenzon():
    army = with_officer("Alchem-jackers", "Warrior Elite")
    troop = army.add("Beastmaster Troop", "Shock Assault")
    assert not army.choice(troop, "Frenzon").locked
    army.take(troop, "Militia Mastiff")
    assert army.choice(troop, "Frenzon").locked
    assert army.stat(troop, "LD", "Militia Handler") == "8"


def test_combat_veterans_come_after_warrior_elites_ceiling():
    army = Army("Warrior Elite")
    cadre = army.add("Discipline Master Cadre")
    army.take(cadre, "Combat Veterans")
    stat = next(s for s in army.models(cadre)[0].profiles[0].stats if s.name == "LD")
    assert stat.explanation == "LD 10: 8, +1 Warrior Elite, +1 Combat Veterans"


def test_the_lieutenants_shotgun_for_his_pistol_needs_a_shield():
    army = Army()
    troop = army.add("Command Troop")
    shotgun = ("Militia Lieutenant", "Militia pistol", "Militia shotgun")
    assert "Assault Shield" in army.choice(troop, *shotgun).locked
    army.take(troop, "Militia Lieutenant", "Assault Shield")
    assert not army.choice(troop, *shotgun).locked


def test_the_infantry_sergeant_is_a_sergeant():
    army = Army()
    (sergeant,) = army.models(army.add("Infantry Troop"), "Infantry Sergeant")
    assert sergeant.type_line == "Infantry (Sergeant)"


@pytest.mark.parametrize(("role", "legal"), [("Heavy Assault", True), ("Elites", False)])
def test_the_ninth_ogryn_slot_is_a_heavy_assault_one(role, legal):
    army = Army()
    army.add("Force Commander")
    auxilia = army.detachment("Ogryn Auxilia")
    first = army.add("Ogryn Brute Troop", auxilia)
    for _ in range(8):
        army.edit(edits.duplicate, first)
    army.take(first, "Logistical Benefit")
    army.take(first, "Logistical Benefit", role)
    assert (army.errors == []) is legal


def test_operatives_are_for_the_primary_detachment():
    army = Army()
    army.add("Force Commander")
    assert not army.choice(army.add("Infantry Troop"), "Clade Operative").locked
    assert (
        "Primary"
        in army.choice(army.add("Infantry Troop", "Infantry Cohort"), "Clade Operative").locked
    )


@pytest.mark.parametrize("unit", ["Krios Venator", "Militia Malcador Heavy Tank", "Rogue Psyker"])
def test_open_points_are_on_the_datasheets_that_they_touch(unit):
    army = Army()
    assert army.unit(army.add(unit)).open_points
