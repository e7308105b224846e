import os

import pytest

from armybuilder.files.errors import WriteError
from armybuilder.storage.history import History
from armybuilder.storage.saving import (
    ChangedOnDisk,
    changed_on_disk,
    fingerprint,
    replace_file,
    save_list,
)
from tests.files.faults import fill_disk


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "a.army"
    path.write_bytes(b"opened")
    return path


OPENED = fingerprint(b"opened")


def kept(path):
    return [version.read() for version in History().versions(path)]


def test_a_save_keeps_what_it_replaces(path):
    saved = save_list(path, b"one", History(), OPENED)
    saved = save_list(path, b"two", History(), saved.fingerprint)
    assert saved[:2] == (fingerprint(path.read_bytes()), None)
    assert kept(path) == [b"two", b"one", b"opened"]


def test_another_programs_change_is_noticed_and_kept_even_if_overwritten(path):
    times = path.stat()
    path.write_bytes(b"theirs")
    os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))
    with pytest.raises(ChangedOnDisk):
        save_list(path, b"mine", History(), OPENED)
    assert path.read_bytes() == b"theirs"
    save_list(path, b"mine", History())
    assert kept(path) == [b"mine", b"theirs"]


def test_a_touched_or_deleted_file_is_no_conflict(path):
    os.utime(path, (1e9, 1e9))
    assert not changed_on_disk(path, OPENED)
    path.unlink()
    save_list(path, b"mine", History(), OPENED)
    assert path.read_bytes() == b"mine"


def test_a_full_disk_leaves_the_file_as_it_was(path, monkeypatch):
    fill_disk(monkeypatch, only_in=path.parent)
    with pytest.raises(WriteError, match="disk is full"):
        save_list(path, b"mine", History(), OPENED)
    assert [path.read_bytes()] == kept(path) == [b"opened"]


def test_a_list_can_be_saved_elsewhere_when_the_home_disk_is_full(path, home, monkeypatch):
    fill_disk(monkeypatch, only_in=home)
    saved = save_list(path, b"mine", History(), OPENED)
    assert path.read_bytes() == b"mine"
    assert saved.history_error.cause == "the disk is full"


@pytest.mark.parametrize("write", [replace_file, lambda *given: save_list(*given, History())])
def test_another_list_is_not_replaced_unless_it_can_be_kept(path, home, monkeypatch, write):
    fill_disk(monkeypatch, only_in=home)
    with pytest.raises(WriteError, match="could not be copied to the history"):
        write(path, b"mine")
    assert path.read_bytes() == b"opened"


@pytest.mark.parametrize(("old", "is_list"), [(b"%PDF-1.4", False), (b"%PDF- /EmbeddedFile", True)])
def test_a_printout_is_kept_only_if_it_carries_a_list(path, old, is_list):
    path.write_bytes(old)
    assert bool(replace_file(path, b"new")) == (old in kept(path)) == is_list
