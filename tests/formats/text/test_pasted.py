"""Whole lists as people paste them, through `check`."""

import json
from pathlib import Path

import pytest

from armybuilder.app.batch.checking import check_list
from armybuilder.app.data.game_data import data_sets, load_data
from armybuilder.app.opening import open_list
from armybuilder.files.errors import InputError
from tests.outside import SHARED, needs_shared, shared_path

OURS = Path(__file__).parents[2] / "cases" / "pasted"


def cases_in(folder):
    expected = json.loads((folder / "expected.json").read_text("utf-8"))
    return [pytest.param(folder / name, case, id=name) for name, case in expected.items()]


def others_cases():
    names = {path.name for path in OURS.iterdir()}
    return [case for case in cases_in(SHARED / "pasted") if case.id not in names] if SHARED else []


def real_exports():
    listed = cases_in(SHARED / "rosters") if SHARED else []
    return [case for case in listed if case.id.endswith(".txt")]


@pytest.mark.parametrize(("file", "expected"), [*cases_in(OURS), *others_cases()])
def test_a_paste_gives_its_verdict_and_points(file, expected):
    for name in expected.get("installed", ()):
        data_sets().add(shared_path(f"catalogues/{name}"))
    checked = check_list(file)
    assert checked.verdict in expected["verdict"] or checked.verdict == expected["verdict"]
    assert checked.points == expected.get("points", checked.points)
    said = " ".join(problem.message for problem in checked.problems)
    assert all(word in said for word in expected.get("mentions", ()))


def test_check_names_a_doubtful_line_and_its_candidates():
    checked = check_list(OURS / "typed-doubtful.txt")
    (problem,) = checked.problems
    assert (checked.verdict, problem.severity) == ("unchecked", "unchecked")
    assert problem.message.startswith('Line 6: "the big gun"')
    assert "Turret Mounted twin lascannon" in problem.message


@needs_shared
@pytest.mark.parametrize(("file", "expected"), real_exports())
def test_a_real_export_comes_to_its_total_or_gets_advice(file, expected):
    text = file.read_text("utf-8")
    if "++ " not in text or "FACTION KEYWORD" in text:
        with pytest.raises(InputError, match="export the list as text in its default"):
            open_list(file)
        return
    opened = open_list(file, load_data(shared_path(expected["data"])))
    assert (opened.report.points, opened.doubts) == (expected["costs"]["pts"], ())
    assert not [note for note in opened.notes if "comes to" in note]
