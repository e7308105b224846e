"""Picks the window or the command line, importing nothing of the other."""

import sys
from collections.abc import Sequence
from pathlib import Path


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if all(map(_names_a_list, arguments)):
        from armybuilder.gui.startup import running

        return running.run([Path(argument) for argument in arguments])
    from armybuilder.cli.commands import run

    return run(arguments)


def _names_a_list(argument: str) -> bool:
    from armybuilder.cli import COMMANDS

    try:
        return argument not in COMMANDS and Path(argument).is_file()
    except OSError:
        return False


if __name__ == "__main__":
    sys.exit(main())
