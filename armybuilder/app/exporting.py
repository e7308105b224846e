"""Writes a list in the format that a file's ending asks for."""

import os
from pathlib import Path

from armybuilder.app.converting import community_data, convert_list
from armybuilder.app.game_data import DataNotInstalled, note_use
from armybuilder.engine import Report
from armybuilder.files.errors import InputError
from armybuilder.files.writing import write_atomic
from armybuilder.formats.army.writing import ENDING, write_army
from armybuilder.formats.size import within_limits
from armybuilder.formats.text.writing import write_text
from armybuilder.outputs.pdf.options import PrintOptions
from armybuilder.outputs.pdf.rendering import render
from armybuilder.storage.history import History
from armybuilder.storage.saving import save_list

ROSTER_ENDINGS = (".ros", ".rosz")
EXPORT_ENDINGS = (".pdf", ".txt", ENDING, *ROSTER_ENDINGS)


def export_list(
    report: Report, path: str | os.PathLike[str], options: PrintOptions | None = None
) -> tuple[str, ...]:
    """Returns warnings. Raises InputError or WriteError, leaving any old file whole."""
    path = Path(path)
    ending = export_ending(path)
    warnings: tuple[str, ...] = ()
    if ending == ENDING:
        within_limits(report.roster)
        saved = save_list(path, write_army(report), History())
        note_use(path, report.stamped().data)
        return (str(saved.history_error),) if saved.history_error else ()
    if ending == ".pdf":
        printout = render(report, options)
        data, warnings = printout.data, printout.warnings
    elif ending == ".txt":
        data = write_text(report).encode(errors="replace")
    else:
        from armybuilder.formats.battlescribe.writing import write_ros, write_rosz

        if not report.catalogue.info.community:
            try:
                community = community_data()
            except DataNotInstalled as error:
                raise error.in_file(path) from None
            report, warnings = convert_list(report, community)
        data = write_rosz(report) if ending == ".rosz" else write_ros(report)
    write_atomic(path, data)
    return warnings


def export_ending(path: Path) -> str:
    if (ending := path.suffix.lower()) not in EXPORT_ENDINGS:
        endings = ", ".join(EXPORT_ENDINGS)
        raise InputError(f"its ending should say what to write: one of {endings}", path)
    return ending
