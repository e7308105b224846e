"""An organiser's event: takes in entries, checks each once, and records what was decided."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from msgspec.structs import replace as with_fields

from armybuilder.app.checking import check_list, list_files, team_findings
from armybuilder.app.events.entries import Entry, Reading, Received, faults_of
from armybuilder.app.events.players import player_of
from armybuilder.app.events.rules import Rules, read_rules
from armybuilder.app.events.teams import team_of
from armybuilder.catalogue.event import name_key
from armybuilder.engine import Report
from armybuilder.files.errors import InputError
from armybuilder.files.reading import read_bytes
from armybuilder.storage.clock import now
from armybuilder.storage.entries import EntryStore, Register, Submission, Waiver
from armybuilder.storage.saving import fingerprint

_PASTED = "Pasted list.txt"


class Desk:
    """`refresh` may run on one thread while another reads entries and records decisions.

    Whatever changes the register raises WriteError if that cannot be saved, but still holds.
    """

    def __init__(self, path: Path) -> None:
        """Raises InputError."""
        self.path = path.absolute()
        self.rules = read_rules(self.path)
        self.store = EntryStore(self.path)
        self._readings: dict[Path, Reading] = {}
        self._lock = threading.RLock()

    @property
    def watched(self) -> list[Path]:
        return [self.store.located(each) for each in self.store.register.watched]

    def entries(self) -> list[Entry]:
        register, file = self.store.register, self.rules.file
        received: dict[str, list[Received]] = {}
        for submission in register.submissions:
            reading = self._readings.get(self.store.copy_of(submission))
            received.setdefault(name_key(submission.player), []).append(
                Received(submission, reading)
            )
        waivers: dict[str, dict[str, str]] = {}
        for waiver in register.waivers:
            waivers.setdefault(name_key(waiver.player), {})[waiver.fault] = waiver.note
        latest = {key: each[-1] for key, each in received.items()}
        sides = {
            key: reading.result.allegiance if reading else ""
            for key, (submission, reading) in latest.items()
            if not submission.withdrawn
        }
        entries = []
        for key, (submission, reading) in latest.items():
            player, team = submission.player, team_of(submission.player, file)
            found = (
                (*reading.result.problems, *team_findings(player, file, sides)) if reading else ()
            )
            faults = tuple(faults_of(found, waivers.get(key, {})))
            entries.append(Entry(player, team.name if team else "", tuple(received[key]), faults))
        return entries

    def refresh(
        self,
        progress: Callable[[int, int], None] = lambda done, total: None,
        cancelled: Callable[[], bool] = bool,
    ) -> None:
        """Reads only what has changed, unless the rules have. Raises InputError or WriteError."""
        self._take_rules(read_rules(self.path))
        unread = [
            submission
            for submission in reversed(self.store.register.submissions)
            if self.store.copy_of(submission) not in self._readings
        ]
        work: list[Submission | Path] = [*unread, *self.changed_files()]
        try:
            for done, each in enumerate(work):
                if cancelled():
                    return
                progress(done, len(work))
                self._take_file(each) if isinstance(each, Path) else self._read(each)
        finally:
            with self._lock:
                self.store.save()

    def changed_files(self) -> list[Path]:
        """Those that are new or not as last seen, the oldest first. Opens none of them."""
        seen = {(each.source, each.stamp) for each in self.store.register.submissions}
        stamps = {file: _stamp(file) for file in list_files(self.watched) if self._is_entry(file)}
        changed = [file for file in stamps if (self.store.stored(file), stamps[file]) not in seen]
        return sorted(changed, key=lambda file: (stamps[file][1], file.stem.casefold()))

    def watch(self, paths: Iterable[Path]) -> None:
        """Files and folders, for `refresh` to take in."""
        added = [self.store.stored(path) for path in paths]
        self._record(lambda r: with_fields(r, watched=tuple(dict.fromkeys((*r.watched, *added)))))

    def add_text(self, text: str, player: str = "") -> str:
        """Returns the player whose entry it became."""
        data = text.encode(errors="replace")
        with self._lock:
            taken = self._take(Submission(_PASTED, fingerprint(data), now(), player), data)
            self.store.save()
        return taken.player

    def waive(self, player: str, fault: str, note: str | None) -> None:
        """With no note, takes the waiver back."""

        def edit(register: Register) -> Register:
            others = [w for w in register.waivers if (w.player, w.fault) != (player, fault)]
            others += [] if note is None else [Waiver(player, fault, note)]
            return with_fields(register, waivers=tuple(others))

        self._record(edit)

    def amend(self, submission: Submission, **fields: object) -> None:
        """Sets `player`, `withdrawn` or `by_hand` of one submission."""
        self._record(lambda register: _amended(register, submission, fields))

    def rename(self, player: str, name: str) -> None:
        """Under another entrant's name, the later of their lists replaces the other."""

        def edit(register: Register) -> Register:
            same = (name_key(player), name_key(name))
            submissions, waivers = (
                tuple(
                    with_fields(e, player=name) if name_key(e.player) in same else e for e in kept
                )
                for kept in (register.submissions, register.waivers)
            )
            return with_fields(register, submissions=submissions, waivers=waivers)

        self._record(edit)

    def prefer(self, submission: Submission) -> None:
        """Makes an earlier submission its player's entry again."""

        def edit(register: Register) -> Register:
            in_order = sorted(register.submissions, key=lambda each: _is(each, submission))
            return with_fields(register, submissions=tuple(in_order))

        self._record(edit)

    def file_of(self, submission: Submission) -> Path:
        """Our copy, unless the entrant's file could not be copied."""
        copy = self.store.copy_of(submission)
        return (
            self.store.located(submission.source)
            if submission.source and not copy.exists()
            else copy
        )

    def report_of(self, submission: Submission) -> Report:
        """Under the event's rules. Raises InputError."""
        result = check_list(self.file_of(submission), rules=self.rules)
        if result.report is None:
            raise result.error or InputError("it cannot be read")
        return result.report

    def _take_rules(self, rules: Rules) -> None:
        if _judging(rules) != _judging(self.rules):
            self._readings = {}
        self.rules = rules

    def _is_entry(self, file: Path) -> bool:
        """The event's own files may lie among the entries."""
        is_own = file.parent == self.path.parent and file.name.startswith(f"{self.path.stem}.")
        return file.is_file() and not is_own and file.suffix.lower() not in (".toml", ".csv")

    def _take_file(self, file: Path) -> None:
        source, stamp, data = self.store.stored(file), _stamp(file), None
        with suppress(InputError):
            data = read_bytes(file)
        digest = fingerprint(repr((source, stamp)).encode() if data is None else data)
        if known := next(self._as_before(source, digest), None):
            fields: dict[str, object] = {"source": source, "stamp": stamp}
            with self._lock:
                self.store.change(lambda register: _amended(register, known, fields))
        else:
            received = datetime.fromtimestamp(stamp[1] / 1e9, UTC)
            self._take(
                Submission(file.name, digest, received, "", source=source, stamp=stamp), data
            )

    def _as_before(self, source: str, digest: str) -> Iterator[Submission]:
        """The submission that this file already is, if it has only been touched or moved."""
        submissions = self.store.register.submissions
        if own := [each for each in submissions if each.source == source]:
            latest = max(own, key=lambda each: each.stamp[1])
            yield from [latest] * (latest.digest == digest)
            return
        for each in submissions:
            if (
                each.digest == digest
                and each.source
                and not self.store.located(each.source).exists()
            ):
                yield each

    def _take(self, new: Submission, data: bytes | None) -> Submission:
        if data is not None:
            self.store.keep(new, data)
        result = self._read(new).result
        new = with_fields(new, player=new.player or result.player, list_name=result.name)
        with self._lock:
            new = with_fields(new, player=player_of(new, self.store.register.submissions))
            self.store.change(lambda register: _added(register, new))
        return new

    def _read(self, submission: Submission) -> Reading:
        readings = self._readings
        result = check_list(self.file_of(submission), rules=self.rules)
        snapshot = result.snapshot() if result.report else None
        result = replace(result.without_report(), file=Path(submission.file_name))
        if error := result.error:
            cause = ": ".join(filter(None, (error.place, error.cause)))
            told = replace(result.problems[0], message=f"{cause[:1].upper()}{cause[1:]}.")
            result = replace(result, problems=(told,))
        readings[self.store.copy_of(submission)] = reading = Reading(result, snapshot)
        return reading

    def _record(self, edit: Callable[[Register], Register]) -> None:
        with self._lock:
            self.store.change(edit)
            self.store.save()


def _judging(rules: Rules) -> object:
    """All that a single list's verdict depends on."""
    alone = rules.file.model_copy(update={"teams": [], "team_size": 1})
    return alone, [each.info.hash for each in rules.catalogues]


def _stamp(file: Path) -> tuple[int, int]:
    try:
        status = file.stat()
    except OSError:
        return 0, 0
    return status.st_size, status.st_mtime_ns


def _is(one: Submission, other: Submission) -> bool:
    return (one.digest, one.received, one.source) == (other.digest, other.received, other.source)


def _added(register: Register, new: Submission) -> Register:
    if any(_is(each, new) for each in register.submissions):
        return register
    return with_fields(register, submissions=(*register.submissions, new))


def _amended(register: Register, submission: Submission, fields: dict[str, object]) -> Register:
    changed = (with_fields(e, **fields) if _is(e, submission) else e for e in register.submissions)
    return with_fields(register, submissions=tuple(changed))
