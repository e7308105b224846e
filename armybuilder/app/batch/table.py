"""Checked lists as CSV, one row each."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from armybuilder.app.batch.checking import CheckedList
from armybuilder.catalogue.numbers import plain_number
from armybuilder.storage.saving import replace_file

# Scripts read these by position, so a new one goes at the end.
_COLUMNS = (
    "file,name,faction,claimed,points,limit,verdict,problems,notes,data,allegiance,mode,player"
)
_FORMULA_STARTS = ("=", "+", "-", "@")

Columns = Mapping[str, Sequence[str]]


def checks_as_csv(results: Iterable[CheckedList], more: Columns | None = None) -> str:
    """`more` has further columns, each with a cell for each result."""
    more = more or {}
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow([*_COLUMNS.split(","), *more])
    for at, result in enumerate(results):
        figures = (result.claimed, result.points, result.limit)
        writer.writerow(
            [
                *map(_text_cell, (str(result.file), result.name, result.faction)),
                *("" if figure is None else plain_number(figure) for figure in figures),
                result.verdict,
                _text_cell(" | ".join(problem.message for problem in result.problems)),
                _text_cell(" | ".join(result.notes)),
                *map(_text_cell, (result.data, result.allegiance, result.mode, result.player)),
                *(_text_cell(cells[at]) for cells in more.values()),
            ]
        )
    return out.getvalue()


def write_csv(
    results: Iterable[CheckedList], path: Path, more: Columns | None = None
) -> tuple[str, ...]:
    """With the byte order mark that Excel needs. Returns notes; raises WriteError."""
    return replace_file(path, checks_as_csv(results, more).encode("utf-8-sig", "replace"))


def _text_cell(text: str) -> str:
    """A spreadsheet shows what follows an apostrophe, and never runs it."""
    text = " ".join(text.split())
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text
