import csv

import pytest

from armybuilder.app.batch import checking
from armybuilder.app.batch.checking import check_lists
from armybuilder.app.batch.table import checks_as_csv
from armybuilder.app.data.game_data import load_data
from tests.formats.battlescribe.rosters import as_json, roster
from tests.formats.invented import write_skirmish
from tests.lists import case_path, case_text
from tests.outside import shared_path


@pytest.fixture
def entries(tmp_path):
    (tmp_path / "late").mkdir()
    legal = case_text("fire-support-autocannons")
    (tmp_path / "a.txt").write_text(legal.replace("Autocannon section", "=SUM(A1)"))
    (tmp_path / "b.army").write_bytes(b"\x00\x01\x02")
    (tmp_path / "late" / "c.TXT").write_text(case_text("bad-two-voxes"))
    (tmp_path / "d.pdf").write_bytes(b"%PDF-1.4")
    (tmp_path / "._a.txt").write_bytes(b"")
    return tmp_path


def test_one_broken_file_does_not_stop_the_rest(entries):
    steps = []
    results = list(check_lists([entries], progress=lambda *step: steps.append(step)))
    assert [result.verdict for result in results] == ["legal", *["unreadable"] * 2, "illegal"]
    assert "the PDF is damaged" in results[2].problems[0].message
    assert steps == [(1, 4), (2, 4), (3, 4), (4, 4)]


def test_nor_does_a_fault_in_the_program(entries, monkeypatch, home):
    monkeypatch.setattr(checking, "open_list", lambda *_: 1 / 0)
    assert [result.verdict for result in check_lists([entries])] == ["unreadable"] * 4
    assert list((home / "logs").iterdir())


def test_a_shared_limit_replaces_each_lists_own(entries):
    first = next(check_lists([entries], limit=250))
    assert (first.limit, first.verdict) == (250, "illegal")


def test_a_folder_without_lists_is_not_passed_as_legal(tmp_path):
    (result,) = check_lists([tmp_path])
    assert "holds no lists" in result.problems[0].message


def test_a_list_that_loses_units_on_other_data_is_not_passed_as_legal():
    older = load_data(shared_path("catalogues/hh3-2025-11.zip"))
    (result,) = check_lists([case_path("borrowed-cohorts-vagus")], older)
    assert result.verdict == "unchecked"
    assert "Cohorts Vagus" in result.problems[0].message


def test_csv_holds_no_formulas(entries):
    rows = list(csv.DictReader(checks_as_csv(check_lists([entries])).splitlines()))
    assert (rows[0]["name"], rows[0]["points"], len(rows)) == ("'=SUM(A1)", "280", 4)


def test_a_roster_without_numbers_is_never_judged_on_a_guess(tmp_path):
    (tmp_path / "data").mkdir()
    game = load_data(write_skirmish(tmp_path / "data"))
    too_many = [{"name": "Reeve", "entryId": "reeve"}] * 30
    (file := tmp_path / "bare.json").write_bytes(as_json(roster(*too_many)))
    (result,) = check_lists([file], game, limit=1)
    assert (result.report.verdict, result.verdict) == ("illegal", "unchecked")
    assert {problem.severity for problem in result.problems} == {"unchecked"}
