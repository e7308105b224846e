"""Prints text as it is, on any console, and the options that several commands share."""

import errno
import glob
import io
import os
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from armybuilder.files.errors import InputError, Remedy, WriteError
from armybuilder.files.writing import writing_to

if TYPE_CHECKING:
    from armybuilder.app.events.rules import Rules
    from armybuilder.catalogue.catalogue import Catalogue

FAILED = 2

DataOption = Annotated[
    Path | None,
    typer.Option(
        "--data",
        metavar="PATH",
        help="A folder or zip of datasheets or community files. Without it, bundled or installed "
        "data is used.",
    ),
]

EventOption = Annotated[
    Path | None,
    typer.Option("--event", metavar="FILE", help="An event's rules, in place of any in the list."),
]

# How a closed pipe shows; the second on Windows.
PIPE_CLOSED = (errno.EPIPE, errno.EINVAL)
# A name from a file must not be able to move the cursor or recolour the terminal.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_WIDEST = 100


def given_data(path: Path | None) -> "Catalogue | None":
    """Without it, tells of mistakes in the player's datasheets, which are otherwise unseen."""
    from armybuilder.app.data.game_data import bundled_data, load_data
    from armybuilder.files.folders import user_folder

    if path:
        return load_data(path)
    for warning in bundled_data().warnings if user_folder("datasheets").is_dir() else ():
        complain(f"Warning: {warning}")
    return None


def given_event(path: Path | None, data: "Catalogue | None") -> "Rules | None":
    """Tells of its mistakes, each of which keeps every list from passing."""
    if path is None:
        return None
    from armybuilder.app.events.rules import read_rules

    rules = read_rules(path, data)
    for mistake in rules.event.mistakes:
        complain(f"{path}: {mistake}")
    return rules


def given_lists(arguments: Iterable[Path], *own: Path | None) -> list[Path]:
    """Without the event's file or the last run's output, which may lie among the entries."""
    from armybuilder.app.batch.checking import list_files

    files = list_files(path for argument in arguments for path in _matches(argument))
    skipped = {path.resolve() for path in own if path}
    return [file for file in files if file.resolve() not in skipped] or files


def _matches(argument: Path) -> list[Path]:
    """Windows leaves * and ? to the program. Brackets are common in names, and stay as they are."""
    pattern = str(argument).replace("[", "[[]")
    found = [] if os.path.lexists(argument) else glob.glob(pattern)  # noqa: PTH207
    return [Path(name) for name in sorted(found, key=str.casefold)] or [argument]


def explained(error: InputError | WriteError) -> str:
    """The error, with the command that would help."""
    from armybuilder.app.data.game_data import DataNotInstalled

    remedy = error.remedy if isinstance(error, InputError) else None
    if remedy is Remedy.LIST_MISTAKES:
        return f'{error}; "armybuilder data lint" lists them all'
    if remedy is Remedy.ADD_DATA:
        source = error.suggestion if isinstance(error, DataNotInstalled) else ""
        return f'{error}; use "armybuilder data add {source or "FOLDER, ZIP or OWNER/REPO"}"'
    return str(error)


def prepare_streams() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Left alone, Windows writes a file or a pipe in a code page that lacks most letters.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def silence(stream: TextIO) -> None:
    """For one that cannot be written: Python would try again as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def say(text: str = "") -> None:
    _print(text, sys.stdout)


def say_wrapped(text: str, indent: str = "") -> None:
    width = min(shutil.get_terminal_size().columns, _WIDEST)
    for line in text.splitlines():
        hanging = indent + ("  " if line.startswith("- ") else "")
        say(textwrap.fill(line, width, initial_indent=indent, subsequent_indent=hanging))


def complain(text: str) -> None:
    _print(text, sys.stderr)


def show_progress(text: str) -> None:
    """Replaces the last such line, on a terminal only. Empty text clears it."""
    if sys.stderr and sys.stderr.isatty():
        print(f"\r{text:<50}\r", end="", file=sys.stderr, flush=True)


def table(rows: Iterable[Sequence[str]], right: Sequence[int] = ()) -> list[str]:
    """One line a row, never wrapped, so that it can be searched. `right` numbers the figures."""
    cells = [[" ".join(cell.split()) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return [
        "  ".join(
            cell.rjust(width) if index in right else cell.ljust(width)
            for index, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in cells
    ]


def _print(text: str, stream: TextIO | None) -> None:
    """A reader that stops early does not stop the command, whose exit code stays true."""
    if stream is None:
        return
    with writing_to("the output"):
        try:
            print(_CONTROL.sub("?", text), file=stream, flush=True)
        except OSError as error:
            silence(stream)
            if error.errno not in PIPE_CLOSED:
                raise
