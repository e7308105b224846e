import errno
import os
import stat
import sys
from pathlib import Path

import pytest

from armybuilder.files import writing
from armybuilder.files.errors import WriteError
from armybuilder.files.writing import make_folder, remove_abandoned, write_atomic
from tests.files.faults import failing

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "Légion list.army"
    path.write_bytes(b"old")
    return path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_write_replaces_the_file_and_leaves_nothing_else(old):
    write_atomic(old, b"new\r\n")
    assert contents(old.parent) == {old.name: b"new\r\n"}


def break_step(monkeypatch, step, fail):
    open_path = Path.open

    class BrokenFile:
        def __init__(self, path, mode):
            self.file = open_path(path, mode)

        def __enter__(self):
            return self

        def __exit__(self, *_):
            self.file.close()
            if step == "close":
                fail()

        def __getattr__(self, name):
            if name == step:
                self.file.write(b"half")
                return fail
            return getattr(self.file, name)

    if step in ("fsync", "replace"):
        monkeypatch.setattr(os, step, fail)
    else:
        monkeypatch.setattr(Path, "open", fail if step == "open" else lambda *a: BrokenFile(*a))


STEPS = ["open", "write", "flush", "fsync", "close", "replace"]


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize(
    ("code", "words"),
    [(errno.ENOSPC, "disk is full"), (errno.EACCES, "read-only"), (errno.EIO, "fault")],
)
def test_a_failure_at_any_step_leaves_the_old_file_whole(old, monkeypatch, step, code, words):
    with monkeypatch.context() as patch:
        break_step(patch, step, failing(code))
        with pytest.raises(WriteError, match=words) as caught:
            write_atomic(old, b"new")
    assert str(old) in str(caught.value)
    assert contents(old.parent) == {old.name: b"old"}


@pytest.mark.parametrize("step", STEPS)
def test_an_interruption_at_any_step_leaves_the_old_file_whole(old, monkeypatch, step):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        break_step(patch, step, interrupt)
        with pytest.raises(KeyboardInterrupt):
            write_atomic(old, b"new")
    assert contents(old.parent) == {old.name: b"old"}


@posix_only
def test_the_data_is_synced_before_the_rename_and_the_folder_after(old, monkeypatch):
    synced = []

    def note(descriptor):
        is_folder = stat.S_ISDIR(os.fstat(descriptor).st_mode)
        synced.append((is_folder, old.read_bytes()))
        if is_folder:
            failing(errno.EINVAL)()

    monkeypatch.setattr(os, "fsync", note)
    write_atomic(old, b"new")
    assert synced == [(False, b"old"), (True, b"new")]


@pytest.mark.parametrize(("refusals", "result"), [(2, b"new"), (99, b"old")])
def test_a_file_held_open_on_windows_is_waited_for(old, monkeypatch, refusals, result):
    replace, left = os.replace, list(range(refusals))

    def busy(source, target):
        if left:
            left.pop()
            error = PermissionError(errno.EACCES, "busy")
            error.winerror = 32
            raise error
        replace(source, target)

    monkeypatch.setattr(os, "replace", busy)
    monkeypatch.setattr(writing, "_RETRY_PAUSES", (0, 0, 0))
    if result == b"old":
        with pytest.raises(WriteError, match="another program has it open"):
            write_atomic(old, b"new")
    else:
        write_atomic(old, b"new")
    assert contents(old.parent) == {old.name: result}


@posix_only
def test_permissions_and_links_are_kept(old):
    old.chmod(0o640)
    link = old.with_name("link.army")
    link.symlink_to(old)
    write_atomic(link, b"new")
    assert link.is_symlink()
    assert (old.read_bytes(), stat.S_IMODE(old.stat().st_mode)) == (b"new", 0o640)


@posix_only
def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(WriteError, match="not an ordinary file"):
        write_atomic(tmp_path / "pipe", b"new")


def test_a_read_only_file_is_refused(old):
    old.chmod(0o444)
    with pytest.raises(WriteError, match="the file is read-only"):
        write_atomic(old, b"new")
    assert contents(old.parent) == {old.name: b"old"}


def test_a_wrong_place_is_explained(old):
    with pytest.raises(WriteError, match="the folder does not exist"):
        write_atomic(old.parent / "missing" / "a.army", b"new")
    with pytest.raises(WriteError, match="a folder has that name"):
        write_atomic(old.parent, b"new")
    with pytest.raises(WriteError, match="a file stands where a folder is needed"):
        make_folder(old)


def test_only_old_temporary_files_are_cleared_away(old):
    stale, busy = old.with_name(".armybuilder-1.tmp"), old.with_name(".armybuilder-2.tmp")
    stale.touch()
    busy.touch()
    for path in (stale, old):
        os.utime(path, (1e9, 1e9))
    remove_abandoned(old.parent)
    assert set(old.parent.iterdir()) == {old, busy}


@pytest.mark.parametrize(
    ("name", "words"),
    [("CON.pdf", 'keeps the name "CON"'), ("lpt1 .a.txt", '"lpt1"'), ("why?.txt", r"allow \?")],
)
def test_a_name_that_windows_refuses_gets_our_own_words(tmp_path, monkeypatch, name, words):
    monkeypatch.setattr("armybuilder.files.writing._NAMES_ARE_RESERVED", True)
    with pytest.raises(WriteError, match=words):
        write_atomic(tmp_path / name, b"")
    write_atomic(tmp_path / "Conscripts.txt", b"")
