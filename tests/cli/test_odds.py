import json

import pytest

from armybuilder.cli.commands import run
from tests.lists import case_path

TROOP = "Fire Support Troop"


@pytest.fixture
def odds(capsys):
    def as_json(*arguments):
        assert run(["odds", *arguments, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return as_json


def option(found, name):
    return next(each for each in found["choices"][0]["options"] if each["name"] == name)


def test_text_ranks_the_options_and_states_the_assumption(capsys):
    assert run(["odds", TROOP]) == 0
    text = capsys.readouterr().out
    assert '3 under a 3" marker' in text
    line = next(line for line in text.splitlines() if "Autocannon" in line)
    assert line.split()[2:] == ["110", "1.75", "1.59", "10%"]
    assert text.index("Autocannon") < text.index("Lascannon")


def test_json_has_the_documented_keys(odds):
    found = odds(TROOP)
    assert " ".join(found) == "unit target range measure models_covered as_armed choices"
    lascannon = option(found, "Lascannon")
    assert " ".join(lascannon) == (
        "name count taken unavailable points total per_100_points expected distributions "
        "statuses cannot_fire not_modelled"
    )
    assert (lascannon["count"], lascannon["points"], lascannon["per_100_points"]) == (3, 125, 1)
    assert lascannon["distributions"]["hits"] == [0.125, 0.375, 0.375, 0.125]
    assert lascannon["statuses"]["Routed"] == pytest.approx(625 / 20736)


def test_a_unit_is_taken_from_a_list(odds):
    path = str(case_path("fire-support-autocannons"))
    found = odds(TROOP, "--list", path, "--target", "terminators", "--range", "18")
    assert found["as_armed"]["points"] == 120
    assert found["as_armed"]["expected"]["unsaved"] == 7 / 8
    assert option(found, "Autocannon")["taken"]


@pytest.mark.parametrize(
    ("arguments", "weapon", "stage", "expected"),
    [
        (["--models", "10"], "Lascannon", "hits", 5),
        (["--moved"], "Heavy bolter", "hits", 4.5),
        (["--cover", "5"], "Lascannon", "unsaved", 5 / 6),
        (["--unseen", "--range", "60"], "Mortar", "hits", 5),
        (["--template", "2"], "Heavy flamer", "hits", 6),
        (["--marker", "6"], "Mortar", "hits", 12),
        (["--target", "Rhino", "--facing", "rear"], "Heavy bolter", "wounds", 1),
        (["--target", "T=9, W=3"], "Lascannon", "wounds", 0.75),
    ],
)
def test_each_option_reaches_the_calculator(odds, arguments, weapon, stage, expected):
    assert option(odds(TROOP, *arguments), weapon)["expected"][stage] == pytest.approx(expected)


def test_what_is_left_out_is_named(odds):
    found = odds(TROOP, "--range", "40", "--target", "Triaros Armoured Conveyor")
    assert option(found, "Heavy bolter")["cannot_fire"] == {"Heavy bolter": 'out of range (36")'}
    assert "Searchlight" in option(found, "Lascannon")["not_modelled"]


def test_one_choice_can_be_asked_for(odds):
    found = odds("Militia Leman Russ Tank", "--choice", "pintle")
    assert [choice["name"] for choice in found["choices"]] == ["Militia Leman Russ: Pintle weapon"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["Fire Suport Troop"], 'closest is "Fire Support Troop"'),
        ([TROOP, "--target", "termintors"], 'closest is "terminators"'),
        ([TROOP, "--target", "xyz"], "Preset targets: legionaries"),
        ([TROOP, "--target", "T=many"], "not a plain number"),
        ([TROOP, "--models", "11"], "cannot have 11 models"),
        ([TROOP, "--choice", "sponson"], "It has: Fire Team: Heavy weapon"),
        ([TROOP, "--list", "missing.army"], "missing.army: there is no such file"),
        (["Rhino", "--list", str(case_path("fire-support-autocannons"))], 'no unit "Rhino"'),
        (["Ruinstorm Daemon Brutes"], "no ranged weapon"),
    ],
)
def test_bad_input_gets_a_sentence(capsys, arguments, message):
    assert run(["odds", *arguments]) == 2
    printed = capsys.readouterr()
    assert message in printed.err
    assert not printed.out


def test_melee_compares_melee_options_and_names_the_others(odds):
    found = odds("Force Commander", "--melee", "--choice", "sabre")
    assert option(found, "Power fist")["total"] == 1.25
    assert "Bolt pistol" in found["choices"][0]["other_options"]
    assert (
        "Power fist" in odds("Force Commander", "--choice", "sabre")["choices"][0]["other_options"]
    )
    fought = found["round"]
    assert fought["unit"]["wins"] + fought["target"]["wins"] + fought["tie"] == pytest.approx(1)


def test_a_charge_gives_impact_and_its_chance_unless_it_is_disordered(odds):
    def wounds(*flags):
        return odds("Cavalry Troop", *flags)["as_armed"]["expected"]["wounds"]

    assert wounds("--charge") > wounds("--melee") == wounds("--disordered")
    assert wounds("--charge", "--status", "stunned") == wounds("--melee")
    assert wounds("--melee", "--engaged", "1") < wounds("--melee") / 3
    assert odds("Ogryn Brute Troop", "--charge", "--range", "6")["charge"] == {"6": 0.75}


def test_a_whole_army_or_one_unit_meets_another_list(odds, capsys):
    mine, theirs = (
        str(case_path(n)) for n in ("fire-support-autocannons", "army-1000-cult-rising")
    )
    whole, one = odds("--list", mine, "--against", theirs), odds(TROOP, "--against", theirs)
    assert len(whole["mine"]) == len(one["mine"]) == len(one["theirs"][0]["attacks"]) / 2
    assert one["theirs"][0]["answered"] and one["theirs"][0]["target"] == TROOP
    assert run(["odds", "--list", mine, "--against", theirs]) == 0
    assert "No good answer. At best" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([TROOP, "--melee", "--cover", "4"], "--cover has no effect in melee"),
        ([TROOP, "--engaged", "2"], "--engaged has no effect in shooting"),
        ([TROOP, "--against", "x.army", "--target", "levy"], "--target has no effect"),
        ([TROOP, "--status", "Sleepy"], "use Routed, Pinned"),
        (["--against", "x.army"], "name a unit"),
    ],
)
def test_options_that_make_no_sense_together_are_refused(capsys, arguments, message):
    assert run(["odds", *arguments]) == 2
    assert message in capsys.readouterr().err
