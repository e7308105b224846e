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
