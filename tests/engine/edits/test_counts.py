from armybuilder.engine import edits
from armybuilder.roster.tree import all_selections
from tests.armies import Army


def test_arming_one_of_a_squad_splits_it_and_disarming_joins_it_again():
    army = Army()
    troop = army.add("Infantry Troop")
    before = army.roster
    army.take(troop, "Militia Infantry", "Flamer")
    assert army.loadouts(troop, "Militia Infantry") == {(): 18, ("Flamer",): 1}
    army.take(troop, "Militia Infantry", "Flamer", count=0)
    assert army.roster == before


def test_an_option_goes_to_the_models_that_may_have_it():
    army = Army()
    troop = army.add("Infantry Troop")
    army.take(troop, "Militia Infantry", "Militia pistol", count=4)
    army.take(troop, "Militia Infantry", "Chainsword", count=4)
    army.take(troop, "Militia Infantry", "Bayonet", count=15)
    assert army.errors == []
    assert army.loadouts(troop, "Militia Infantry") == {
        ("Bayonet",): 15,
        ("Chainsword", "Militia pistol"): 4,
    }


def test_a_swap_takes_from_the_commonest_once_no_rifle_is_left():
    army = Army()
    troop = army.add("Infantry Troop")
    army.take(troop, "Militia Infantry", "Flamer")
    army.take(troop, "Militia Infantry", "Militia shotgun", count=18)
    army.take(troop, "Militia Infantry", "Militia carbine", count=2)
    assert army.loadouts(troop, "Militia Infantry") == {
        ("Flamer",): 1,
        ("Militia shotgun",): 16,
        ("Militia carbine",): 2,
    }
    army.take(troop, "Militia Infantry", "Militia rifle", count=19)
    assert army.loadouts(troop, "Militia Infantry") == {(): 19}


def test_no_more_are_armed_than_there_are_models():
    army = Army()
    troop = army.add("Infantry Troop")
    army.take(troop, "Militia Infantry", "Bayonet", count=50)
    assert army.choice(troop, "Militia Infantry", "Bayonet").count == 19


def test_new_teams_take_the_units_weapon_and_the_plainest_leave_first():
    army = Army()
    troop = army.add("Fire Support Troop")
    army.take(troop, "Mortar", count=3)
    army.take(troop, "Militia vox")
    army.take(troop, "Fire Team", count=6)
    assert army.loadouts(troop, "Fire Team") == {("Mortar",): 5, ("Militia vox", "Mortar"): 1}
    army.take(troop, "Fire Team", count=3)
    assert army.loadouts(troop, "Fire Team") == {("Mortar",): 2, ("Militia vox", "Mortar"): 1}


def test_one_gunner_of_three_crews_can_differ():
    army = Army()
    troop = army.add("Rapier Troop")
    army.take(troop, "Rapier Crew", count=3)
    army.take(troop, "Militia vox")
    army.take(troop, "Laser destroyer", count=2)
    unit = army.unit(troop)
    assert (unit.points, unit.model_count) == (40 + 2 * 35 + 10 + 2 * 25, 9)
    ids = [selection.id for selection in all_selections(army.roster)]
    assert len(ids) == len(set(ids))


def test_picking_another_kind_of_vehicle_replaces_the_first():
    army = Army()
    hauler = army.add("Militia Utility Hauler")
    army.take(hauler, "Armoured Hauler")
    assert [model.name for model in army.models(hauler)] == ["Armoured Hauler"]
    assert [str(part) for part in army.unit(hauler).parts] == ["85 Armoured Hauler"]


def test_the_player_chooses_whom_a_one_model_effect_falls_on():
    army = Army()
    cadre = army.add("Discipline Master Cadre")
    army.take(cadre, "Mounted Discipline Master")
    army.take(cadre, "Paragon of Battle")
    assert [model.stats["WS"] for model in army.models(cadre)] == ["5", "4"]
    army.edit(edits.favour, army.unit(cadre).favourites[1])
    assert [model.stats["WS"] for model in army.models(cadre)] == ["4", "5"]
