"""Checks many lists at once, as an event's organiser does."""

import os
import stat
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import structs

from armybuilder.app.data.list_data import missing_data, report_for, takes_allies
from armybuilder.app.events.teams import team_faults
from armybuilder.app.opening import OpenedList, open_list
from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.catalogue.event import name_key
from armybuilder.catalogue.numbers import Number
from armybuilder.engine import Breach, Report, Severity, Source, Verdict, edits, evaluate
from armybuilder.files.archives import is_clutter
from armybuilder.files.errors import InputError
from armybuilder.formats.bridge.homeward import brought_home
from armybuilder.present.basis import basis_of
from armybuilder.present.comparing.snapshot import Snapshot, snapshot_of
from armybuilder.sources.events.table import known_modes
from armybuilder.storage.crash_log import write_crash_log
from armybuilder.storage.entries import ENTRIES_ENDING

if TYPE_CHECKING:
    from armybuilder.app.events.rules import Rules
    from armybuilder.sources.events.schema import EventFile

UNREADABLE = "unreadable"

ALLEGIANCE = "Allegiance"


@dataclass(frozen=True, slots=True)
class Finding:
    severity: str
    where: str
    message: str
    source: Source
    may_be_waived: bool = True


@dataclass(frozen=True, slots=True)
class CheckedList:
    file: Path
    verdict: str
    problems: tuple[Finding, ...]
    name: str = ""
    factions: tuple[str, ...] = ()  # The army's own first.
    claimed: Number | None = None
    points: Number | None = None
    limit: Number | None = None
    notes: tuple[str, ...] = ()
    report: Report | None = None
    error: InputError | None = None
    player: str = ""
    allegiance: str = ""
    mode: str = ""
    event: str = ""
    doubtful_text: str = ""  # All of a text list, if any of its lines could not be settled.
    data: str = ""  # The sets that the verdict rests on, with their dates.

    @property
    def faction(self) -> str:
        return ", ".join(self.factions)

    @property
    def is_legal(self) -> bool:
        return self.verdict == Verdict.LEGAL

    @property
    def hints(self) -> tuple[Finding, ...]:
        """For the list's own player, so none once the report has been let go."""
        found = edits.hints_for(self.report) if self.report else ()
        return tuple(Finding(p.severity.value, p.where, p.message, p.source) for p in found)

    def snapshot(self) -> Snapshot:
        """Of a result that has its report."""
        assert self.report
        return replace(snapshot_of(self.report), verdict=self.verdict)

    def without_report(self) -> "CheckedList":
        return replace(self, report=None)


def list_files(paths: Iterable[str | os.PathLike[str]]) -> list[Path]:
    """A folder stands for every file in it that is not hidden, at any depth, or else for itself."""
    files: list[Path] = []
    for path in map(Path, paths):
        inside = []
        for folder, subfolders, names in os.walk(path):
            subfolders[:] = [name for name in subfolders if not _is_hidden(Path(folder, name))]
            inside += [Path(folder, name) for name in names if not _is_hidden(Path(folder, name))]
        files += sorted(inside, key=lambda file: str(file).casefold()) or [path]
    return files


def _is_hidden(path: Path) -> bool:
    try:
        attributes = getattr(path.lstat(), "st_file_attributes", 0)
    except OSError:
        attributes = 0
    is_ours = path.suffix == ENTRIES_ENDING
    return is_ours or is_clutter(path.name) or bool(attributes & stat.FILE_ATTRIBUTE_HIDDEN)


def check_lists(
    paths: Iterable[str | os.PathLike[str]],
    data: Catalogue | None = None,
    limit: Number | None = None,
    progress: Callable[[int, int], None] | None = None,
    rules: "Rules | None" = None,
) -> Iterator[CheckedList]:
    """`limit` takes the place of each list's own, and `rules` that of its event and data."""
    files = list_files(paths)
    for done, file in enumerate(files, 1):
        result = check_list(file, data, limit, rules)
        if progress:
            progress(done, len(files))
        yield result


def check_list(
    file: Path,
    data: Catalogue | None = None,
    limit: Number | None = None,
    rules: "Rules | None" = None,
) -> CheckedList:
    try:
        if file.is_dir():
            raise InputError("the folder holds no lists", file)
        return _checked(_opened(file, data, rules), file, limit, rules)
    except InputError as error:
        return unreadable(file, error)
    except Exception as error:
        # A fault of ours on one list must not cost an organiser the rest of the batch.
        return unreadable(file, InputError(unexpected(error), file))


