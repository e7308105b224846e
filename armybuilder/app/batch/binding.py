"""Writes several lists as one PDF."""

from collections.abc import Callable, Iterable
from pathlib import Path

from armybuilder.app.batch.checking import CheckedList
from armybuilder.files.errors import InputError
from armybuilder.outputs.pdf.options import Layout, PrintOptions
from armybuilder.present.play.binder import Enclosure
from armybuilder.storage.saving import replace_file

UNTITLED = "Army lists"


def enclosure_of(result: CheckedList) -> Enclosure:
    notes = (result.error.cause,) if result.error else ()
    player = result.player or result.file.stem
    return Enclosure(result.report, player, result.verdict.capitalize(), notes)


def write_binder(
    path: Path,
    enclosures: Iterable[Enclosure],
    options: PrintOptions,
    title: str = UNTITLED,
    about: str = "",
    cancelled: Callable[[], bool] = bool,
) -> tuple[str, ...]:
    """Returns notes; raises InputError or WriteError. Writes nothing if cancelled."""
    from armybuilder.outputs.pdf.layouts.choosing import print_binder

    if path.suffix.lower() != ".pdf" or options.layout is Layout.CARDS:
        raise InputError("several lists can only be written as a PDF of rosters or packs", path)
    printout = print_binder(title, about, enclosures, options)
    return () if cancelled() else (*printout.warnings, *replace_file(path, printout.data))
