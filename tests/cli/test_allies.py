"""The worked lists with allies, through `check --json`."""

import json
from pathlib import Path

import pytest

from tests.outside import shared_path
from tests.sources.linking.legions import write_legions

FOLDER = Path(__file__).parents[1] / "cases" / "allies"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))
CASES = sorted(path.name for path in FOLDER.glob("*.txt"))


def checked(run, *options):
    results = json.loads(run("check", *(FOLDER / case for case in CASES), "--json", *options).out)
    return dict(zip(CASES, results, strict=True))


@pytest.mark.parametrize("how", ["installed", "given"])
def test_every_case_gives_its_verdict_points_words_and_stats(run, how):
    (name,) = {name for expected in EXPECTED.values() for name in expected["installed"]}
    data = shared_path(f"catalogues/{name}")
    assert sorted(EXPECTED) == CASES and (how == "given" or run("data", "add", data).code == 0)
    for case, result in checked(run, *(["--data", data] if how == "given" else [])).items():
        expected = EXPECTED[case]
        found = (case, result["verdict"], result["points"])
        assert found == (case, expected["verdict"], expected["points"])
        said = " ".join(problem["message"] for problem in result["problems"])
        assert all(word in said for word in expected.get("mentions", ())), case
        for stat in expected.get("stats", ()):
            units = [unit for unit in result["units"] if unit["name"] == stat["unit"]]
            models = [m for unit in units for m in unit["models"] if m["name"] == stat["model"]]
            assert {model["stats"][stat["stat"]] for model in models} == {stat["value"]}


@pytest.mark.parametrize("name", ["hh3-2026-07.zip", "hh3-2026-08-json.zip"])
def test_none_is_legal_on_a_set_that_lacks_the_legions_library(run, name):
    results = checked(run, "--data", shared_path(f"catalogues/{name}"))
    assert {result["verdict"] for result in results.values()} <= {"unchecked", "illegal"}


def test_none_is_legal_without_data(run):
    assert "legal" not in {result["verdict"] for result in checked(run).values()}


def test_a_rule_is_ours_first_and_then_from_the_installed_data(run, tmp_path):
    assert run("rule", "Marsh Fury").code == 2
    run("data", "add", data := write_legions(tmp_path))
    assert "They are cross" in run("rule", "Marsh Fury").out
    assert run("rule", "Pinned", "--data", data).out == run("rule", "Pinned").out
    assert "In their words" not in run("rule", "Pinned").out
