"""Checks many lists at once, as an event's organiser does."""

import csv
import io
import os
import stat
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from armybuilder.app.opening import open_list
from armybuilder.catalogue.catalogue import Catalogue
from armybuilder.catalogue.numbers import Number, plain_number
from armybuilder.engine import Breach, Report, Severity, Verdict, edits, evaluate
from armybuilder.files.archives import is_clutter
from armybuilder.files.errors import InputError
from armybuilder.storage.crash_log import write_crash_log
from armybuilder.storage.saving import replace_file

UNREADABLE = "unreadable"

_COLUMNS = "file,name,faction,claimed,points,limit,verdict,problems,notes"
_FORMULA_STARTS = ("=", "+", "-", "@")


@dataclass(frozen=True, slots=True)
class Finding:
    severity: str
    where: str
    message: str


@dataclass(frozen=True, slots=True)
class CheckedList:
    file: Path
    verdict: str
    problems: tuple[Finding, ...]
    name: str = ""
    faction: str = ""
    claimed: Number | None = None
    points: Number | None = None
    limit: Number | None = None
    notes: tuple[str, ...] = ()
    report: Report | None = None
    error: InputError | None = None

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
    return is_clutter(path.name) or bool(attributes & stat.FILE_ATTRIBUTE_HIDDEN)


def check_lists(
    paths: Iterable[str | os.PathLike[str]],
    data: Catalogue | None = None,
    limit: Number | None = None,
    progress: Callable[[int, int], None] | None = None,
    cancelled: Callable[[], bool] | None = None,
) -> Iterator[CheckedList]:
    """`limit` takes the place of each list's own."""
    files = list_files(paths)
    for done, file in enumerate(files, 1):
        if cancelled and cancelled():
            return
        result = check_list(file, data, limit)
        if progress:
            progress(done, len(files))
        yield result


def check_list(
    file: Path, data: Catalogue | None = None, limit: Number | None = None
) -> CheckedList:
    try:
        if file.is_dir():
            raise InputError("the folder holds no lists", file)
        return _checked(file, data, limit)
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


def checks_as_csv(results: Iterable[CheckedList]) -> str:
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(_COLUMNS.split(","))
    for result in results:
        figures = (result.claimed, result.points, result.limit)
        writer.writerow(
            [
                *map(_text_cell, (str(result.file), result.name, result.faction)),
                *("" if figure is None else plain_number(figure) for figure in figures),
                result.verdict,
                _text_cell(" | ".join(problem.message for problem in result.problems)),
                _text_cell(" | ".join(result.notes)),
            ]
        )
    return out.getvalue()


def write_csv(results: Iterable[CheckedList], path: Path) -> tuple[str, ...]:
    """With the byte order mark that Excel needs. Returns notes; raises WriteError."""
    return replace_file(path, checks_as_csv(results).encode("utf-8-sig", "replace"))


def _checked(file: Path, data: Catalogue | None, limit: Number | None) -> CheckedList:
    opened = open_list(file, data)
    report = opened.report
    if limit is not None:
        limited = edits.set_limit(opened.roster, opened.catalogue, limit)
        # Only the limit is taken: an edit may also mend the list, and a check must not.
        report = evaluate(replace(opened.roster, limits=limited.limits), opened.catalogue)
    problems = [Finding(Severity.UNCHECKED.value, "", doubt) for doubt in opened.doubts]
    problems += [
        Finding(p.severity.value, p.where, p.message)
        for p in report.problems
        if not (opened.doubts and p.rule is Breach.UNKNOWN)
    ]
    problems += [Finding(Severity.UNCHECKED.value, "", loss) for loss in opened.losses]
    # What is left of a list may be legal where the whole was not.
    in_doubt = bool(opened.losses) and report.verdict is Verdict.LEGAL
    if opened.counts_guessed or opened.doubts:
        # Its faults may be those of the guess, and not the player's.
        in_doubt = True
        problems = [replace(problem, severity=Severity.UNCHECKED.value) for problem in problems]
    return CheckedList(
        file,
        (Verdict.UNCHECKED if in_doubt else report.verdict).value,
        tuple(problems),
        report.roster.name,
        ", ".join(dict.fromkeys(force.faction for force in report.forces)),
        opened.claimed,
        report.points,
        report.limit,
        tuple(note for note in opened.notes if note not in (*opened.losses, *opened.doubts)),
        report,
    )


def unreadable(file: Path, error: InputError) -> CheckedList:
    finding = Finding(Severity.ERROR.value, error.place or "", str(error))
    # The traceback would keep the whole file alive for as long as the result.
    return CheckedList(file, UNREADABLE, (finding,), error=error.in_file(error.file or file))


def _text_cell(text: str) -> str:
    """A spreadsheet shows what follows an apostrophe, and never runs it."""
    text = " ".join(text.split())
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text
