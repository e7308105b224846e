"""New Recruit's and BattleScribe's text, in the shapes that the worked cases lack."""

import random

import pytest

from armybuilder import api
from armybuilder.app.data.game_data import data_sets, load_data
from armybuilder.app.incoming.pasting import draft_of as pasted
from armybuilder.app.starting import new_list
from tests.app.toy_game import LIST, write_game
from tests.formats.text.layouts import battlescribe, contents, grown, new_recruit
from tests.lists import draft_of, report_of
from tests.outside import shared_path

HEAD = """\
Sam - Imperialis Militia - Gun line - [1 Auxiliary Detachment(s), 160 Point(s)]

# ++ Crusade Force Organization Chart ++ [160 Point(s)]
## Allegiance
Allegiance: Loyalist

## Army Configuration
Open Beta Release

# ++ Crusade Primary Detachment ++ [160 Point(s)]
## Command [70 Point(s)]
Command Troop [70 Point(s)]:
"""
ALLIES = """
# ++ Allied Detachment and its Auxiliary ++ [80 Point(s)]
# ++ Allied Detachment ++ [80 Point(s)]
## Army Configuration
Rite of War: Legiones Astartes Dark Angels (Legion Tactica, Gambit, Advanced Reaction)
## Command [80 Point(s)]
Chaplain [80 Point(s)]: Frag grenades, Krak grenades
"""


def test_the_title_gives_the_name_and_the_total_but_no_limit():
    draft = draft_of(HEAD)
    assert (draft.report.roster.name, draft.claimed, draft.report.limit) == ("Gun line", 160, None)
    assert (draft.passed_over, draft.doubts) == ((8,), ())


@pytest.mark.parametrize(
    "retyped",
    [
        HEAD.replace("## ", "").replace("# ", ""),
        HEAD.replace("## ", "### ").replace("# ++", "##").replace(" ++", ""),
        HEAD.replace("++ Crusade Primary", "++ Primary - Crusade Primary"),
    ],
    ids=["Markdown rendered", "the layout of 2023", "an imitation"],
)
def test_other_shapes_of_the_layout_read_alike(retyped):
    assert report_of(retyped).roster.forces == report_of(HEAD).roster.forces


@pytest.mark.parametrize(("price", "replaced"), [(1, "Militia pistol"), (0, "Militia rifle")])
def test_the_printed_price_settles_which_option_is_meant(price, replaced):
    text = (
        HEAD.replace("Troop [70", f"Troop [{70 + price}")
        + "• 1x Militia Lieutenant: Militia shotgun"
    )
    lieutenant = report_of(text).units[0].models[0]
    assert {"Militia pistol", "Militia rifle"} - {item.name for item in lieutenant.gear} == {
        replaced
    }


def test_an_indented_option_holds_the_models_after_it():
    crews = "  2x Rapier Crew\n• 2x Militia Gunner\n• 1x Rapier Carrier: Laser destroyer\n"
    rapiers = report_of(f"{HEAD}Rapier Troop:\n{crews}").units[1]
    assert rapiers.model_count == 6
    assert {weapon.name: weapon.count for weapon in rapiers.weapons}["Laser destroyer"] == 2


def test_an_unknown_unit_keeps_its_price_and_leaves_the_list_unchecked():
    draft = draft_of(f"{HEAD}Callidus Assassin [125 Point(s)]: Neural shredder")
    assert (draft.report.points, draft.report.verdict) == (195, "unchecked")
    assert [doubt.line for doubt in draft.doubts] == [13]


def test_an_ally_without_data_is_kept():
    draft = pasted(HEAD + ALLIES)
    assert (draft.lacks_data, draft.report.points, draft.report.verdict) == (True, 150, "unchecked")


@pytest.mark.parametrize("layout", [new_recruit, battlescribe])
def test_any_installed_game_is_found_by_its_faction(layout, tmp_path):
    data_sets().add(game := write_game(tmp_path))
    report = report_of(LIST, load_data(game))
    assert contents(pasted(layout(report)).report) == contents(report)


def test_an_ally_that_is_not_named_is_found_by_its_units():
    data_sets().add(shared_path("catalogues/hh3-2025-11.zip"))
    draft = pasted(HEAD + ALLIES)
    factions = [force.faction.strip() for force in draft.report.detachments]
    assert (factions, draft.doubts) == (["Imperialis Militia", "I - Dark Angels"], ())
    assert not draft.report.catalogue.info.community


@pytest.mark.parametrize("layout", [new_recruit, battlescribe])
def test_a_random_legion_list_reads_back(layout):
    data = load_data(shared_path("catalogues/hh3-2025-11.zip"))
    faction = data.faction_named("Iron Warriors").id
    start = new_list(data, "Siege", None, faction, {"Allegiance": ["Traitor"]})
    report = grown(random.Random(1), start, data, units=4)
    assert report.units and contents(report_of(layout(report), data)) == contents(report)


