import pytest

from armybuilder.present import units
from tests.formats.bridge.shapes import militia
from tests.present.skirmish import band, issued, model, profile, rule
from tests.sources.community.invented import change, entry

BOW = profile("Bow", "Ranged", R="12", AP="5", Traits="Silent, Long reach")


def held(items):
    return [(item.name, item.count, item.holders) for item in items]


@pytest.fixture
def hunters(tmp_path):
    """Community data may hang a profile on the unit, on a model or on an item."""
    quiver = issued("quiver", issued("arrow", count=5), count=2)
    track = profile("Wounded", "Damage Track", Left="1-2", Speed="-", Aim="5+")
    horn = issued("horn", rules=[rule("Horn", "It is loud."), rule("Rally")])
    mount = issued("pony", profiles=[profile("Pony", "Unit", M="9", W="4", Type="Cavalry")])
    members = [
        model("scout", issued("bow", profiles=[BOW], rules=[rule("Aimed")]), quiver, count=3),
        model("chief", horn, mount, profiles=[track]),
    ]
    shared = [
        profile("Hound", "Unit", M="8", W="1", Type="Beast"),
        profile("Scout", "Unit", M="6", W="2", Type="Infantry (Light, Swift)"),
    ]
    army = band(tmp_path, entry("hunters", 30, selectionEntries=members, profiles=shared))
    return army.report.unit(army.unit)


def test_each_model_finds_its_stats_wherever_they_hang(hunters):
    assert {each.name: units.stats_of(hunters, each)["M"] for each in hunters.models} == {
        "Scout": "6",
        "Chief": "9",
    }
    assert [(line.name, line.count) for line in units.played(hunters).models] == [
        ("Pony", 1),
        ("Hound", 0),
        ("Scout", 0),
    ]


def test_types_and_traits_are_read_from_their_columns(hunters):
    assert units.type_names(hunters) == ["Cavalry", "Infantry", "Light", "Swift"]
    assert units.weapon_traits(hunters) == ["Silent", "Long reach"]


def test_wargear_within_wargear_is_multiplied_out(hunters):
    wargear = units.played(hunters).wargear
    assert held(wargear) == [("Horn", 1, ("Chief",)), ("Pony", 1, ("Chief",)), ("Arrow", 30, ())]
    assert [item.rule and item.rule.text for item in wargear] == ["It is loud.", None, None]


def test_a_profile_of_neither_model_nor_weapon_is_a_rule_of_its_holder(hunters):
    rules = units.played(hunters).rules
    assert held(rules) == [("Wounded", 0, ("Chief",)), ("Rally", 0, ("Chief",))]
    track = rules[0].rule
    assert (track.title, track.kind) == ("Wounded", "damage track")
    assert track.text == "**Left:** 1-2; **Aim:** 5+" and track in units.rules_of(hunters)


def test_rules_and_traits_are_apart_and_say_who_has_them():
    army = militia()
    unit = units.played(army.unit(army.add("Command Troop")))
    assert {each.name: each.holders for each in unit.rules} == {
        "Implacable Advance": (),
        "Irregulars": (),
        "Officer of the Line (3)": ("Militia Lieutenant",),
    }
    assert {each.name for each in unit.traits} - {"Loyalist"} == {"Imperialis Militia"}


@pytest.mark.parametrize(("handlers", "holders"), [(3, ("Militia Handler",)), (4, ())])
def test_bearers_go_unnamed_only_if_they_are_most_of_the_unit(handlers, holders):
    army = militia()
    troop = army.add("Beastmaster Troop")
    army.take(troop, "Militia Mastiff", count=3)
    army.take(troop, "Militia Handler", count=handlers)
    (pistols,) = units.played(army.unit(troop)).weapons
    assert (pistols.weapon.count, pistols.holders) == (handlers, holders)


def test_upgraded_models_take_the_upgrade_s_name_and_save():
    army = militia()
    troop = army.add("Command Troop")
    army.take(troop, "Bodyguard", "Flamer")
    army.take(troop, "Militia Lieutenant", "Bolter")
    army.take(troop, "Upgrade Bodyguard to Grenadier Bodyguard")
    lines = units.played(army.unit(troop)).models
    assert [(line.count, line.name, line.profile.by_heading["SAV"]) for line in lines] == [
        (1, "Militia Lieutenant", "4+"),
        (4, "Grenadier Bodyguard", "4+"),
    ]


def test_models_keep_the_datasheet_s_order_whichever_came_first():
    army = militia()
    troop = army.add("Beastmaster Troop")
    for beast in ("Militia Raptor", "Militia Caiman"):
        army.take(troop, beast)
    names = [each.name for each in units.models_in_order(army.unit(troop))]
    assert names == ["Militia Handler", "Militia Caiman", "Militia Raptor"]


def test_a_renamed_model_gives_its_profile_the_name_and_a_loose_weapon_is_no_model(tmp_path):
    stats, renamed = profile("Scout", "Unit", M="6", W="1"), change("set", "name", "Veteran")
    members = [model("scout", profiles=[stats], modifiers=[renamed]), issued("bow", profiles=[BOW])]
    army = band(tmp_path, entry("band", selectionEntries=members))
    assert [line.name for line in units.played(army.report.unit(army.unit)).models] == ["Veteran"]


def test_an_item_s_profiles_are_its_own_text_and_the_rules_that_it_brings(tmp_path):
    tracks = [profile(name, "Chart", Left="1", Aim="5+") for name in ("Jam", "Winch")]
    army = band(tmp_path, entry("band", selectionEntries=[issued("winch", profiles=tracks)]))
    unit = units.played(army.report.unit(army.unit))
    assert [(item.name, item.rule.name) for item in unit.wargear] == [("Winch", "Winch")]
    assert [each.name for each in unit.rules] == ["Jam"]
