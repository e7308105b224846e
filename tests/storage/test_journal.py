import errno
import os
import shutil
from contextlib import closing

import pytest

from armybuilder.files.errors import WriteError
from armybuilder.storage.journal import Journal
from tests.files.faults import failing, fill_disk


@pytest.fixture
def journal(clock):
    with closing(Journal(clock)) as journal:
        yield journal


def next_start():
    with closing(Journal()) as journal:
        return journal.claim_orphans()


def test_the_last_edit_of_each_list_is_offered_newest_first(journal, clock, tmp_path):
    journal.record("a/../a", b"one", tmp_path / "é.army", "Line\nbreak")
    journal.record("a/../a", b"two\n\xff", tmp_path / "é.army", "Line\nbreak")
    clock.advance(minutes=1)
    journal.record("b", b"three")
    journal.close()
    assert [(entry.title, entry.original, entry.data) for entry in next_start()] == [
        ("", None, b"three"),
        ("Line\nbreak", tmp_path / "é.army", b"two\n\xff"),
    ]


def test_a_clean_exit_leaves_nothing(journal, home):
    journal.record("a", b"one")
    journal.discard("a")
    journal.discard("never recorded")
    journal.close()
    assert list((home / "recovery").iterdir()) == []


def test_a_list_is_offered_at_every_start_until_the_player_decides(journal, clock, home):
    journal.record("a", b"one")
    journal.close()
    assert [(entry.data, entry.when) for entry in next_start()] == [(b"one", clock())]
    with closing(Journal()) as third:
        (entry,) = third.claim_orphans()
        assert third.claim_orphans() == next_start() == []
        third.discard(entry.key)
    assert list((home / "recovery").iterdir()) == []


def test_a_restored_list_can_go_on_under_its_key(journal):
    journal.record("a", b"one")
    journal.close()
    with closing(Journal()) as second:
        (entry,) = second.claim_orphans()
        second.record(entry.key, b"two")
        second.record("a", b"another list")
    assert {entry.data for entry in next_start()} == {b"two", b"another list"}


def test_a_failed_record_is_reported_and_the_edit_before_it_survives(journal, monkeypatch):
    journal.record("a", b"one")
    fill_disk(monkeypatch)
    with pytest.raises(WriteError, match="disk is full"):
        journal.record("a", b"two")
    journal.close()
    assert [entry.data for entry in next_start()] == [b"one"]


def test_a_list_that_cannot_be_moved_is_still_offered(journal, monkeypatch):
    journal.record("a", b"one")
    journal.close()
    monkeypatch.setattr(os, "rename", failing(errno.ENOSPC))
    assert [entry.data for entry in next_start() + next_start()] == [b"one", b"one"]


def test_recording_goes_on_after_its_folder_is_deleted(journal, home):
    journal.record("a", b"one")
    shutil.rmtree(next(path for path in (home / "recovery").iterdir() if path.is_dir()))
    journal.record("a", b"two")
    journal.close()
    assert [entry.data for entry in next_start()] == [b"two"]


@pytest.mark.parametrize("length", [0, 9, -3, -1])
def test_a_damaged_entry_is_told_of_once_and_kept(journal, home, length):
    journal.record("a", b"one")
    journal.close()
    whole = next(home.rglob("*.kept"))
    cut = whole.read_bytes()[:length]
    whole.with_name("cut.kept").write_bytes(cut)
    with closing(Journal()) as second:
        assert [entry.data for entry in second.claim_orphans()] == [b"one"]
        (kept,) = home.rglob("damaged-*")
        assert kept.read_bytes() == cut
        assert [str(kept) in told for told in second.unreadable] == [True]
        second.claim_orphans()
        assert second.unreadable == []


def test_an_entry_from_a_newer_version_is_told_of_and_left_for_it(journal, home):
    newer = home / "recovery" / "1-a" / "a.kept"
    newer.parent.mkdir(parents=True)
    newer.write_bytes(b'{"version": 2}\nlist')
    assert journal.claim_orphans() == []
    assert "a newer Army Builder" in journal.unreadable[0]
    assert newer.exists()
