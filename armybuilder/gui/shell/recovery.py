"""Offers the lists that were open when an earlier run of the app died."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from armybuilder.app.document import Document
from armybuilder.gui.shell.opening import Opener
from armybuilder.gui.shell.tabs import Tabs
from armybuilder.gui.widgets.messages import ask, show_error
from armybuilder.gui.widgets.tasks import run_task
from armybuilder.storage.journal import Journal, RecoveredList


class Recovery:
    def __init__(self, tabs: Tabs, journal: Journal, opener: Opener) -> None:
        self._tabs, self._journal, self._opener = tabs, journal, opener

    def offer(self, already_open: Sequence[Path]) -> None:
        opened = {path.absolute() for path in already_open}
        orphans = self._journal.claim_orphans()
        if unreadable := self._journal.unreadable:
            show_error(self._tabs, "Not everything could be recovered", "\n\n".join(unreadable))
        needless = [each for each in orphans if not each.data and each.original in opened]
        self._give_up(needless)
        if not (kept := [each for each in orphans if each not in needless]):
            return
        from armybuilder.app.kept import recovery_question

        has_edits = any(each.data for each in kept)
        ask(
            self._tabs,
            *recovery_question(kept),
            {
                "Recover": partial(self._recover, kept),
                "Ask me next time": None,
                "Discard the edits" if has_edits else "No": partial(self._give_up, kept),
            },
        )

    def _recover(self, kept: Sequence[RecoveredList]) -> None:
        if not kept:
            return
        first, go_on = kept[0], partial(self._recover, kept[1:])
        if first.original and not first.data:
            self._give_up([first])
            self._opener.open_paths([first.original], go_on)
            return

        def done(document: Document) -> None:
            tab = self._tabs.list_at(document.path)
            if tab and tab.document.absorb(document):
                self._tabs.bring_forward(tab)
            else:
                self._opener.add(document)
            go_on()

        def failed(error: Exception) -> None:
            self._opener.explain(first.title, error, partial(self._recover, [first]))
            go_on()

        work = partial(Document.recovered, first, self._journal)
        title = f"Recovering {first.title}"
        run_task(self._tabs, lambda _: work(), done, title=title, failed=failed)

    def _give_up(self, kept: Sequence[RecoveredList]) -> None:
        for each in kept:
            self._journal.discard(each.key)
