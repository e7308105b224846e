"""Lists typed freehand."""

import pytest

from armybuilder.app.data.game_data import data_sets
from armybuilder.app.incoming.pasting import draft_of as pasted
from armybuilder.files.errors import InputError
from armybuilder.formats.text.dialects import split
from armybuilder.outputs.text.styles import Style
from armybuilder.outputs.text.writing import write_text
from tests.app.toy_game import write_game
from tests.lists import draft_of, report_of

START = "Loyalist\nCommand Troop\n"


def lines_of(text):
    """The compact lines of the units after the Command Troop."""
    written = write_text(report_of(START + text), Style.COMPACT).splitlines()
    return [line for line in written if " - " in line and line != "Command Troop (5) - 70"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Infantry Troop w/ vox and flamer - 105", "Infantry Troop (20): flamer, vox - 105"),
        ("Infantry Troop + vox (100)", "Infantry Troop (20): vox - 100"),
        ("Infantry Troop\nvox\nflamer", "Infantry Troop (20): flamer, vox - 105"),
        ("Infantry Troop\n19x Militia Infantry\nFlamer", "Infantry Troop (20): flamer - 95"),
        ("Infantry Troup with bayonets", "Infantry Troop (20): bayonets - 110"),
        ("Infantry Troop with bayonets - 109", "Infantry Troop (20): bayonets - 109"),
        ("Infantry Troop, sgt with bolter, vox", "Infantry Troop (20): bolter, vox - 103"),
        ("| Infantry Troop | melta | 105 |", "Infantry Troop (20): meltagun - 105"),
        ("90 - Infantry Troop (no upgrades)", "Infantry Troop (20) - 90"),
        ("2x Infantry Troop with vox - 100 each", "2x Infantry Troop (20): vox - 200"),
        ("Infantry Troop x2", "2x Infantry Troop (20) - 180"),
        ("30 Levy with bayonets", "Levy Troop (30): bayonet - 140"),
        ("Levy Troop (50)", "Levy Troop (50) - 230"),
        ("Levy Troop, 25 men", "Levy Troop (25) - 105"),
        ("Levy Troop with a Warden", "Levy Troop (20): Levy Warden - 80"),
        ("Fire Support Troop, 4 teams with mortars", "Fire Support Troop (4): mortars - 105"),
        ("Fire support with 5 mortars", "Fire Support Troop (5): mortars - 130"),
        ("Fire Support Troop (4 teams, mortar)", "Fire Support Troop (4): mortars - 105"),
        ("3 Sentinels w/ multilasers", "Sentinel Patrol (3): multi-lasers - 140"),
        ("2 Lemen Russ, dozer", "2x Militia Leman Russ Tank: dozer blade - 270"),
        ("Russ with heavy flamer - 140", "Militia Leman Russ Tank: pintle heavy flamer - 140"),
        ("Levy Troop +10 men", "Levy Troop (30) - 130"),
        ("Levy Troop\n  +10 Levy", "Levy Troop (30) - 130"),
        ("Levy Troop, 10 extra Levy", "Levy Troop (30) - 130"),
        ("Levy Troop\t30\t130", "Levy Troop (30) - 130"),
        ("Infantry Troop | 2 | 180", "2x Infantry Troop (20) - 180"),
        ("Infantry Troop,2,180", "2x Infantry Troop (20) - 180"),
        ("Infantry Troop,2", "2x Infantry Troop (20) - 180"),
        ("Infantry Troop,180,2", "2x Infantry Troop (20) - 180"),
        ("Levy Troop\t30", "Levy Troop (30) - 130"),
        ("Infantry Troop;2;180", "2x Infantry Troop (20) - 180"),
        ("Infantry Troop, 2, 180", "2x Infantry Troop (20) - 180"),
        ('"Infantry Troop","2","vox, flamer","210",', "2x Infantry Troop (20): flamer, vox - 210"),
        ("Levy Troop,30,130\nTotal,,200", "Levy Troop (30) - 130"),
        ("Armour: Leman Russ", "Militia Leman Russ Tank - 130"),
        ("Armoured Support: Leman Russ 130", "Militia Leman Russ Tank - 130"),
        ("Troops: Infantry Troop, Infantry Troop", "2x Infantry Troop (20) - 180"),
        ("Infantry Troop\nx2", "2x Infantry Troop (20) - 180"),
        ("Mounted Force Commander", "Force Commander: mounted - 85"),
    ],
)
def test_a_unit_and_its_options_may_be_typed_loosely(typed, meant):
    assert lines_of(typed) == [meant]


def test_units_that_go_by_their_models_names_stay_apart():
    assert lines_of("20 Levy\n30 Levy") == ["Levy Troop (20) - 80", "Levy Troop (30) - 130"]


@pytest.mark.parametrize(
    "text", ["Infantry Troop with 2 voxes", "Infantry Troop\n2x Militia Infantry\nMilitia vox"]
)
def test_what_is_typed_illegally_is_not_read_as_something_legal(text):
    assert report_of(START + text).verdict == "illegal"


@pytest.mark.parametrize(
    ("typed", "candidate"),
    [
        ("Leman Russ with heavy flamer", "Pintle Mounted heavy flamer"),
        ("Fire Support Troop x4, lascannons", "Fire Support Troop (4 models)"),
        ("Infantry Squad\nInfantry Troop", "Infantry Troop"),
    ],
)
def test_answering_a_doubt_rewrites_its_words(typed, candidate):
    (doubt,) = draft_of(START + typed).doubts
    assert candidate in doubt.candidates
    assert report_of(doubt.answered(START + typed, candidate)).verdict == "legal"


