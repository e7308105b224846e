"""A process for tests to kill or to race. It prints each step once that step is on disk."""

import itertools
import sys
from functools import partial
from pathlib import Path

from armybuilder.storage.history import History
from armybuilder.storage.journal import Journal
from armybuilder.storage.saving import save_list
from armybuilder.storage.settings import Settings


def list_at(step):
    return b"%d\n" % step * 20_000


def edit(*titles):
    journal = Journal()
    for step in itertools.count(1):
        for title in titles:
            journal.record(title, list_at(step), title=title)
        print(step, flush=True)


def click():
    """Edits faster than it paints. An edit is printed once it has been shown."""
    from armybuilder.app.document import Document
    from armybuilder.engine import edits
    from tests.lists import bundled, case_report

    after_paint = []
    journal = Journal(defer=after_paint.append)
    document = Document(case_report("void-raiders").roster, bundled(), journal)
    document.apply("Rename", partial(edits.set_name, name="0"))
    document.subscribe(lambda: print(document.title, flush=True))
    for step in itertools.count(1):
        document.apply("Rename", partial(edits.set_name, name=str(step)))
        while step % 3 == 0 and after_paint:
            after_paint.pop()()


def save(path):
    history, expected = History(), None
    for step in itertools.count(1):
        expected = save_list(Path(path), list_at(step), history, expected).fingerprint
        print(step, flush=True)


def configure(name):
    settings = Settings()
    print("ready", flush=True)
    input()
    for step in range(25):
        settings.set(f"{name}{step}", step)


def claim():
    journal = Journal()
    print("ready", flush=True)
    input()
    print(*(entry.title for entry in journal.claim_orphans()), flush=True)
    input()


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
