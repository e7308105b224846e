import json

import pytest
from filelock import FileLock

from armybuilder.files.errors import WriteError
from armybuilder.storage import tables
from armybuilder.storage.settings import Settings
from tests.files.faults import fill_disk


@pytest.fixture
def file(home):
    (home / "settings").mkdir()
    return home / "settings" / "settings.json"


def test_a_value_survives_a_restart_and_one_of_the_wrong_type_is_passed_over():
    Settings().set("zoom", 2)
    settings = Settings()
    assert (settings.get("zoom", 1), settings.get("zoom", 1.5)) == (2, 2)
    assert (settings.get("zoom", "fit"), settings.get("zoom", False)) == ("fit", False)
    assert settings.get("missing", [1]) == [1]


def test_what_a_newer_version_wrote_survives(file):
    file.write_text('{"version": 7, "more": 1, "values": {"new": [1]}}', "utf-16")
    Settings().set("theme", "dark")
    expected = {"version": 7, "more": 1, "values": {"new": [1], "theme": "dark"}}
    assert json.loads(file.read_bytes()) == expected


@pytest.mark.parametrize("data", [b"", b'{"values": {', b"[1]", b'{"values": 3}', b"\x00\x01\xff"])
def test_a_damaged_file_is_set_aside(file, data):
    file.write_bytes(data)
    settings = Settings()
    assert settings.get("theme", "light") == "light"
    settings.set("theme", "dark")
    assert Settings().get("theme", "light") == "dark"
    assert file.with_name("settings-damaged.json").read_bytes() == data


def test_a_change_that_could_not_be_written_holds_and_goes_out_later(monkeypatch):
    settings = Settings()
    with monkeypatch.context() as patch:
        fill_disk(patch)
        with pytest.raises(WriteError, match="disk is full"):
            settings.set("theme", "dark")
    assert settings.get("theme", "") == "dark"
    settings.set("paper", "a4")
    assert Settings().get("theme", "") == "dark"


def test_a_copy_that_hangs_does_not_hang_this_one(file, monkeypatch):
    monkeypatch.setattr(tables, "_PATIENCE_SECONDS", 0.01)
    with (
        FileLock(file.with_name(".settings.json.lock")),
        pytest.raises(WriteError, match="another copy"),
    ):
        Settings().set("theme", "dark")


def test_recent_files_of_two_copies_merge_last_used_first(tmp_path):
    one, other = Settings(), Settings()
    paths = [tmp_path / f"é{number}.army" for number in range(14)]
    for number, path in enumerate([*paths, paths[5]]):
        path.touch()
        (one if number % 2 else other).add_recent(path)
    paths[13].unlink()
    assert Settings().recent_files() == [paths[n] for n in (5, 12, 11, 10, 9, 8, 7, 6, 4, 3, 2)]
    one.clear_recent()
    assert Settings().recent_files() == []
