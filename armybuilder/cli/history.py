"""`armybuilder history`: a list's earlier versions, and the way back to one."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from armybuilder.cli.console import complain, say, table
from armybuilder.files.errors import InputError

if TYPE_CHECKING:
    from armybuilder.storage.history import Version


def history(
    army_list: Annotated[Path, typer.Argument(metavar="LIST", help="A list in any format.")],
    restore: Annotated[
        int | None, typer.Option(metavar="N", help="Put this version back in the file.")
    ] = None,
) -> None:
    """Show a list's earlier versions, or put one back."""
    from armybuilder.storage.history import History
    from armybuilder.storage.saving import replace_file

    versions = History().versions(army_list)
    if not versions:
        raise InputError("no earlier version of it has been kept", army_list)
    if restore is None:
        rows = [("Version", "Written", "List", "Copy"), *map(_row, versions)]
        for line in table(rows, right=(0,)):
            say(line)
        return
    version = next((each for each in versions if each.number == restore), None)
    if version is None:
        numbers = ", ".join(str(each.number) for each in versions)
        raise InputError(f"it has no version {restore}, only {numbers}", army_list)
    for note in replace_file(army_list, version.read()):
        complain(f"Note: {note}")
    say(f"Restored version {restore} of {army_list}")


def _row(version: "Version") -> tuple[str, ...]:
    from armybuilder.app.batch.checking import check_list
    from armybuilder.catalogue.numbers import show_number

    checked = check_list(version.file)
    summary = checked.verdict
    if checked.points is not None:
        summary = f"{checked.name}: {summary}, {show_number(checked.points)} points"
    when = version.when.astimezone().strftime("%Y-%m-%d %H:%M")
    return str(version.number), when, summary, str(version.file)
