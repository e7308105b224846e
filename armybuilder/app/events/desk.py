"""An organiser's event: takes in entries, checks each once, and records what was decided."""

import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from msgspec import structs

from armybuilder.app.batch.checking import check_list, team_findings
from armybuilder.app.data.game_data import data_sets
from armybuilder.app.events import register
from armybuilder.app.events.entries import Entry, Reading, Received, faults_of
from armybuilder.app.events.inbox import already_in, changed_files, stamp_of
from armybuilder.app.events.players import player_of
from armybuilder.app.events.rules import Rules, read_rules, save_event
from armybuilder.app.events.teams import regrouped, team_of
from armybuilder.catalogue.english import upper_first
from armybuilder.catalogue.event import name_key
from armybuilder.engine import Report
from armybuilder.files.errors import InputError, WriteError
from armybuilder.files.reading import read_bytes
from armybuilder.sources.events.editing import rewritten
from armybuilder.storage.clock import now
from armybuilder.storage.entries import EntryStore, Register, Submission
from armybuilder.storage.saving import ChangedOnDisk, fingerprint

MOST_NEW_FILES = 2000
_PASTED = "Pasted list.txt"


class Desk:
    """`refresh` may run on one thread while another reads entries and records decisions."""

    def __init__(self, path: Path) -> None:
        """Raises InputError."""
        self.path = path.resolve()
        self._surroundings = self._look_around()
        self.rules = read_rules(self.path)
        self.store = EntryStore(self.path)
        self._readings: dict[Path, Reading] = {}
        self._is_stuck = False  # Nothing is checked until its file changes or it is told to.
        self._lock = threading.RLock()

    @property
    def watched(self) -> list[Path]:
        return [self.store.located(each) for each in self.store.register.watched]

    def entries(self) -> list[Entry]:
        kept, file = self.store.register, self.rules.file
        received: dict[str, list[Received]] = {}
        for each in kept.submissions:
            reading = self._readings.get(self.store.copy_of(each))
            received.setdefault(name_key(each.player), []).append(Received(each, reading))
        waivers: dict[str, dict[str, str]] = {}
        for waiver in kept.waivers:
            waivers.setdefault(name_key(waiver.player), {})[waiver.fault] = waiver.note
        latest = {key: each[-1] for key, each in received.items()}
        sides = {k: each.allegiance for k, each in latest.items() if not each.submission.withdrawn}
        entries = []
        for key, (submission, reading) in latest.items():
            player, team = submission.player, team_of(submission.player, file)
            found = (
                (*reading.result.problems, *team_findings(player, file, sides)) if reading else ()
            )
            faults = tuple(faults_of(found, waivers.get(key, {})))
            entries.append(Entry(player, team.name if team else "", tuple(received[key]), faults))
        return entries

    def is_stale(self) -> bool:
        """Whether `refresh` has anything to do. Opens no list."""
        if self._surroundings != self._look_around():
            return True
        if self._is_stuck:
            return False
        return bool(self._unread() or changed_files(self.store, self.path))

    def refresh(
        self,
        progress: Callable[[int, int], None] = lambda done, total: None,
        cancelled: Callable[[], bool] = bool,
    ) -> None:
        """Reads only what has changed, unless the rules have. Raises InputError or WriteError."""
        self._surroundings = self._look_around()
        self._is_stuck = True
        self._take_rules(read_rules(self.path))
        if len(changed := changed_files(self.store, self.path)) > MOST_NEW_FILES:
            many = f"{len(changed):,} new files, and at most {MOST_NEW_FILES:,} are taken at once"
            raise InputError(f"There are {many}. Is that the right folder?")
        self._is_stuck = False
        work: list[Submission | Path] = [*self._unread(), *changed]
        try:
            for done, each in enumerate(work):
                if cancelled():
                    break
                progress(done, len(work))
                if isinstance(each, Path):
                    self._take_file(each)
                else:
                    self._read(each)
        finally:
            with self._lock:
                self.store.save()

    def record(self, edit: Callable[[Register], Register]) -> None:
        """On a WriteError the change still holds, and goes out with the next."""
        with self._lock:
            self.store.change(edit)
            self.store.save()

    def watch(self, paths: Iterable[Path]) -> None:
        """Files and folders, for `refresh` to take in."""
        added = [self.store.stored(path.resolve()) for path in paths]
        self.record(lambda kept: register.watching(kept, added))

    def add_text(self, text: str, player: str = "") -> str:
        """Returns the player whose entry it became."""
        data = text.encode(errors="replace")
        taken = self._take(Submission(_PASTED, fingerprint(data), now(), player), data)
        with self._lock:
            self.store.save()
        return taken.player

    def rename(self, player: str, name: str) -> None:
        self.record(lambda kept: register.renamed(kept, player, name))
        if team := team_of(player, self.rules.file):
            self.put_in_team(player, "")
            self.put_in_team(name, team.name)

    def put_in_team(self, player: str, team: str) -> None:
        """Teams are in the event's file, where the command line finds them too."""
        rules = read_rules(self.path)
        self.set_rules(rewritten(rules.event.text, regrouped(rules.file, player, team)), rules)

    def set_rules(self, text: str, in_place_of: Rules) -> None:
        if self.path.exists() and read_rules(self.path).event != in_place_of.event:
            raise ChangedOnDisk(self.path)
        self._take_rules(save_event(self.path, text))

    def file_of(self, submission: Submission) -> Path:
        """Our copy, unless the entrant's file could not be copied."""
        copy = self.store.copy_of(submission)
        return (
            copy
            if copy.exists() or not submission.source
            else self.store.located(submission.source)
        )

    def report_of(self, submission: Submission) -> Report:
        """Under the event's rules. Raises InputError."""
        result = check_list(self.file_of(submission), rules=self.rules)
        if result.error:
            raise result.error
        assert result.report
        return result.report

    def _look_around(self) -> object:
        return stamp_of(self.path), [each.hash for each in data_sets().installed()]

    def _unread(self) -> list[Submission]:
        newest_first = reversed(self.store.register.submissions)
        return [each for each in newest_first if self.store.copy_of(each) not in self._readings]

    def _take_rules(self, rules: Rules) -> None:
        with self._lock:
            if rules.for_one_list != self.rules.for_one_list:
                self._readings = {}
            self.rules = rules
        if rules.is_pinned and rules.theirs:
            # At worst an update removes the set, and every list then says so.
            with suppress(WriteError):
                data_sets().note_use(self.path, rules.theirs.info.hash)

    def _take_file(self, file: Path) -> None:
        source, stamp, data = self.store.stored(file), stamp_of(file), None
        with suppress(InputError):
            data = read_bytes(file)
        digest = fingerprint(repr((source, stamp)).encode() if data is None else data)
        if known := already_in(self.store, source, digest):
            with self._lock:
                self.store.change(
                    lambda kept: register.amended(kept, known, source=source, stamp=stamp)
                )
        else:
            when = datetime.fromtimestamp(max(stamp[1], 0) / 1e9, UTC)
            self._take(Submission(file.name, digest, when, "", source=source, stamp=stamp), data)

    def _take(self, new: Submission, data: bytes | None) -> Submission:
        if data is not None:
            self.store.keep(new, data)
        result = self._read(new).result
        new = structs.replace(new, signed=result.player, list_name=result.name)
        with self._lock:
            new = structs.replace(new, player=player_of(new, self.store.register.submissions))
            self.store.change(lambda kept: register.received(kept, new))
        return new

    def _read(self, submission: Submission) -> Reading:
        # Should the rules change meanwhile, this result is dropped with the old ones.
        with self._lock:
            readings, rules = self._readings, self.rules
        result = check_list(self.file_of(submission), rules=rules)
        snapshot = result.snapshot() if result.report else None
        result = replace(result.without_report(), file=Path(submission.file_name))
        if error := result.error:
            cause = ": ".join(filter(None, (error.place, error.cause)))
            told = replace(result.problems[0], message=f"{upper_first(cause)}.")
            result = replace(result, problems=(told,))
        readings[self.store.copy_of(submission)] = reading = Reading(result, snapshot)
        return reading
