"""Writes a list in the format that a file's ending asks for."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from armybuilder.app.converting import Converted, has_our_militia, to_community
from armybuilder.app.data.game_data import note_use
from armybuilder.engine import Report
from armybuilder.files.errors import InputError
from armybuilder.formats.army.writing import ENDING, write_army
from armybuilder.formats.size import within_limits
from armybuilder.outputs.pdf.options import PrintOptions
from armybuilder.outputs.text.styles import Style
from armybuilder.present.wording import counted
from armybuilder.roster.model import JOINS, RIDES_IN
from armybuilder.roster.tree import all_selections
from armybuilder.storage.history import History
from armybuilder.storage.saving import replace_file, save_list


class Output(NamedTuple):
    data: bytes
    report: Report  # Of what `data` holds, which is not always the list that was given.
    left_out: tuple[str, ...] = ()  # A sentence for each part of the list that is not in it.
    notes: tuple[str, ...] = ()


class Writer(NamedTuple):
    label: str  # For a file dialog.
    write: Callable[[Report, PrintOptions | None], Output]


class Exported(NamedTuple):
    report: Report  # Of what was written.
    left_out: tuple[str, ...]
    notes: tuple[str, ...]  # Among them, where the list that was replaced is kept.

    @property
    def warnings(self) -> tuple[str, ...]:
        return (*self.left_out, *self.notes)


def _pdf(report: Report, options: PrintOptions | None) -> Output:
    from armybuilder.outputs.pdf.rendering import render

    printout = render(report, options)
    return Output(printout.data, report, notes=printout.warnings)


def _phone_page(report: Report, _: PrintOptions | None) -> Output:
    from armybuilder.outputs.html.phone import phone_page

    return Output(phone_page(report), report)


def _text(report: Report, _: PrintOptions | None, style: Style) -> Output:
    from armybuilder.outputs.text.writing import write_text

    notes = ("Text does not hold the event's rules.",) if report.roster.event else ()
    return Output(write_text(report, style).encode(errors="replace"), report, notes=notes)


def _roster(report: Report, _options: PrintOptions | None, zipped: bool) -> Output:
    from armybuilder.formats.battlescribe.writing import write_ros, write_rosz

    converted = to_community(report) if has_our_militia(report) else Converted(report)
    report, left_out = converted.report, converted.left_out
    ties = (each.key for unit in all_selections(report.roster) for each in unit.attachments)
    if not {JOINS, RIDES_IN}.isdisjoint(ties):
        left_out += ("Who rides in what and who joins whom is left out.",)
    data = write_rosz(report) if zipped else write_ros(report)
    return Output(data, report, left_out, converted.prices)


def _army(report: Report, _: PrintOptions | None) -> Output:
    within_limits(report.roster)
    return Output(write_army(report), report)


WRITERS = {
    ".pdf": Writer("Roster as PDF", _pdf),
    ".html": Writer("Phone page", _phone_page),
    ".txt": Writer("Text list", partial(_text, style=Style.FULL)),
    ".md": Writer("Text list in Markdown", partial(_text, style=Style.MARKDOWN)),
    ".rosz": Writer("BattleScribe or New Recruit roster", partial(_roster, zipped=True)),
    ".ros": Writer("The same, not zipped", partial(_roster, zipped=False)),
    ENDING: Writer("Army Builder list", _army),
}


def export_list(
    report: Report,
    path: str | os.PathLike[str],
    options: PrintOptions | None = None,
    style: Style | None = None,
) -> Exported:
    """`style` is for text. Raises InputError or WriteError, leaving any old file whole."""
    path = Path(path)
    ending = export_ending(path)
    if style and ending not in (".txt", ".md"):
        raise InputError("only text has a style, so its ending should be .txt or .md", path)
    held: tuple[str, ...] = ()
    if ending != ENDING and (bench := report.roster.bench):
        held = (f"The bench ({counted(len(bench), 'unit')}) is kept only in an {ENDING} file.",)
        report = Report(replace(report.roster, bench=()), report.catalogue)
    write = partial(_text, style=style) if style else WRITERS[ending].write
    try:
        output = write(report, options)
    except InputError as error:
        raise (error if error.file else error.in_file(path)) from None
    if ending == ENDING:
        notes = save_list(path, output.data, History()).notes
        note_use(path, output.report.stamped())
    else:
        notes = replace_file(path, output.data)
    return Exported(output.report, output.left_out, (*output.notes, *held, *notes))


def export_ending(path: Path) -> str:
    if (ending := path.suffix.lower()) not in WRITERS:
        raise InputError(f"its ending should say what to write: one of {', '.join(WRITERS)}", path)
    return ending