@pytest.mark.parametrize(
    "text",
    [
        "Salamanders 1k\nCenturion 80\n10 Tactical Marines 100\n\nAllies: Militia (Warrior Elite)\n"
        "Discipline Master Cadre 30\nInfantry Troop 90\nInfantry Troop 90",
        "Salamanders 1k\nPrimary Detachment\nCenturion\nTactical Squad\n"
        "Allied Detachment: Militia\n"
        "Provenance: Warrior Elite\nDiscipline Master Cadre\nInfantry Troop\nInfantry Troop",
        "XVIII - Salamanders - Fire - [390 Point(s)]\n# ++ Crusade Primary Detachment ++\n"
        "Centurion [80 Point(s)]\nTactical Squad [100 Point(s)]\n"
        "# ++ Allied Detachment and its Auxiliary ++\n## Army Configuration\n"
        "# ++ Allied Detachment ++\nDiscipline Master Cadre [30 Point(s)]\n"
        "Infantry Troop [90 Point(s)]\nInfantry Troop [90 Point(s)]",
        "Salamanders 1k\nCenturion\nTactical Squad\n\nMilitia allies:\n"
        "Discipline Master Cadre\nInfantry Troop\nInfantry Troop",
        "Salamanders 1k\nCenturion\nTactical Squad\n\nAllies\n"
        "Discipline Master Cadre\nInfantry Troop\nInfantry Troop",
    ],
    ids=["freehand", "with detachments", "New Recruit", "under a heading", "not named"],
)
def test_a_legions_militia_allies_are_read_onto_our_datasheets(text):
    data_sets().add(shared_path("catalogues/hh3-2025-11.zip"))
    draft = pasted(text)
    factions = [force.faction.strip() for force in draft.report.detachments]
    assert (factions, draft.doubts) == (["XVIII - Salamanders", "Imperialis Militia"], ())
    assert (draft.report.points, draft.report.verdict) == (390, "legal")
    assert len(draft.report.sources) == 2


def test_an_option_under_a_unit_that_is_not_known_is_part_of_the_doubt():
    draft = draft_of("Loyalist\nCommand Troop\nSappers - 45\nPrime Unit\nOne Apex Detachment")
    assert draft.report.verdict == "unchecked"


def test_a_legion_under_a_heading_is_arranged_as_allies_with_its_settings():
    data_sets().add(shared_path("catalogues/hh3-2025-11.zip"))
    draft = pasted("Loyalist Militia 1000pts\nCommand Troop\n\nAllied Ultramarines:\nChaplain")
    assert (draft.report.points, draft.report.verdict) == (150, "legal")


def test_a_title_below_a_greeting_gives_the_faction_and_the_limit():
    data_sets().add(shared_path("catalogues/hh3-2025-11.zip"))
    report = pasted("Hi Dave,\n\nDeath Guard - 100 points\nPraetor\n\nThanks,\nSam").report
    assert (report.points, report.limit, report.verdict) == (120, 100, "illegal")


def test_an_option_for_one_hand_leaves_the_other_as_it_was():
    data = load_data(shared_path("catalogues/hh3-2025-11.zip"))
    text = "Faction: Iron Warriors\nCenturion\nCataphractii Terminator Squad, 2 chainfists"
    report = report_of(text, data)
    _, points, held = contents(report)[0]
    assert (report.verdict, points) == ("legal", 170)
    assert {("Chainfist", 2), ("Power sword", 3), ("Volkite charger", 5)} <= {*held}


@pytest.mark.parametrize(
    "name", ["Warsmith in Artificer Armour", "Augur Command and Control Squad"]
)
def test_a_name_is_not_parted_into_two_units(name):
    data = load_data(shared_path("catalogues/hh3-2025-11.zip"))
    (unit,) = report_of(f"Faction: Iron Warriors\n{name}", data).units
    assert unit.name.casefold() == name.casefold()


def test_a_weapon_that_may_replace_either_of_two_is_asked_about():
    data = load_data(shared_path("catalogues/hh3-2025-11.zip"))
    text = "Faction: Iron Warriors\nMounted Centurion with plasma pistol"
    (doubt,) = draft_of(text, data).doubts
    assert "plasma pistol, Chainsword" in doubt.candidates
    assert report_of(doubt.answered(text, "plasma pistol, Chainsword"), data).verdict == "legal"


@pytest.mark.parametrize("layout", [new_recruit, battlescribe])
def test_a_chart_that_has_its_factions_name_is_not_taken_for_allies(layout):
    data_sets().add(zipped := shared_path("catalogues/hh3-2025-11.zip"))
    army = api.new_list(
        "Walk", None, {"Allegiance": ["Loyalist"]}, load_data(zipped), "Legio Titanicus"
    )
    army.add_unit("Warhound Titan")
    report, read = army.evaluate(), pasted(layout(army.evaluate())).report
    assert [force.key for force in read.forces] == [force.key for force in report.forces]
    assert (read.points, read.verdict) == (report.points, report.verdict)