@pytest.mark.parametrize(
    "first",
    [
        "Points: 100",
        "Limit - 100",
        "Max points 100",
        "100 point list",
        "Pts: 160/100",
        "Game size: 100 points (escalation)",
        "Gun line (100 pts)",
        "Hi, here is my 100 point list.",
    ],
)
def test_points_above_the_list_are_its_limit(first):
    report = report_of(f"{first}\n\n{START}Infantry Troop")
    assert (report.limit, report.verdict) == (100, "illegal")
    assert "100" not in report.roster.name


def test_a_legal_arrangement_is_found_and_told():
    draft = draft_of(
        "Loyalist\nHQ\nForce Commander\nHeavy Support\n2 Russ\nTroops\n4x Infantry Troop"
    )
    layout = [(force.name, len(force.units)) for force in draft.report.detachments]
    assert layout == [("Crusade Primary Detachment", 5), ("Armoured Support", 2)]
    assert draft.report.verdict == "legal"
    assert "Armoured Support (Militia Leman Russ Tank, " in draft.notes[0]


def test_two_prime_troops_are_put_in_different_detachments():
    prime = "Infantry Troop, Combat Veterans\n"
    report = report_of(f"Loyalist\nForce Commander\n{prime}{prime}")
    assert (report.verdict, len(report.detachments)) == ("legal", 2)


def test_with_no_legal_arrangement_the_check_says_what_is_lacking():
    report = report_of("Loyalist\nInfantry Troop\nLeman Russ")
    assert report.verdict == "illegal" and "unlock" in report.problems[0].message


def test_each_price_that_differs_is_reported():
    draft = draft_of(START + "Infantry Troop with vox - 95\nTotal 165")
    assert draft.differences == (
        "Line 3: the text has Infantry Troop at 95 points; it comes to 100.",
        "The text says 165 points; they come to 170.",
    )


def test_talk_is_listed_and_a_player_is_kept():
    draft = draft_of(f"Player: Sam Hill\n{START}\nWhat do you think?\nCheers,\nSam")
    assert (draft.passed_over, draft.report.roster.player) == ((5, 6, 7), "Sam Hill")
    assert len(draft.notes) == 4 and not draft.doubts


@pytest.mark.parametrize("joint", [" in a ", " + ", ", ", " and "])
def test_a_line_may_hold_several_units(joint):
    assert lines_of(f"Infantry Troop with vox{joint}Utility Hauler") == [
        "Infantry Troop (20): vox - 100",
        "Militia Utility Hauler - 55",
    ]


@pytest.mark.parametrize(
    "text",
    [
        f"{START}~~Infantry Troop~~",
        f"{START}Infantry Troop, [s]flamer[/s]",
        f"Raven Guard\nChaplain\nPredator\n\n{START}",
        f"Gun line\nTactical Squad\n\n{START}",
        f"{START}Infantry Troop\nThe sergeant is armed with a bolter",
        f"{START}Ogryns!",
        f"{START}\nAllied Ultramarines:\nChaplain",
        f"{START}\nRaven Guard\nChaplain",
        f"{START}\nChaplain\nDespoiler Squad",
        f"{START}\nChaplain\nPredator",
        f"{START}Armour: the usual",
        f"Gun line\nCenturion 80\nPredator 100\n\n{START}",
    ],
)
def test_what_may_or_may_not_be_in_the_army_is_a_doubt(text):
    draft = draft_of(text)
    assert draft.doubts
    assert (draft.report.verdict, draft.report.limit) == ("unchecked", None)


@pytest.mark.parametrize(
    "text",
    [
        f"{START}\nFerrymen",
        f"{START}\nferrymen!",
        f"{START}\nCheers,\nDave\n\nFerrymen",
        f"{START}Total: 70\n\nFerrymen",
        f"Gun line\nFerrymen\n\n{START}",
    ],
)
def test_a_bare_name_of_any_installed_unit_is_a_doubt(text, tmp_path):
    game = write_game(tmp_path / "toy")
    faction = game / "river.cat"
    faction.write_text(faction.read_text().replace("Wardens", "Ferrymen"))
    data_sets().add(game)
    draft = pasted(text)
    assert (len(draft.doubts), draft.report.verdict) == (1, "unchecked")


@pytest.mark.parametrize("end", ["Cheers, Dave", "Dave", "Thanks\nDave", "Wardens?"])
def test_a_sign_off_is_no_unit_of_installed_data(end, tmp_path):
    data_sets().add(write_game(tmp_path / "toy"))
    assert pasted(f"{START}\n{end}").report.verdict == "legal"


@pytest.mark.parametrize("row", ["The men sang. " * 30, "It rained hard", "dolor sit amet, " * 4])
def test_prose_is_refused_before_any_data_is_asked_for(row):
    with pytest.raises(InputError, match="too little of it"):
        split(f"{row}\n" * 160)


def test_a_title_gives_its_limit_once_and_keeps_its_words():
    report = report_of(f"Gun line, 750 points, take two\nthe event is 1000pts\n\n{START}")
    assert (report.roster.name, report.limit) == ("Gun line, take two", 750)


def test_a_faction_line_may_give_its_settings():
    report = report_of("Faction: Militia (Traitor, Warrior Elite)\nCommand Troop")
    assert [each.chosen for each in report.settings[:2]] == [("Traitor",), ("Warrior Elite",)]


def test_a_doubt_names_its_best_candidates_and_counts_the_rest():
    (doubt,) = draft_of(f"{START}Leman Russ with the big gun").doubts
    assert all(f'"{candidate}"' in str(doubt) for candidate in doubt.candidates[:3])
    assert str(doubt).endswith(f" or one of {len(doubt.candidates) - 3} more?")
