"""Lists that once had a false verdict, through `check --json`."""

import json
from pathlib import Path

import pytest

from tests.lists import EXPECTED as MILITIA
from tests.lists import case_path
from tests.outside import shared_path
from tests.sources.community.invented import catalogue, link, write_set

FOLDER = Path(__file__).parents[1] / "cases" / "faults"
EXPECTED = json.loads((FOLDER / "expected.json").read_text())
HERESY_SETS = ["hh3-2025-11.zip", "hh3-2026-07.zip", "hh3-2026-08-json.zip"]


def test_every_case_has_its_expectation():
    assert {path.name for path in FOLDER.iterdir()} == {*EXPECTED, "expected.json"}


@pytest.mark.parametrize("case", EXPECTED)
def test_a_case_gives_its_verdict_and_points(case, run):
    expected = EXPECTED[case]
    for name in expected.get("installed", ()):
        assert run("data", "add", shared_path(f"catalogues/{name}")).code == 0
    data = ["--data", shared_path(f"catalogues/{expected['data']}")] if "data" in expected else []
    code, out, _ = run("check", FOLDER / case, "--json", *data)
    (result,) = json.loads(out)
    assert result["verdict"] == expected["verdict"], expected["why"]
    assert result["points"] == expected.get("points", result["points"])
    assert code == (0 if expected["verdict"] == "legal" else 1)


@pytest.mark.parametrize("name", HERESY_SETS)
def test_every_bad_militia_list_is_illegal_on_the_community_data_too(name, run):
    bad = [case_path(case) for case, expected in MILITIA.items() if not expected["legal"]]
    _, out, _ = run("check", *bad, "--json", "--data", shared_path(f"catalogues/{name}"))
    assert [result["verdict"] for result in json.loads(out)] == ["illegal"] * len(bad)


def test_installing_a_set_says_what_it_lacks(tmp_path, run):
    write_set(tmp_path, [catalogue(catalogueLinks=[link("to", "armoury")])])
    assert (
        'It lacks "Armoury", so units, options and rules of Rangers'
        in run("data", "add", tmp_path).out
    )
