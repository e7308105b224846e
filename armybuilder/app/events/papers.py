"""What an organiser takes to the day: the approved lists as one PDF, and the table as CSV."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from armybuilder.app.batch.binding import write_binder
from armybuilder.app.batch.checking import CheckedList
from armybuilder.app.batch.table import write_csv
from armybuilder.app.events import register
from armybuilder.app.events.desk import Desk
from armybuilder.app.events.entries import Entry, Status, head_count
from armybuilder.engine import evaluate
from armybuilder.files.errors import WriteError
from armybuilder.outputs.pdf.options import PrintOptions
from armybuilder.present.play.binder import Enclosure


def write_table(desk: Desk, path: Path) -> tuple[str, ...]:
    """The verdicts are the organiser's. Returns notes; raises WriteError."""
    entries = [each for each in _in_order(desk) if each.result and not each.submission.withdrawn]
    more = {
        "team": [entry.team for entry in entries],
        "fingerprint": [entry.snapshot.fingerprint if entry.snapshot else "" for entry in entries],
    }
    return write_csv(map(_row, entries), _claimed(desk, path), more)


def write_approved(
    desk: Desk,
    path: Path,
    options: PrintOptions,
    progress: Callable[[int, int], None] = lambda done, total: None,
    cancelled: Callable[[], bool] = bool,
) -> tuple[str, ...]:
    approved = [entry for entry in _in_order(desk) if entry.status.is_approved]

    def enclosures() -> Iterator[Enclosure]:
        for done, entry in enumerate(approved):
            if cancelled():
                return
            progress(done, len(approved))
            yield _enclosure(desk, entry)

    title, about = desk.rules.event.name, head_count(approved)
    return write_binder(_claimed(desk, path), enclosures(), options, title, about, cancelled)


def _in_order(desk: Desk) -> list[Entry]:
    return sorted(
        desk.entries(), key=lambda entry: (entry.team.casefold(), entry.player.casefold())
    )


def _claimed(desk: Desk, path: Path) -> Path:
    """So that it is not taken for an entry, should it lie among them."""
    stored = desk.store.stored(path.resolve())
    if any(each.source == stored for each in desk.store.register.submissions):
        raise WriteError("it is an entrant's file", path)
    desk.record(lambda kept: register.written(kept, stored))
    return path


def _decided(entry: Entry) -> list[str]:
    waived = (fault for fault in entry.faults if fault.waiver is not None)
    notes = [f"Waived: {fault.finding.message} {fault.waiver}" for fault in waived]
    if entry.status is Status.BY_HAND:
        notes.append(f"Checked by hand. {entry.submission.by_hand}".strip())
    return notes


def _row(entry: Entry) -> CheckedList:
    assert entry.result
    return replace(
        entry.result,
        verdict=entry.status.lower(),
        problems=tuple(fault.finding for fault in entry.faults if fault.waiver is None),
        notes=(*_decided(entry), *entry.result.notes),
        player=entry.player,
        allegiance=entry.allegiance,
    )


def _enclosure(desk: Desk, entry: Entry) -> Enclosure:
    report = None
    if entry.snapshot:
        report = desk.report_of(entry.submission)
        report = evaluate(replace(report.roster, player=entry.player), report.catalogue)
    player = f"{entry.player} ({entry.team})" if entry.team else entry.player
    return Enclosure(report, player, entry.status, tuple(_decided(entry)))
