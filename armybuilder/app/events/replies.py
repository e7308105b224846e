"""The message to an entrant, ready to paste into an email or a chat."""

from collections.abc import Iterable, Iterator

from armybuilder.app.events.entries import Entry, Status
from armybuilder.catalogue.english import upper_first
from armybuilder.catalogue.numbers import show_number
from armybuilder.engine import Severity, Source

_HEADINGS = {
    Source.EVENT: "To meet the event's rules:",
    Source.RULEBOOK: "To meet the rulebook:",
    Source.DATA: "Our game data may differ from yours:",
    Source.FILE: "These parts could not be read:",
}
_FORMATS = "as text, or as the file that your list builder saves (.army, .rosz or .json)"


def reply_to(entry: Entry, event_name: str) -> str:
    return "\n\n".join((f"Hello {entry.player},", *_paragraphs(entry, event_name))) + "\n"


def _paragraphs(entry: Entry, event: str) -> Iterator[str]:
    result, status = entry.result, entry.status
    named = f' "{result.name}"' if result and result.name else ""
    yours = f"Your list{named} for {event}"
    if status is Status.WITHDRAWN:
        yield f"{yours} has been withdrawn."
    elif result is None or (not result.error and not status.is_approved and _is_held_up(entry)):
        yield f"{yours} has arrived, and will be checked soon."
    elif status is Status.UNREADABLE:
        yield f"Your file for {event}, {entry.submission.file_name}, could not be read."
        yield f"Please send the list again {_FORMATS}."
    elif status.is_approved:
        total = "" if result.points is None else f" at {show_number(result.points)} points"
        yield f"{yours} is approved{total}."
        waived = (each for each in entry.faults if each.waiver is not None)
        yield from _section(
            "Allowed this once:", (f"{f.finding.message} {f.waiver}" for f in waived)
        )
        if entry.snapshot:
            yield f"Its fingerprint is {entry.snapshot.fingerprint}. Bring that list on the day."
    else:
        verb = "needs mending" if status is Status.ILLEGAL else "could not be fully checked"
        yield f"{yours} {verb}."
        yield from _to_mend(entry)
        yield "Please send it again once that is put right."
    if result and result.claimed not in (None, result.points) and result.points is not None:
        said, found = show_number(result.claimed or 0), show_number(result.points)
        yield f"Your file says {said} points; on the event's data it comes to {found}."


def _is_held_up(entry: Entry) -> bool:
    """By a mistake in the event's file, which is not the player's to mend."""
    return not all(fault.finding.may_be_waived for fault in entry.faults)


def _to_mend(entry: Entry) -> Iterator[str]:
    standing = [fault.finding for fault in entry.faults if fault.stands]
    # While a line is unread, other faults may be no more than its absence.
    unread = [f for f in standing if f.source is Source.FILE and f.severity != Severity.ERROR]
    for source, heading in _HEADINGS.items():
        found = (each for each in unread or standing if each.source is source)
        yield from _section(heading, (each.message.removeprefix("Army: ") for each in found))


def _section(heading: str, lines: Iterable[str]) -> Iterator[str]:
    if items := [f"- {upper_first(line).rstrip()}" for line in lines]:
        yield "\n".join((heading, *items))
