from datetime import timedelta

import pytest

from armybuilder.files.errors import WriteError
from armybuilder.storage.history import History
from armybuilder.storage.saving import save_list
from tests.files.faults import fill_disk


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a.army"


def kept(history, path):
    return [version.read() for version in history.versions(path)]


def test_versions_come_newest_first_without_repeats(clock, path):
    history = History(clock)
    for data in (b"one", b"two", b"two", b"one"):
        history.keep(path, data)
    assert kept(history, path) == [b"one", b"two", b"one"]
    assert history.versions(path)[0].when == clock()


def test_lists_of_one_name_in_two_folders_do_not_share_a_history(path):
    History().keep(path, b"one")
    assert History().versions(path.parent / "other" / path.name) == []


def test_a_clock_set_back_does_not_reorder_versions(clock, path):
    history = History(clock)
    history.keep(path, b"one")
    clock.advance(days=-400)
    history.keep(path, b"two")
    assert kept(history, path) == [b"two", b"one"]


def test_versions_thin_out_with_age(clock, path):
    history = History(clock)
    for pause, count in (({"days": 6}, 80), ({"hours": 8}, 60), ({"minutes": 10}, 40)):
        for _ in range(count):
            clock.advance(**pause)
            history.keep(path, clock().isoformat().encode())
    ages = [clock() - version.when for version in history.versions(path)]
    assert ages[:10] == [timedelta(minutes=10 * step) for step in range(10)]
    assert sum(timedelta(hours=2) <= age < timedelta(hours=6) for age in ages) == 4
    assert sum(timedelta(days=2) <= age < timedelta(days=12) for age in ages) == 10
    assert sum(timedelta(days=100) <= age < timedelta(days=240) for age in ages) in (19, 20, 21)
    assert 4 <= sum(age > timedelta(days=365) for age in ages) <= 6


def test_nothing_is_thinned_unless_the_new_version_was_written(clock, path, monkeypatch):
    history = History(clock)
    for step in range(15):
        clock.advance(minutes=1)
        history.keep(path, b"%d" % step)
    clock.advance(days=9)
    fill_disk(monkeypatch)
    with pytest.raises(WriteError):
        history.keep(path, b"new")
    assert len(history.versions(path)) == 15


def save(path, *versions):
    expected = None
    for data in versions:
        expected = save_list(path, data, History(), expected).fingerprint
    return expected


def test_a_history_follows_a_list_that_is_moved_outside_the_app(path):
    save(path, b"one", b"two")
    moved = path.rename(path.with_name("moved.army"))
    assert kept(History(), moved) == [b"two", b"one"]
    save(moved, b"three")
    assert kept(History(), moved.rename(path)) == [b"three", b"two", b"one"]


def test_a_new_list_under_an_old_name_starts_afresh(path):
    save(path, b"one", b"two")
    moved = path.rename(path.with_name("moved.army"))
    save(path, b"another")
    assert (kept(History(), path), kept(History(), moved)) == ([b"another"], [b"two", b"one"])


def test_lists_that_swap_names_swap_histories(path):
    other = path.with_name("b.army")
    save(path, b"a1", b"a2")
    save(other, b"b1", b"b2")
    path.write_bytes(b"b2")
    other.write_bytes(b"a2")
    save(path, b"b3")
    save(other, b"a3")
    assert kept(History(), path) == [b"b3", b"b2", b"b1"]
    assert kept(History(), other) == [b"a3", b"a2", b"a1"]


def test_a_copy_shares_the_past_but_not_the_future(path):
    save(path, b"one", b"two")
    (copy := path.with_name("copy.army")).write_bytes(b"two")
    save(path, b"three")
    save(copy, b"other")
    assert kept(History(), copy) == [b"other", b"two", b"one"]
    assert kept(History(), path) == [b"three", b"two", b"one"]


def test_an_open_list_whose_file_was_deleted_goes_on_with_its_history(path):
    expected = save(path, b"one")
    path.unlink()
    save_list(path, b"two", History(), expected)
    assert kept(History(), path) == [b"two", b"one"]
