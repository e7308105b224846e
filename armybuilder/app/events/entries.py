"""One player's row: their latest list, its faults, and what the organiser has decided."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from armybuilder.app.batch.checking import UNREADABLE, CheckedList, Finding
from armybuilder.engine import Severity
from armybuilder.present.comparing.difference import Difference, difference
from armybuilder.present.comparing.snapshot import Snapshot
from armybuilder.present.wording import dotted
from armybuilder.storage.entries import Submission


class Status(StrEnum):
    ILLEGAL = "Illegal"
    UNCHECKED = "Unchecked"
    UNREADABLE = "Unreadable"
    WAITING = "Waiting"
    WAIVED = "Waived"
    BY_HAND = "By hand"
    LEGAL = "Legal"
    WITHDRAWN = "Withdrawn"

    @property
    def is_approved(self) -> bool:
        return self in (Status.LEGAL, Status.WAIVED, Status.BY_HAND)


class Reading(NamedTuple):
    """All that is kept of a check, since Reports are large."""

    result: CheckedList
    snapshot: Snapshot | None


class Received(NamedTuple):
    submission: Submission
    reading: Reading | None  # None until it has been checked.

    @property
    def snapshot(self) -> Snapshot | None:
        return self.reading.snapshot if self.reading else None

    @property
    def allegiance(self) -> str:
        return (self.reading and self.reading.result.allegiance) or self.submission.allegiance


class Fault(NamedTuple):
    finding: Finding
    key: str  # What a waiver is for.
    waiver: str | None  # The organiser's note.

    @property
    def is_serious(self) -> bool:
        return self.finding.severity in (Severity.ERROR, Severity.UNCHECKED)

    @property
    def stands(self) -> bool:
        return self.is_serious and self.waiver is None


@dataclass(frozen=True, slots=True)
class Entry:
    player: str
    team: str
    received: tuple[Received, ...]  # The latest last.
    faults: tuple[Fault, ...]

    @property
    def submission(self) -> Submission:
        return self.received[-1].submission

    @property
    def result(self) -> CheckedList | None:
        reading = self.received[-1].reading
        return reading.result if reading else None

    @property
    def snapshot(self) -> Snapshot | None:
        return self.received[-1].snapshot

    @property
    def allegiance(self) -> str:
        return self.received[-1].allegiance

    @property
    def status(self) -> Status:
        if self.submission.withdrawn:
            return Status.WITHDRAWN
        if self.result is None:
            return Status.WAITING
        is_unreadable = self.result.verdict == UNREADABLE
        standing = {fault.finding.severity for fault in self.faults if fault.stands}
        if Severity.ERROR in standing and not is_unreadable:
            return Status.ILLEGAL
        waived = any(fault.waiver is not None for fault in self.faults)
        if standing or not (waived or self.result.is_legal):
            if self.submission.by_hand is not None:
                return Status.BY_HAND
            return Status.UNREADABLE if is_unreadable else Status.UNCHECKED
        return Status.WAIVED if waived else Status.LEGAL

    def changes_since(self, earlier: Received) -> Difference | None:
        before, after = earlier.snapshot, self.snapshot
        return difference(before, after) if before and after else None


def faults_of(findings: Iterable[Finding], waivers: Mapping[str, str]) -> Iterator[Fault]:
    """A waiver is for one sentence, figures and all, and for one occurrence of it."""
    seen: Counter[str] = Counter()
    for finding in findings:
        gist = f"{finding.where}\n{finding.message}"
        seen[gist] += 1
        key = f"{gist}\n{seen[gist]}"
        yield Fault(finding, key, waivers.get(key) if finding.may_be_waived else None)


def head_count(entries: Iterable[Entry]) -> str:
    """ "9 Loyalist · 10 Traitor · 1 unknown" """
    entered = (entry for entry in entries if entry.status is not Status.WITHDRAWN)
    sides = Counter(entry.allegiance for entry in entered)
    in_order = sorted(sides, key=lambda side: (not side, side))
    return dotted(*(f"{sides[side]} {side or 'unknown'}" for side in in_order))
