"""The worked lists, through `check --json`."""

import json

import pytest

from tests.lists import CASES, EXPECTED, case_path


def test_every_case_has_its_expectation():
    assert sorted(EXPECTED) == CASES


@pytest.mark.parametrize("case", CASES)
def test_a_case_gives_its_points_verdict_words_and_stats(case, run):
    expected = EXPECTED[case]
    code, out, _ = run("check", case_path(case), "--json")
    (result,) = json.loads(out)
    assert result["points"] == result["costs"]["Points"] == expected["points"]
    assert (code, result["verdict"]) == ((0, "legal") if expected["legal"] else (1, "illegal"))
    errors = [p["message"].casefold() for p in result["problems"] if p["severity"] == "error"]
    assert len(errors) == (0 if expected["legal"] else 1)
    assert all(word.casefold() in errors[0] for word in expected["mentions"])
    for stat in expected.get("stats", []):
        units = [unit for unit in result["units"] if unit["name"] == stat["unit"]]
        models = [m for unit in units for m in unit["models"] if m["name"] == stat["model"]]
        assert {model["stats"][stat["stat"]] for model in models} == {stat["value"]}