def unexpected(error: Exception) -> str:
    """Logs a fault in the program, and words it."""
    log = write_crash_log(error)
    details = f"; the details are in {log}" if log else ""
    return f"Army Builder ran into a fault of its own ({type(error).__name__}){details}"


def with_teams(results: Iterable[CheckedList], file: "EventFile") -> Iterable[CheckedList]:
    """Adds what only the lists together can show. A list with no player goes by its file."""
    if not (file.teams or file.team_size > 1):
        return results
    named = [(result.player or result.file.stem, result) for result in results]
    sides = {name_key(player): result.allegiance for player, result in named}
    judged = []
    for player, result in named:
        found = () if result.error else team_findings(player, file, sides)
        is_illegal = any(finding.severity == Severity.ERROR for finding in found)
        verdict = Verdict.ILLEGAL.value if is_illegal else result.verdict
        judged.append(replace(result, verdict=verdict, problems=(*result.problems, *found)))
    return judged


def team_findings(player: str, file: "EventFile", sides: Mapping[str, str]) -> tuple[Finding, ...]:
    faults = team_faults(player, file, sides)
    return tuple(Finding(severity.value, "Team", said, Source.EVENT) for severity, said in faults)


def _opened(file: Path, data: Catalogue | None, rules: "Rules | None") -> OpenedList:
    if rules is None:
        return open_list(file, data, newest=True)
    try:
        opened = open_list(file, rules.data, newest=True)
    except InputError:
        # An event that names no data may be for another game.
        if rules.is_pinned or takes_allies((other := open_list(file, newest=True)).catalogue):
            raise
        return other
    if takes_allies(opened.catalogue) and not {*opened.catalogue.sources} <= {*rules.catalogues}:
        opened = structs.replace(opened, report=report_for(opened.roster, rules.data))
    # House rules are datasheets, which a roster of the community's Militia would never meet.
    if rules.file.house_rules and (home := brought_home(opened.report)):
        return structs.replace(opened, report=home[0], losses=(*opened.losses, *home[1]))
    return opened


def _checked(
    opened: OpenedList, file: Path, limit: Number | None, rules: "Rules | None"
) -> CheckedList:
    report, roster = opened.report, opened.roster
    if rules:
        roster = replace(roster, event=rules.knowing(opened.catalogue))
        limit = rules.event.points or limit
    if limit is not None:
        # Only the limit is taken: an edit may also mend the list, and a check must not.
        limits = dict(roster.limits) | {opened.catalogue.points: limit}
        roster = replace(roster, limits=tuple(sorted(limits.items())))
    if roster is not opened.roster:
        report = evaluate(roster, opened.catalogue)
    unread = Finding(Severity.UNCHECKED.value, "", "", Source.FILE)
    problems = [replace(unread, message=doubt) for doubt in opened.doubts]
    problems += [
        Finding(p.severity.value, p.where, p.message, p.source, p.rule is not Breach.EVENT_FILE)
        for p in report.problems
        if not (opened.doubts and p.rule is Breach.UNKNOWN)
    ]
    problems += [replace(unread, message=loss, source=Source.DATA) for loss in opened.losses]
    # What is left of a list may be legal where the whole was not.
    in_doubt = bool(opened.losses) and report.verdict is Verdict.LEGAL
    if opened.counts_guessed or opened.doubts:
        # Its faults may be those of the guess, and not the player's.
        in_doubt = True
        problems = [replace(problem, severity=Severity.UNCHECKED.value) for problem in problems]
    basis = basis_of(report)
    notes = [note for note in opened.notes if note not in (*opened.losses, *opened.doubts)]
    if missing := missing_data(report):
        notes.append(f'Its allies need the data for "{missing.name}", which is not installed.')
    sides = (side for each in report.settings if each.name == ALLEGIANCE for side in each.chosen)
    return CheckedList(
        file,
        (Verdict.UNCHECKED if in_doubt else report.verdict).value,
        tuple(problems),
        roster.name,
        tuple(dict.fromkeys(force.faction for force in report.forces)),
        opened.claimed,
        report.points,
        report.limit,
        (*notes, *[f"{basis.house_rule_note}."] * bool(basis.house_rules)),
        report,
        player=roster.player,
        allegiance=next(sides, ""),
        mode=report.mode(known_modes()),
        event=basis.event,
        doubtful_text=opened.text if opened.doubts else "",
        data=basis.sets,
    )


def unreadable(file: Path, error: InputError) -> CheckedList:
    finding = Finding(Severity.ERROR.value, error.place or "", str(error), Source.FILE, False)
    # The traceback would keep the whole file alive for as long as the result.
    return CheckedList(file, UNREADABLE, (finding,), error=error.in_file(error.file or file))
