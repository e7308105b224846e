from datetime import timedelta

import pytest

from armybuilder.files.errors import WriteError
from armybuilder.storage.history import History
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
