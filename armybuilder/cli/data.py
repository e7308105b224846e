"""`armybuilder data`: installed game data, and the player's own datasheets."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from armybuilder.cli.console import FAILED, complain, explained, say, show_progress, table
from armybuilder.files import limits
from armybuilder.files.errors import InputError, WriteError
from armybuilder.files.folders import user_folder

if TYPE_CHECKING:
    from armybuilder.storage.datasets.installed import DataSet
    from armybuilder.storage.datasets.store import Installation

app = typer.Typer(help="List, add, update, remove and lint game data.", no_args_is_help=True)

_WHICH = "Its name, source or hash, as `data list` shows them."
_HAS_MISTAKES = 1


@app.command("list")
def list_sets() -> None:
    """Show the bundled and installed data."""
    from armybuilder.app.data.game_data import bundled_data, data_sets
    from armybuilder.storage.datasets.download import SUGGESTED_SOURCE

    info, installed = bundled_data().info, data_sets().installed()
    rows = [
        ("Name", "Version", "Hash", "Source"),
        (info.name, info.version, info.hash[:12], "bundled"),
    ]
    rows += [(each.name, str(each.date), each.short_hash, each.source) for each in installed]
    for line in table(rows):
        say(line)
    say(f"\nYour own datasheets go in {user_folder('datasheets')}")
    if not installed:
        say(f"For other armies: armybuilder data add {SUGGESTED_SOURCE}")


@app.command()
def add(
    source: Annotated[str, typer.Argument(help="A folder, a zip, a GitHub address or OWNER/REPO.")],
) -> None:
    """Install community data, or a whole set of datasheets."""
    from armybuilder.app.data.game_data import data_sets

    _report(data_sets().add(source, _progress), "Installed", "Already installed:")


@app.command()
def update(name: Annotated[str | None, typer.Argument(help=_WHICH)] = None) -> None:
    """Fetch a set again from its source; by default, every set."""
    from armybuilder.app.data.game_data import data_sets

    sets = data_sets()
    sources = {each.source for each in (sets.matching(name) if name else sets.installed())}
    if not sources:
        say("No data is installed.")
    failed = False
    for data_set in (each for each in sets.updatable() if each.source in sources):
        try:
            _report(sets.update(data_set, progress=_progress), "Updated to", "Up to date:")
        except (InputError, WriteError) as error:
            complain(explained(error))
            failed = True
    if failed:
        raise typer.Exit(FAILED)


@app.command()
def remove(
    name: Annotated[str, typer.Argument(help=_WHICH)],
    force: Annotated[bool, typer.Option("--force", help="Even if a saved list uses it.")] = False,
) -> None:
    """Remove an installed set."""
    from armybuilder.app.data.game_data import data_sets

    sets = data_sets()
    data_set, *others = found = sets.matching(name)
    if others:
        hashes = ", ".join(f"{each.short_hash} ({each.date})" for each in found)
        raise InputError(f'{len(found)} sets match "{name}"; name one by its hash: {hashes}')
    if not force and (users := sets.files_using(data_set)):
        lists = ", ".join(
            f.name if f.exists() else f"{f.name} (since moved or deleted)" for f in users
        )
        raise InputError(f"{_label(data_set)} is used by {lists}; add --force to remove it anyway")
    sets.remove(data_set)
    say(f"Removed {_label(data_set)}")


@app.command()
def lint(
    path: Annotated[
        Path | None, typer.Argument(help="A folder, zip or file; by default, your own folder.")
    ] = None,
) -> None:
    """List every mistake in datasheets. Exits with 1 if there are any."""
    from armybuilder.app.data.game_data import mistakes_in

    mistakes = mistakes_in(path)
    for mistake in mistakes:
        say(mistake)
    counted = "1 mistake" if len(mistakes) == 1 else f"{len(mistakes) or 'No'} mistakes"
    say(f"{counted} in {path or user_folder('datasheets')}")
    if mistakes:
        raise typer.Exit(_HAS_MISTAKES)


@app.command()
def schema() -> None:
    """Print the JSON Schema of a datasheet file, for editors."""
    import json

    from armybuilder.sources.datasheets.loading import json_schema

    say(json.dumps(json_schema(), indent=2))


def _progress(done: int, total: int | None) -> None:
    whole = f" of {total / limits.MEGABYTE:.1f}" if total else ""
    show_progress(f"Downloaded {done / limits.MEGABYTE:.1f}{whole} MB")


def _report(result: "Installation", if_new: str, otherwise: str) -> None:
    from armybuilder.app.data.missing import missing_from

    show_progress("")
    say(f"{if_new if result.is_new else otherwise} {_label(result.data_set)}")
    for sentence in missing_from(result.data_set.path):
        say(f"  {sentence}")
    for old in result.removed:
        say(f"  Removed {_label(old)}")
    for old in result.kept:
        say(f"  Kept {_label(old)}, which a saved list uses")


def _label(data_set: "DataSet") -> str:
    return f"{data_set.name} ({data_set.date}, {data_set.short_hash})"
