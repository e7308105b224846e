"""Prints text as it is, on any console, and the options that several commands share."""

import codecs
import io
import re
import shutil
import sys
import textwrap
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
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

_NEAREST_PLAIN = "armybuilder-nearest"
_PLAIN = {
    "×": "x",
    "…": "...",
    "·": "-",
    "–": "-",
    "—": "-",
    "“": '"',
    "”": '"',
    "‘": "'",
    "’": "'",
}
# A name from a file must not be able to move the cursor or recolour the terminal.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_WIDEST = 100


def given_data(path: Path | None) -> "Catalogue | None":
    """Without it, tells of mistakes in the player's datasheets, which are otherwise unseen."""
    from armybuilder.app.game_data import bundled_data, load_data
    from armybuilder.files.folders import user_folder

    if path:
        return load_data(path)
    for warning in bundled_data().warnings if user_folder("datasheets").is_dir() else ():
        complain(f"Warning: {warning}")
    return None


def prepare_streams() -> None:
    codecs.register_error(_NEAREST_PLAIN, _nearest_plain)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_NEAREST_PLAIN)


def say(text: str = "") -> None:
    print(_CONTROL.sub("?", text), flush=True)


def say_wrapped(text: str, indent: str = "") -> None:
    width = min(shutil.get_terminal_size().columns, _WIDEST)
    for line in text.splitlines():
        hanging = indent + ("  " if line.startswith("- ") else "")
        say(textwrap.fill(line, width, initial_indent=indent, subsequent_indent=hanging))


def complain(text: str) -> None:
    if sys.stderr:
        print(_CONTROL.sub("?", text), file=sys.stderr, flush=True)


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


def _nearest_plain(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    letters = error.object[error.start : error.end]
    plain = (
        _PLAIN.get(letter)
        or unicodedata.normalize("NFKD", letter)[0].encode("ascii", "replace").decode()
        for letter in letters
    )
    return "".join(plain), error.end
