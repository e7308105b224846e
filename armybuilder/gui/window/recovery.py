"""Offers the lists that were open when an earlier run of the app died."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from armybuilder.app.document import Document
from armybuilder.gui.library.dates import when_text
from armybuilder.gui.widgets.messages import ask, show_error
from armybuilder.gui.widgets.tasks import run_task
from armybuilder.present.wording import counted
from armybuilder.storage.journal import RecoveredList

if TYPE_CHECKING:
    from armybuilder.gui.window.workspace import Workspace


def offer_recovery(space: "Workspace", already_opening: Sequence[Path]) -> None:
    opening = {path.absolute() for path in already_opening}
    orphans = space.journal.claim_orphans()
    if unreadable := space.journal.unreadable:
        show_error(space, "Not everything could be recovered", "\n\n".join(unreadable))
    needless = [each for each in orphans if not each.data and each.original in opening]
    _give_up(space, needless)
    if not (kept := [each for each in orphans if each not in needless]):
        return
    lines = "\n".join(map(_line, kept))
    has_edits = any(each.data for each in kept)
    ask(
        space,
        f"Recover {counted(len(kept), 'list')}?",
        f"Army Builder stopped unexpectedly. You had open:\n\n{lines}",
        {
            "Recover": partial(_recover, space, kept),
            "Ask me next time": None,
            "Discard the edits" if has_edits else "No": partial(_give_up, space, kept),
        },
    )


def _line(kept: RecoveredList) -> str:
    state = f"unsaved edits ({when_text(kept.when)})" if kept.data else "no unsaved edits"
    return f"•  {kept.title}: {state}"


def _recover(space: "Workspace", kept: Sequence[RecoveredList]) -> None:
    if not kept:
        return
    first, go_on = kept[0], partial(_recover, space, kept[1:])
    if first.original and not first.data:
        _give_up(space, [first])
        space.opener.open_paths([first.original], go_on)
        return

    def done(document: Document) -> None:
        editor = space.editor_of(document.path) if document.path else None
        if editor and editor.document.absorb(document):
            space.bring_forward(editor)
        else:
            space.add(document)
        go_on()

    def failed(error: Exception) -> None:
        space.opener.explain(first.title, error, partial(_recover, space, [first]))
        go_on()

    work = partial(Document.recovered, first, space.journal)
    run_task(space, lambda _: work(), done, title=f"Recovering {first.title}", failed=failed)


def _give_up(space: "Workspace", kept: Sequence[RecoveredList]) -> None:
    for each in kept:
        space.journal.discard(each.key)
