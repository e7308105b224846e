"""Real processes, killed or raced. ARMYBUILDER_SOAK sets how many kills of each kind."""

import os
import random
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from armybuilder.app.document import Document
from armybuilder.storage.history import History
from armybuilder.storage.journal import Journal
from armybuilder.storage.settings import Settings
from tests.storage.worker import list_at

KILLS = range(int(os.environ.get("ARMYBUILDER_SOAK") or 4))


@contextmanager
def running(*arguments):
    """A worker that has printed its first line."""
    command = [sys.executable, "-m", "tests.storage.worker", *map(str, arguments)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], text=True, **pipes) as process:
        try:
            assert process.stdout.readline()
            yield process
        finally:
            process.kill()


def last_step_before_kill(seed, *arguments):
    with running(*arguments) as process:
        time.sleep(random.Random(seed).uniform(0, 0.06))
        assert process.poll() is None
        process.kill()
        return int(["1", *process.stdout.read().split()][-1])


def start_together(*processes):
    for process in processes:
        print(file=process.stdin, flush=True)


@pytest.mark.parametrize("seed", KILLS)
def test_a_kill_while_editing_loses_no_finished_edit(seed):
    step = last_step_before_kill(seed, "edit", "first", "second")
    journal = Journal()
    recovered = journal.claim_orphans()
    journal.close()
    assert sorted(entry.title for entry in recovered) == ["first", "second"]
    assert all(entry.data in (list_at(step), list_at(step + 1)) for entry in recovered)


@pytest.mark.parametrize("seed", KILLS)
def test_a_kill_loses_at_most_the_last_edit_that_was_shown(seed):
    shown = last_step_before_kill(seed, "click")
    with closing(Journal()) as journal:
        (entry,) = journal.claim_orphans()
        assert int(Document.recovered(entry, journal).title) in (shown - 1, shown)


@pytest.mark.parametrize("seed", KILLS)
def test_a_kill_while_saving_leaves_a_whole_file_and_a_whole_history(seed, tmp_path):
    path = tmp_path / "a.army"
    step = last_step_before_kill(seed, "save", path)
    assert path.read_bytes() in (list_at(step), list_at(step + 1))
    versions = [version.read() for version in History().versions(path)]
    assert list_at(step) in versions
    assert all(data == list_at(int(data.split(maxsplit=1)[0])) for data in versions)


def test_a_running_copy_keeps_its_journal_until_it_dies():
    journal = Journal()
    with running("edit", "theirs"):
        assert journal.claim_orphans() == []
    assert [entry.title for entry in journal.claim_orphans()] == ["theirs"]
    journal.close()


def test_two_copies_starting_together_offer_each_list_once():
    titles = [f"list{number}" for number in range(12)]
    for title in titles:
        journal = Journal()
        journal.record("key", b"", title=title)
        journal.close()
    with running("claim") as one, running("claim") as other:
        start_together(one, other)
        claimed = one.stdout.readline().split() + other.stdout.readline().split()
    assert sorted(claimed) == sorted(titles)


def test_two_copies_changing_settings_together_lose_no_key():
    with running("configure", "a") as one, running("configure", "b") as other:
        start_together(one, other)
        assert (one.wait(), other.wait()) == (0, 0)
    settings = Settings()
    for name in "ab":
        assert [settings.get(f"{name}{step}", None) for step in range(25)] == list(range(25))
