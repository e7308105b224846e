import re
from pathlib import Path

import pytest

from armybuilder import api
from tests.lists import case_text

MANUAL = (Path(__file__).parents[1] / "docs" / "python-api.md").read_text(encoding="utf-8")


def test_the_manuals_example_prints_what_it_says(tmp_path, monkeypatch, capsys):
    code, printed = re.findall(r"(?s)```\w+\n(.*?)```", MANUAL)
    monkeypatch.chdir(tmp_path)
    exec(code, {})
    assert capsys.readouterr().out == printed
    assert (tmp_path / "gun-line.pdf").read_bytes().startswith(b"%PDF")


def test_a_list_that_was_read_can_be_edited():
    army = api.read_text(case_text("fire-support-autocannons"), api.load_data())
    army.remove(army.evaluate().detachments[-1].id)
    assert army.evaluate().points == 160
    assert "Tactical Support" not in army.as_text()


def test_an_unknown_name_gets_the_nearest():
    with pytest.raises(api.InputError, match='did you mean "Levy Troop"'):
        api.new_list("A").add_unit("Levi Troop")


def test_an_unknown_layout_is_an_input_error(tmp_path):
    with pytest.raises(api.InputError, match='"poster" is not a layout'):
        api.new_list("A").export(tmp_path / "a.pdf", layout="poster", paper="A4")


def test_an_event_checks_files_and_holds_a_list(tmp_path):
    folder = Path(__file__).parent / "cases" / "events"
    event = api.read_event(folder / "event.toml")
    three, four = files = folder / "three-tanks.txt", folder / "four-tanks.txt"
    assert (event.name, event.points, event.mistakes) == ("Winter muster", 1500, ())
    assert [result.verdict for result in event.check(*files)] == ["legal", "illegal"]
    army = api.read_list(four)
    mark = army.fingerprint
    army.set_event(event)
    assert [problem.source for problem in army.evaluate().problems] == ["event"]
    other = api.read_list(three)
    assert str(api.diff(army, other)).endswith("Tank removed")
    army.set_event(None)
    assert (army.evaluate().verdict, army.fingerprint) == ("legal", mark)
    api.export_lists([army, other], tmp_path / "both.pdf")
    assert (tmp_path / "both.pdf").read_bytes().startswith(b"%PDF")
