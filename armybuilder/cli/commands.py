"""Gathers the commands, and turns whatever goes wrong in one into a sentence."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from armybuilder import __version__
from armybuilder.cli import COMMANDS, data
from armybuilder.cli.check import check
from armybuilder.cli.console import (
    FAILED,
    PIPE_CLOSED,
    complain,
    explained,
    prepare_streams,
    say,
    silence,
)
from armybuilder.cli.diff import diff
from armybuilder.cli.export import card, convert, export
from armybuilder.cli.history import history
from armybuilder.cli.odds import odds
from armybuilder.cli.rule import rule
from armybuilder.files.errors import InputError, WriteError

_HELP = """An army list builder for The Horus Heresy (3rd edition).

With no command, or with the path of a list, it opens the window."""
_EXAMPLES = """\b
Examples:
  armybuilder "Mining clans.army"
  armybuilder check entries/ --limit 3000 --csv
  armybuilder check entries/ --event muster.toml
  armybuilder diff old.army new.rosz
  armybuilder export list.txt -o list.pdf --layout pack
  armybuilder rule "Bulky (3)"
  armybuilder odds "Fire Support Troop" --target terminators
  armybuilder data add BSData/horus-heresy-3rd-edition"""

app = typer.Typer(
    help=_HELP,
    epilog=_EXAMPLES,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)
for command in (check, diff, export, card, convert, history, rule, odds):
    app.command()(command)
app.add_typer(data.app, name="data")


def _show_version(wanted: bool) -> None:
    if wanted:
        say(f"Army Builder {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    _version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    pass


def run(arguments: Sequence[str]) -> int:
    prepare_streams()
    try:
        _refuse_missing_list(arguments)
        app(list(arguments), prog_name="armybuilder")
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else 0
    except (InputError, WriteError) as error:
        complain(explained(error))
    except Exception as error:
        # Help is printed by Typer, which knows only of the closed pipes of other systems.
        if isinstance(error, OSError) and error.errno in PIPE_CLOSED and not error.filename:
            silence(sys.stdout)
            return FAILED
        from armybuilder.app.batch.checking import unexpected

        complain(unexpected(error))
    return FAILED


def _refuse_missing_list(arguments: Sequence[str]) -> None:
    """Lists for the window come here only if one of them is not a file."""
    if all(Path(argument).suffix and argument not in COMMANDS for argument in arguments):
        for argument in arguments:
            if not argument.startswith("-") and not Path(argument).is_file():
                raise InputError("there is no such file", argument)
