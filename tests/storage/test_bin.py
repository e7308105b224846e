import errno
from pathlib import Path

import pytest

from armybuilder.files.errors import InputError, WriteError
from armybuilder.storage.bin import Bin
from tests.files.faults import failing, fill_disk


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "Event" / "Levy.army"
    path.parent.mkdir()
    path.write_bytes(b"list")
    return path


def test_a_deleted_list_comes_back_where_it_was(path):
    item = Bin().put(path, "The Levy")
    assert not path.exists()
    assert Bin().items() == [item]
    assert (item.title, item.original) == ("The Levy", path)
    assert Bin().restore(item) == path
    assert (path.read_bytes(), Bin().items()) == (b"list", [])


def test_restoring_overwrites_nothing(path):
    item = Bin().put(path)
    path.write_bytes(b"newer")
    restored = Bin().restore(item)
    assert restored.name == "Levy (2).army"
    assert (path.read_bytes(), restored.read_bytes()) == (b"newer", b"list")


def test_a_list_whose_folder_is_gone_returns_to_the_library(path, home):
    item = Bin().put(path)
    path.parent.rmdir()
    assert Bin().restore(item) == home / "lists" / "Levy.army"


def test_a_list_is_not_deleted_unless_its_copy_is_safe(path, monkeypatch):
    fill_disk(monkeypatch)
    with pytest.raises(WriteError):
        Bin().put(path)
    assert (path.read_bytes(), Bin().items()) == (b"list", [])


def test_a_list_that_cannot_be_deleted_is_not_shown_in_the_bin(path, monkeypatch):
    unlink = Path.unlink
    refuse = failing(errno.EACCES)
    monkeypatch.setattr(
        Path, "unlink", lambda self, **_: (refuse if self == path else unlink)(self)
    )
    with pytest.raises(WriteError, match="read-only"):
        Bin().put(path)
    assert Bin().items() == []


def test_a_failed_restore_leaves_the_list_in_the_bin(path, monkeypatch):
    item = Bin().put(path)
    fill_disk(monkeypatch)
    with pytest.raises(WriteError):
        Bin().restore(item)
    assert Bin().items() == [item]


def test_a_purged_list_is_gone(path):
    item = Bin().put(path)
    Bin().purge(item)
    with pytest.raises(InputError, match="no longer in the bin"):
        Bin().restore(item)
